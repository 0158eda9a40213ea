"""Putting a backup in place. It is first checked, migrated and stopped in a scratch folder."""

import filecmp
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from audit.backups import archive, databases, staging
from audit.watching import kept_copy
from ledger import key_file
from office import folder
from office.errors import RefusedError

_BESIDE_THE_DATABASE = (kept_copy.NAME, "keys", "files")


@dataclass(frozen=True)
class Restored:
    taken_at: datetime
    set_aside: Path | None  # where the office that was here now is
    has_schema: bool  # its tables are in a schema of the same name


def restore(file: IO[bytes], *, replace: bool) -> Restored:
    home = settings.STAFFROOM_HOME
    folder.take_over()
    if connection.vendor == "postgresql":
        databases.must_have_no_other_client()
    is_empty = _is_empty()
    if not (is_empty or replace):
        raise RefusedError(
            f"{home} or its database is not empty. Add --replace to set aside what is there, "
            "or restore to a new folder and database."
        )
    aside = home / f"replaced_{timezone.now():%Y%m%d_%H%M%S_%f}"
    with TemporaryDirectory(prefix="restoring-", dir=home) as scratch:
        stage = Path(scratch)
        manifest = archive.unpack(file, stage)
        staging.run(stage, taken_at=manifest.taken_at, kept=last_checkpoint_of(stage))
        has_schema = _put_in_place(stage, aside)
    if is_empty:
        shutil.rmtree(aside)  # only what starting Staffroom makes
    return Restored(manifest.taken_at, None if is_empty else aside, has_schema)


def last_checkpoint_of(stage: Path) -> str | None:
    """Another office's checkpoint, such as the sample's, says nothing of what this one has lost."""
    kept = kept_copy.read()
    theirs, ours = (each / "keys" / "site" for each in (stage, settings.STAFFROOM_HOME))
    return kept if kept and filecmp.cmp(theirs, ours, shallow=False) else None


def _is_empty() -> bool:
    if kept_copy.read() or key_file.path().exists() or any(Path(settings.MEDIA_ROOT).glob("*")):
        return False
    try:
        tables = connection.introspection.table_names()
        if "ledger_entry" not in tables:
            return not tables
        with connection.cursor() as cursor:  # it may be of any version, so no model is trusted to fit
            cursor.execute("SELECT 1 FROM ledger_entry LIMIT 1")
            return cursor.fetchone() is None
    except DatabaseError:
        return False


def _put_in_place(stage: Path, aside: Path) -> bool:
    """If anything fails, all of it is moved back. True if tables were moved to a schema."""
    home, on_sqlite = settings.STAFFROOM_HOME, connection.vendor == "sqlite"
    # An office that moves to PostgreSQL must not leave its old file to be opened by mistake.
    database = connection.settings_dict["NAME"] if on_sqlite else home / archive.DATABASE
    beside = {name: home / name for name in _BESIDE_THE_DATABASE}
    places = beside | {archive.DATABASE + end: Path(f"{database}{end}") for end in ("", "-wal", "-shm")}
    moves = [(place, aside / name) for name, place in places.items()]
    moves += [(stage / name, place) for name, place in (places if on_sqlite else beside).items()]
    has_schema = False
    with ExitStack() as undo:
        aside.mkdir()
        undo.callback(aside.rmdir)
        if on_sqlite:
            connection.close()
            _move(moves, undo)
        else:
            with transaction.atomic():
                has_schema = databases.load_into_postgresql(stage, old_tables_to=aside.name)
                _move(moves, undo)
        undo.pop_all()
    return has_schema


def _move(moves: list[tuple[Path, Path]], undo: ExitStack) -> None:
    for source, target in moves:
        if source.exists():
            shutil.move(source, target)
            undo.callback(shutil.move, target, source)
