import sqlite3
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.backends.sqlite3 import base

from ledger.backends import Answer, ShortCut


class _Answer(NamedTuple):
    rows: list[Any]
    changed: int


class DatabaseWrapper(ShortCut, base.DatabaseWrapper):
    last_number = "last_insert_rowid()"

    def send_unsynced(self, sql: str, params: Sequence[Any]) -> Answer:
        self.send("PRAGMA synchronous=NORMAL", ())
        try:
            return self.send(sql, params)
        finally:
            self._send("PRAGMA synchronous=FULL", ())

    def _send(self, sql: str, params: Sequence[Any]) -> Answer:
        cursor: sqlite3.Cursor = self.connection.execute(_with_question_marks(sql), params)
        return _Answer(cursor.fetchall(), cursor.rowcount)


@cache
def _with_question_marks(sql: str) -> str:
    return sql % (("?",) * sql.count("%s"))
