"""The signing key's file, which lives in the office's safe and never in the database.

A new key waits in `ledger.next` until the entry that names it is committed. Whenever a crash comes, one of
the two files therefore holds the key that the ledger calls for.
"""

import secrets
from contextlib import AbstractContextManager

from ledger import locks, safe
from ledger.notes import Signer

IN_USE, NEXT = "keys/ledger", "keys/ledger.next"


def lock() -> AbstractContextManager[object]:
    """While it is held, no process signs or changes the key. Take it before a transaction, not inside."""
    return locks.lock("signing")


def first() -> Signer:
    """The key for a ledger that has signed nothing yet."""
    return _read(IN_USE) or _put_in_place(draft())


def find(name: str) -> Signer | None:
    if (held := _read(IN_USE)) and held.key.name == name:
        return held
    if (waiting := _read(NEXT)) and waiting.key.name == name:
        return _put_in_place(waiting)
    return None


def draft() -> Signer:
    """A new key, safely stored but not yet in use."""
    seed = secrets.token_bytes(32)
    safe.write(NEXT, seed.hex().encode())
    return Signer(seed)


def set_aside() -> None:
    """It may be the only copy of another ledger's key, or this one's with a slip that could be mended."""
    safe.rename(IN_USE, f"{IN_USE}.unused-{secrets.token_hex(4)}")


def _read(name: str) -> Signer | None:
    try:
        return Signer(bytes.fromhex(safe.read(name).decode()))
    except ValueError:
        return None


def _put_in_place(waiting: Signer) -> Signer:
    safe.rename(NEXT, IN_USE)
    return waiting
