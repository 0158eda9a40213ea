"""A planned move from the data folder to PostgreSQL, to a bucket, or to both.

A restore takes every freedom away, because the office may have carried on after its backup. Here it cannot
have: the folder is held throughout, its database is proved to be the latest, and that is then set aside.
"""

import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, transaction

from audit.backups import archive, bucket, databases, staging
from audit.backups.restoring import move_paths, place_aside
from audit.watching import kept_copy
from ledger import key_file, safe
from office import folder
from office.errors import RefusedError


def move() -> Path:
    """Returns where the old database and files are."""
    home, aside = settings.STAFFROOM_HOME, place_aside()
    if connection.vendor != "postgresql":
        raise RefusedError("Set DATABASE_URL to the PostgreSQL database that the office is to move to.")
    folder.take_over()
    databases.must_be_free_to_replace()
    from_sqlite = (home / archive.DATABASE).exists()
    if not (from_sqlite or (settings.FILES_URL and bucket.signing_keys(home))):
        raise RefusedError(f"{home} holds no office that has yet to move.")
    if from_sqlite and not databases.is_empty():
        raise RefusedError("That database already holds an office. Move to a new one.")
    if not from_sqlite and not _holds_the_last_checkpoint(home):
        raise RefusedError(f"That database is not the one that {home} was last used with.")
    if settings.FILES_URL and safe.read(key_file.IN_USE):
        raise RefusedError(f"{settings.FILES_URL} already holds an office. Empty it, or use a new prefix.")

    with TemporaryDirectory(prefix="restoring-", dir=home) as scratch, ExitStack() as undo:
        aside.mkdir()
        undo.callback(aside.rmdir)
        with transaction.atomic():
            if from_sqlite:
                _move_database(home, Path(scratch), aside, undo)
            if settings.FILES_URL:
                bucket.upload(home, undo)
                (left := aside / "uploaded").mkdir()
                undo.callback(left.rmdir)
                move_paths([(p, left / p.name) for p in (home / "files", *bucket.signing_keys(home))], undo)
        undo.pop_all()
    return aside


def _holds_the_last_checkpoint(home: Path) -> bool:
    kept = home / kept_copy.NAME
    return kept.exists() and not databases.is_empty() and not kept_copy.is_lost(kept.read_text("utf-8"))


def _move_database(home: Path, stage: Path, aside: Path, undo: ExitStack) -> None:
    beside = [home / kept_copy.NAME, *bucket.signing_keys(home)]
    old = [path for path in (*home.glob(f"{archive.DATABASE}*"), *beside) if path.exists()]
    shutil.copytree(home / "keys", stage / "keys")
    for path in old:
        shutil.copy(path, stage / path.relative_to(home))
    staging.hand_over(stage)
    databases.load_into_postgresql(stage, old_tables_to=aside.name)
    # Before the commit, so that no crash can leave two offices that both work.
    new = [stage / kept_copy.NAME, *bucket.signing_keys(stage)]
    move_paths([(p, aside / p.name) for p in old] + [(p, home / p.relative_to(stage)) for p in new], undo)
