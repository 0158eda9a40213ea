"""A backup's database is always SQLite. So it is checked in the same way for any office, with no server."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import Model
from django.db.utils import ConnectionHandler

from audit.backups import staging
from audit.backups.archive import DATABASE
from audit.watching import roles
from ledger.models import Unsealed
from office.errors import RefusedError

_COPY = "copy"
_BATCH = 500
_TABLES_AND_TRIGGER_FUNCTIONS = """
    SELECT 'TABLE ' || oid::regclass FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
    UNION ALL
    SELECT 'FUNCTION ' || oid::regprocedure FROM pg_proc
    WHERE prorettype = 'trigger'::regtype AND pronamespace = current_schema()::regnamespace
"""
_OTHER_CLIENTS = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
"""


def prepare(folder: Path) -> None:
    """Rows from PostgreSQL need empty tables to go into, which are slow to make."""
    if connection.vendor == "postgresql":
        staging.run(folder)


def snapshot(folder: Path) -> None:
    """Copy the database as it stands at one moment, without holding up any writer."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(folder / DATABASE)) as copy:
            connection.connection.backup(copy)
        return
    with _opened(folder), transaction.atomic(using=_COPY), transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _copy_rows("default", _COPY)


def must_be_free_to_replace() -> None:
    roles.must_own_the_tables()
    with connection.cursor() as cursor:
        cursor.execute(_OTHER_CLIENTS)
        if cursor.fetchone():
            raise RefusedError("The database is in use. Stop whatever is connected to it, then try again.")


def is_empty() -> bool:
    try:
        tables = connection.introspection.table_names()
        if "ledger_entry" not in tables:
            return not tables
        with connection.cursor() as cursor:  # it may be of any version, so no model is trusted to fit
            cursor.execute("SELECT 1 FROM ledger_entry LIMIT 1")
            return cursor.fetchone() is None
    except DatabaseError:
        return False


def load_into_postgresql(folder: Path, *, old_tables_to: str) -> bool:
    """Call it in a transaction. True if the database held anything, which is moved to a schema of its own."""
    with connection.cursor() as cursor:
        cursor.execute(_TABLES_AND_TRIGGER_FUNCTIONS)
        if things := cursor.fetchall():
            cursor.execute(f"CREATE SCHEMA {old_tables_to}")
        for (thing,) in things:
            cursor.execute(f"ALTER {thing} SET SCHEMA {old_tables_to}")
        call_command("migrate", verbosity=0)
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # migrating made some of them immediate
        with _opened(folder):
            _copy_rows(_COPY, "default")
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)
    connection.check_constraints()
    return bool(things)


@contextmanager
def _opened(folder: Path) -> Iterator[None]:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / DATABASE}
    connections[_COPY] = ConnectionHandler({"default": {}, _COPY: database})[_COPY]
    try:
        yield
    finally:
        connections[_COPY].close()
        del connections[_COPY]


def _models() -> list[type[Model]]:
    """Migrating fills Django's own two apps, triggers the ledger's queue, and hosts their own records."""
    every, apart = apps.get_models(include_auto_created=True), ("auth", "contenttypes", "operations")
    return [m for m in every if m._meta.app_label not in apart and m is not Unsealed]


def _copy_rows(source: str, target: str) -> None:
    """Plain inserts, so that no default or signal alters a row on its way."""
    into = connections[target]
    quote = into.ops.quote_name
    for model in _models():
        fields = model._meta.concrete_fields
        columns, slots = ", ".join(quote(str(f.column)) for f in fields), ", ".join(["%s"] * len(fields))
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"  # noqa: S608
        rows = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
        stream = rows.iterator(_BATCH)
        with into.cursor() as cursor:
            while batch := list(islice(stream, _BATCH)):
                cursor.executemany(
                    insert,
                    [
                        [f.get_db_prep_save(v, into) for f, v in zip(fields, row, strict=True)]
                        for row in batch
                    ],
                )
