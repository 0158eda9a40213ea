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
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.utils import timezone

from audit.backups import archive, bucket, databases, staging
from audit.watching import kept_copy
from ledger import key_file, safe
from office import files, folder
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
        databases.must_be_free_to_replace()
    is_empty = _is_empty()
    if not (is_empty or replace):
        raise RefusedError(
            f"{settings.FILES_URL or home} or its database is not empty. Add --replace to set aside what "
            "is there, or restore to a new folder and database."
        )
    aside = place_aside()
    with TemporaryDirectory(prefix="restoring-", dir=home) as scratch:
        stage = Path(scratch)
        manifest = archive.unpack(file, stage)
        staging.run(stage, taken_at=manifest.taken_at, kept=last_checkpoint_of(stage))
        has_schema = _put_in_place(stage, aside)
    if is_empty:
        shutil.rmtree(aside)  # only what starting Staffroom makes
    return Restored(manifest.taken_at, None if is_empty else aside, has_schema)


def place_aside() -> Path:
    return settings.STAFFROOM_HOME / f"replaced_{timezone.now():%Y%m%d_%H%M%S_%f}"


def last_checkpoint_of(stage: Path) -> str | None:
    """Another office's checkpoint, such as the sample's, says nothing of what this one has lost."""
    kept = kept_copy.read()
    theirs, ours = (each / "keys" / "site" for each in (stage, settings.STAFFROOM_HOME))
    return kept if kept and filecmp.cmp(theirs, ours, shallow=False) else None


def _is_empty() -> bool:
    in_a_folder = (settings.STAFFROOM_HOME / key_file.IN_USE).exists()
    has_files = kept_copy.read() or safe.read(key_file.IN_USE) or any(files.names_in(default_storage))
    return not (in_a_folder or has_files) and databases.is_empty()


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
        surplus = bucket.replace_with(stage, aside / "bucket", undo) if settings.FILES_URL else []
        if on_sqlite:
            connection.close()
            move_paths(moves, undo)
        else:
            with transaction.atomic():
                has_schema = databases.load_into_postgresql(stage, old_tables_to=aside.name)
                move_paths(moves, undo)
        undo.pop_all()
    bucket.clear_away(surplus)
    return has_schema


def move_paths(moves: list[tuple[Path, Path]], undo: ExitStack) -> None:
    for source, target in moves:
        if source.exists():
            shutil.move(source, target)
            undo.callback(shutil.move, target, source)
