"""One holder at a time, among every thread and process of the office, on whichever host."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import Error, OperationalError, connection
from filelock import FileLock


def lock(name: str) -> AbstractContextManager[object]:
    """Wait for the named lock. It ends with the process that held it, and its holder may take it again.

    Unlike a row's lock it needs no transaction, so it can be held across a model call or a signature.
    """
    if connection.vendor == "sqlite":
        return FileLock(Path(settings.STAFFROOM_HOME, "locks", name), is_singleton=True)
    return _advisory_lock(name)


@contextmanager
def _advisory_lock(name: str) -> Iterator[None]:
    if connection.in_atomic_block:  # a transaction that has failed could not run the unlock
        _call("pg_advisory_xact_lock", name)
        yield
        return
    _call("pg_advisory_lock", name)
    session = connection.connection

    def only_while_held(execute: Callable[..., Any], *query: Any) -> Any:
        # Django reconnects without a word, and by then the lock may be someone else's.
        if connection.connection is not session:
            raise OperationalError(f"The lock {name} was lost with the connection that held it.")
        return execute(*query)

    try:
        with connection.execute_wrapper(only_while_held):
            yield
    finally:
        try:
            _call("pg_advisory_unlock", name)
        except Error:
            connection.close()


def _call(function: str, name: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [f"staffroom {name}"])
