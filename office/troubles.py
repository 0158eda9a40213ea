"""Faults that pass: a database that is busy or away, and a full disk. Work waits for them, and never ends."""

import errno
import shutil
import sys
import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from office.storage.errors import BucketError

LITTLE_ROOM = 100 * 2**20  # bytes
NO_ROOM = 2**20
PATIENCE = 30  # seconds
FULL_DISK = "The disk is full. Make room on it, then try again. Nothing that was recorded has been lost."

_FULL = ("SQLITE_FULL", "53100")
# PostgreSQL's classes are a lost connection, a deadlock, a want of resources and a shutdown.
_PASSING = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "08", "40", "53", "57")

Result = TypeVar("Result")


def room() -> int:
    return shutil.disk_usage(settings.STAFFROOM_HOME).free


def is_passing(fault: BaseException | None) -> bool:
    if isinstance(fault, OperationalError | InterfaceError):
        return not _code(fault) or _code(fault).startswith(_PASSING)
    is_full = isinstance(fault, OSError) and fault.errno in (errno.ENOSPC, errno.EDQUOT)
    return is_full or isinstance(fault, BucketError)


def is_full_disk(fault: BaseException | None) -> bool:
    """SQLite reports some writes that found no room only as input or output errors."""
    if isinstance(fault, BucketError):
        return False
    return is_passing(fault) and (isinstance(fault, OSError) or _code(fault) in _FULL or room() < NO_ROOM)


def patiently(step: Callable[[], Result]) -> Result:
    """For a step that no task could take again, such as noting that an email went. It may be repeated."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return step()
        except Exception as fault:
            if not is_passing(fault) or connection.in_atomic_block or time.monotonic() > deadline:
                raise
            connection.close()
            time.sleep(0.5)


def explain(request: HttpRequest) -> HttpResponse:
    """The page for any fault. It is drawn without the request, since that would need the database."""
    fault = sys.exception()
    if not is_passing(fault):
        return server_error(request)
    page = render_to_string("office/trouble.html", {"is_full": is_full_disk(fault)})
    return HttpResponse(page, status=503)


def _code(fault: BaseException | None) -> str:
    cause = fault and fault.__cause__
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
