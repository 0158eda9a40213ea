"""Knowing whether any process is using the data folder. The lock ends with the process that held it."""

import fcntl
import os
from functools import cache

from django.conf import settings

from office.errors import RefusedError


def share() -> None:
    try:
        fcntl.flock(_lock(), fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        raise OSError("a backup is being restored into it. Try again when that has finished.") from None


def take_over() -> None:
    try:
        fcntl.flock(_lock(), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise RefusedError(
            f"{settings.STAFFROOM_HOME} is in use. Stop Staffroom and its workers, then try again."
        ) from None


@cache
def _lock() -> int:
    return os.open(settings.STAFFROOM_HOME / "in-use.lock", os.O_RDWR | os.O_CREAT, 0o600)
