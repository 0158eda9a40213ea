"""The signing key's file, which lives in the data folder and never in the database.

A new key waits in `ledger.next` until the entry that names it is committed. Whenever a crash comes, one of
the two files therefore holds the key that the ledger calls for.
"""

import os
import secrets
from contextlib import AbstractContextManager
from pathlib import Path

from django.conf import settings

from ledger import locks
from ledger.notes import Signer


def path() -> Path:
    return Path(settings.STAFFROOM_HOME) / "keys" / "ledger"


def lock() -> AbstractContextManager[object]:
    """While it is held, no process signs or changes the key. Take it before a transaction, not inside."""
    return locks.lock("signing")


def first() -> Signer:
    """The key for a ledger that has signed nothing yet."""
    return _read(path()) or _put_in_place(draft())


def find(name: str) -> Signer | None:
    if (held := _read(path())) and held.key.name == name:
        return held
    if (waiting := _read(_next())) and waiting.key.name == name:
        return _put_in_place(waiting)
    return None


def draft() -> Signer:
    """A new key, safely on disk but not yet in use."""
    seed = secrets.token_bytes(32)
    path().parent.mkdir(mode=0o700, exist_ok=True)
    with os.fdopen(os.open(_next(), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(seed.hex())
        file.flush()
        os.fsync(file.fileno())
    _sync_folder()
    return Signer(seed)


def set_aside() -> None:
    """It may be the only copy of another ledger's key, or this one's with a slip that could be mended."""
    if path().exists():
        path().replace(path().with_suffix(f".unused-{secrets.token_hex(4)}"))


def _next() -> Path:
    return path().with_suffix(".next")


def _read(file: Path) -> Signer | None:
    try:
        return Signer(bytes.fromhex(file.read_text()))
    except (FileNotFoundError, ValueError):
        return None


def _put_in_place(waiting: Signer) -> Signer:
    _next().replace(path())
    _sync_folder()
    return waiting


def _sync_folder() -> None:
    if os.name == "posix":
        folder = os.open(path().parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
