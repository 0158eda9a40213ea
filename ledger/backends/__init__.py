"""Django's two database backends, each with a short cut for the statements of `ledger.prepared`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Protocol

from django.db.backends.base.base import BaseDatabaseWrapper


class Answer(Protocol):
    @property
    def rows(self) -> Sequence[Sequence[Any]]: ...

    @property
    def changed(self) -> int: ...


class ShortCut(BaseDatabaseWrapper, ABC):
    last_number: str  # SQL for the primary key that the last insert was given

    def send(self, sql: str, params: Sequence[Any]) -> Answer:
        """Run a statement with no cursor of its own. Query logs and execute wrappers still see it."""
        if not self.in_atomic_block and not (self.connection and self.health_check_done):
            self.close_if_health_check_failed()
            self.ensure_connection()
        if self.execute_wrappers or self.queries_logged:
            return self._prepare_cursor(_Watched(self)).execute(sql, params)  # type: ignore[attr-defined,no-any-return]
        self.validate_no_broken_transaction()
        with self.wrap_database_errors:
            return self._send(sql, params)

    def adapt_moment(self, moment: datetime) -> object:
        if moment.tzinfo is None:
            raise ValueError("A stored time needs a time zone.")
        return moment.astimezone(UTC)

    def _savepoint(self, sid: str) -> None:
        self._command(self.ops.savepoint_create_sql(sid))

    def _savepoint_commit(self, sid: str) -> None:
        self._command(self.ops.savepoint_commit_sql(sid))

    @abstractmethod
    def _command(self, sql: str) -> None:
        """Run a statement that has no parameters and no answer."""

    @abstractmethod
    def send_unsynced(self, sql: str, params: Sequence[Any]) -> Answer:
        """Run an update and commit it, without waiting for the disk."""

    @abstractmethod
    def _send(self, sql: str, params: Sequence[Any]) -> Answer: ...


class _Watched:
    """As much of a cursor as Django's wrappers need."""

    _query = None

    def __init__(self, db: ShortCut) -> None:
        self.execute = db._send
