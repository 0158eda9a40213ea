"""A round trip to PostgreSQL costs more than a simple statement does, so compiled ones go down a pipeline.

They run in the order given, and before any later query. Nobody waits for one until its answer is read, an
ordinary query is made or the transaction ends. One that fails raises then, and its transaction is lost.
This is libpq's own pipeline: psycopg's spends more in Python than the round trips cost.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, Error
from django.db.backends.postgresql import base
from django.utils.functional import cached_property
from psycopg import Connection, abc, adapters, errors, generators
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ConnStatus, ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult

from ledger.backends import Answer, ShortCut

_UNSYNCED = " RETURNING set_config('synchronous_commit', 'off', true)"


class _Awaited:
    result: PGresult | None = None
    is_synced = False  # the server answers everything up to here without being asked again

    def __init__(self, db: "DatabaseWrapper") -> None:
        self._db = db

    @cached_property
    def rows(self) -> list[Any]:
        result, transformer = self._arrived(), self._db.transformer
        transformer.set_pgresult(result)
        return transformer.load_rows(0, result.ntuples, tuple)

    @property
    def changed(self) -> int:
        return self._arrived().command_tuples or 0

    def _arrived(self) -> PGresult:
        if self.result is None:
            self._db.catch_up()
        if self.result is None:
            raise DatabaseError("This statement was lost with one that failed before it.")
        return self.result


class DatabaseWrapper(ShortCut, base.DatabaseWrapper):
    last_number = "lastval()"
    transformer: abc.Transformer
    _awaited: Sequence[_Awaited] = ()
    _names: dict[str, bytes]  # of the statements that this connection has prepared

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        connection: Connection = super().get_new_connection(conn_params)
        # Django's loader of times is in Python, and on a connection in UTC it adds nothing to psycopg's.
        context, times = connection.cursor(), adapters.types["timestamptz"].oid
        context.adapters.register_loader(times, adapters.get_loader(times, Format.TEXT))  # type: ignore[arg-type]
        self.transformer, self._awaited, self._names = Transformer(context), (), {}

        def wait(*args: Any, **kwargs: Any) -> Any:
            self._drain()
            return Connection.wait(connection, *args, **kwargs)

        # Whatever psycopg sends goes through here, even from a cursor that has been open for a while.
        connection.wait = wait  # type: ignore[method-assign]
        return connection

    def send_unsynced(self, sql: str, params: Sequence[Any]) -> Answer:
        return self.send(sql + _UNSYNCED, params)

    def _send(self, sql: str, params: Sequence[Any]) -> Answer:
        name = self._names.get(sql) or self._prepare(sql, len(params))
        values = self.transformer.dump_sequence(params, [PyFormat.TEXT] * len(params))
        self._pipeline().send_query_prepared(name, values)
        answer = self._await()
        if sql.startswith("SELECT"):
            return answer  # others may join it
        if sql.endswith(_UNSYNCED):
            self._sync()  # which ends its transaction, so that no later statement goes unsynced with it
        elif self.autocommit:
            self.catch_up()
        else:
            self.connection.pgconn.flush()  # the server can work on it meanwhile
        return answer

    def _prepare(self, sql: str, count: int) -> bytes:
        name, numbered = b"compiled_%d" % len(self._names), sql % tuple(f"${n + 1}" for n in range(count))
        self._pipeline().send_prepare(name, numbered.encode())
        self._await()
        self.catch_up()
        return self._names.setdefault(sql, name)

    def _command(self, sql: str) -> None:
        with self.wrap_database_errors:
            self._pipeline().send_query_params(sql.encode(), None)
        self._await()

    def _pipeline(self) -> PGconn:
        wire: PGconn = self.connection.pgconn
        if not self._awaited:
            wire.enter_pipeline_mode()
            if not self.autocommit and wire.transaction_status == TransactionStatus.IDLE:
                wire.send_query_params(b"BEGIN", None)
                self._await()
        return wire

    def _await(self) -> _Awaited:
        self._awaited = [*self._awaited, answer := _Awaited(self)]
        return answer

    def _sync(self) -> None:
        self.connection.pgconn.pipeline_sync()
        self._awaited[-1].is_synced = True

    def catch_up(self) -> None:
        """Wait for every statement in the pipeline, and leave it."""
        with self.wrap_database_errors:
            self._drain()

    def _drain(self) -> None:
        if not (awaited := self._awaited):
            return
        try:
            if not awaited[-1].is_synced:
                self._sync()
            syncs = sum(each.is_synced for each in awaited)
            results = Connection.wait(self.connection, _results(self.connection.pgconn, syncs))
        except BaseException:
            self.connection.close()  # nobody knows how far it got
            raise
        finally:
            self._awaited = ()
        for result in results:
            if result.status == ExecStatus.FATAL_ERROR:
                self.needs_rollback = self.in_atomic_block
                raise errors.error_from_result(result)
        for answer, result in zip(awaited, results, strict=True):
            answer.result = result

    def create_cursor(self, name: str | None = None) -> Any:
        self.catch_up()  # a named one looks for a pipeline before it sends anything
        return super().create_cursor(name)

    def _commit(self) -> None:
        if self._awaited:
            self._command("COMMIT")
            self.catch_up()
        else:
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        with suppress(Error):
            self.catch_up()
        super()._rollback()  # type: ignore[misc]


def _results(wire: PGconn, syncs: int) -> abc.PQGen[list[PGresult]]:
    results: list[PGresult] = []
    yield from generators.send(wire)
    while syncs:
        if not (more := (yield from generators.fetch_many(wire))) and wire.status != ConnStatus.OK:
            raise errors.OperationalError(wire.get_error_message())
        if more and more[-1].status == ExecStatus.PIPELINE_SYNC:
            syncs -= 1
            more.pop()
        results += more
    wire.exit_pipeline_mode()
    return results
