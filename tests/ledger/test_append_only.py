"""Raw SQL, against the database as every migration has left it."""

import pytest
from django.db import IntegrityError, connection, transaction

from ledger.entries import record
from ledger.models import Entry
from ledger.sealing import seal

KEYS = {
    "ledger_entry": "id",
    "ledger_position": '"index"',
    "ledger_checkpoint": "size",
    "ledger_detail": "entry_id",
    "ledger_unsealed": "entry_id",
}


@pytest.fixture
def cursor(committed_db):
    with transaction.atomic():
        record("sealed")
    seal()
    with transaction.atomic():
        record("unsealed")
    with connection.cursor() as cursor:
        yield cursor


@pytest.mark.parametrize("table", KEYS)
def test_the_database_refuses_changes(cursor, table):
    key, copy = KEYS[table], f"INTO {table} SELECT * FROM {table}"
    statements = [f"UPDATE {table} SET {key} = {key}"]
    if table != "ledger_detail":
        statements.append(f"DELETE FROM {table}")
    if connection.vendor == "sqlite":
        # As in the sqlite3 shell, where REPLACE does not fire delete triggers.
        cursor.execute("PRAGMA recursive_triggers=OFF")
        statements.append(f"REPLACE {copy}")
    else:
        statements.append(f"TRUNCATE {table} CASCADE")
        statements.append(f"INSERT {copy} ON CONFLICT ({key}) DO UPDATE SET {key} = excluded.{key}")

    for statement in statements:
        with pytest.raises(IntegrityError, match="append-only"):
            cursor.execute(statement)


def test_an_entry_cannot_be_moved_to_a_new_position(cursor):
    verb = "REPLACE" if connection.vendor == "sqlite" else "INSERT"
    with pytest.raises(IntegrityError):
        cursor.execute(
            f'{verb} INTO ledger_position ("index", entry_id) SELECT 9, entry_id FROM ledger_position'
        )


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has row ids")
@pytest.mark.parametrize(
    ("table", "columns", "values"),
    [
        ("ledger_entry", "body, kind, at", "'x', kind, at"),
        ("ledger_position", '"index", entry_id', "9, (SELECT entry_id FROM ledger_unsealed)"),
        ("ledger_checkpoint", "size, note, peaks, at", "9, note, peaks, at"),
        ("ledger_unsealed", "entry_id", "(SELECT entry_id FROM ledger_position)"),
    ],
)
def test_a_row_cannot_be_replaced_by_its_hidden_id(cursor, table, columns, values):
    cursor.execute("PRAGMA recursive_triggers=OFF")
    with pytest.raises(IntegrityError, match="append-only"):
        cursor.execute(f"REPLACE INTO {table} (rowid, {columns}) SELECT rowid, {values} FROM {table} LIMIT 1")


def test_an_entry_is_fixed_even_before_its_transaction_commits(cursor):
    with transaction.atomic():
        record("noted")
        entry = Entry.objects.latest("pk")
        with pytest.raises(IntegrityError, match="append-only"):
            entry.save()
