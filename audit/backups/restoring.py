"""Putting a backup in place. It is first checked, migrated and stopped in a scratch folder."""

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
from office import folder
from office.errors import RefusedError

_BESIDE_THE_DATABASE = (kept_copy.NAME, "keys", "files")


@dataclass(frozen=True)
class Restored:
    taken_at: datetime
    set_aside: Path | None  # where the office that was here now is. Its name is also its schema's.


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
        staging.run(stage, taken_at=manifest.taken_at, kept=kept_copy.read())
        _put_in_place(stage, aside)
    return Restored(manifest.taken_at, None if is_empty else aside)


def _is_empty() -> bool:
    if kept_copy.read() or any(Path(settings.MEDIA_ROOT).glob("*")):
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


def _put_in_place(stage: Path, aside: Path) -> None:
    """If anything fails, all of it is moved back."""
    aside.mkdir()
    places = {name: settings.STAFFROOM_HOME / name for name in _BESIDE_THE_DATABASE}
    with ExitStack() as undo:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                databases.load_into_postgresql(stage, old_tables_to=aside.name)
                _swap(places, stage, aside, undo)
        else:
            connection.close()
            database = connection.settings_dict["NAME"]
            places |= {archive.DATABASE + end: Path(f"{database}{end}") for end in ("", "-wal", "-shm")}
            _swap(places, stage, aside, undo)
        undo.pop_all()


def _swap(places: dict[str, Path], stage: Path, aside: Path, undo: ExitStack) -> None:
    moves = [(place, aside / name) for name, place in places.items()]
    moves += [(stage / name, place) for name, place in places.items()]
    for source, target in moves:
        if source.exists():
            shutil.move(source, target)
            undo.callback(shutil.move, target, source)
