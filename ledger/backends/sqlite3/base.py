import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.backends.sqlite3 import base
from django.db.backends.sqlite3.operations import DatabaseOperations

from ledger.backends import Answer, ShortCut

_uuid = lru_cache(256)(UUID)


class _Answer(NamedTuple):
    rows: list[Any]
    changed: int


class _Operations(DatabaseOperations):
    """Every call reads the same few ids again and again, and an office's times are always stored in UTC."""

    def convert_uuidfield_value(self, value: str | None, *_: object) -> UUID | None:
        return None if value is None else _uuid(value)

    def convert_datetimefield_value(self, value: datetime | str | None, *rest: Any) -> datetime | None:
        if isinstance(value, datetime):
            return value.replace(tzinfo=UTC)
        return super().convert_datetimefield_value(value, *rest)


class DatabaseWrapper(ShortCut, base.DatabaseWrapper):
    ops_class = _Operations
    last_number = "last_insert_rowid()"

    def adapt_moment(self, moment: datetime) -> str:
        return str(super().adapt_moment(moment)).removesuffix("+00:00")

    def send_unsynced(self, sql: str, params: Sequence[Any]) -> Answer:
        self.send("PRAGMA synchronous=NORMAL", ())
        try:
            return self.send(sql, params)
        finally:
            self._send("PRAGMA synchronous=FULL", ())

    def _start_transaction_under_autocommit(self) -> None:
        self._command(f"BEGIN {self.transaction_mode or ''}")  # type: ignore[attr-defined]

    def _command(self, sql: str) -> None:
        with self.wrap_database_errors:
            self.connection.execute(sql)

    def _send(self, sql: str, params: Sequence[Any]) -> Answer:
        cursor: sqlite3.Cursor = self.connection.execute(_with_question_marks(sql), params)
        return _Answer(cursor.fetchall(), cursor.rowcount)


@cache
def _with_question_marks(sql: str) -> str:
    return sql % (("?",) * sql.count("%s"))
