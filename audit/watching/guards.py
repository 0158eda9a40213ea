"""The triggers that keep the ledger append-only: whether they are as installed, and putting them back."""

import re
from importlib import import_module

from django.db import IntegrityError, ProgrammingError, connection, transaction

from audit.watching import roles
from office.errors import RefusedError

_installed = import_module("ledger.migrations.0002_triggers")
_added_on_sqlite = import_module("ledger.migrations.0003_rowid_triggers")
_NAMING = re.compile(r"CREATE (TRIGGER|FUNCTION) (\w+)(?:.*? ON (\w+))?")
_POSTGRESQL_TRIGGERS = """
    SELECT pg_get_triggerdef(t.oid, true) FROM pg_trigger t
    WHERE NOT tgisinternal AND tgenabled IN ('O', 'A') AND pg_table_is_visible(tgrelid)
    UNION ALL
    SELECT format('CREATE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql AS $$%s$$', proname, prosrc)
    FROM pg_proc WHERE prorettype = 'trigger'::regtype AND pg_function_is_visible(oid)
"""


def faulty() -> list[str]:
    """The names of those that are missing, altered or disabled, or else of tables that allow a change."""
    if missing := [_parts(statement)[1] for statement in _missing()]:
        return missing
    return [table for table in _installed.PERMANENT if not _refuses(table)]


@transaction.atomic
def put_back() -> None:
    if _missing() and not roles.owns_the_tables():
        raise RefusedError(
            "The office is not allowed to change the ledger’s protection, even to put it back. Ask whoever "
            "runs the server to run “staffroom migrate --repair” as the database’s owner. Then try again."
        )
    with connection.cursor() as cursor:
        for statement in _missing():
            what, name, table = _parts(statement)
            if what == "FUNCTION":
                cursor.execute(statement.replace("CREATE", "CREATE OR REPLACE", 1))
            else:
                on = f" ON {table}" if connection.vendor == "postgresql" else ""
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}{on}")
                cursor.execute(statement)


def _missing() -> list[str]:
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sql FROM sqlite_master WHERE type = 'trigger'" if on_sqlite else _POSTGRESQL_TRIGGERS
        )
        present = [_words(statement) for (statement,) in cursor.fetchall()]
    wanted = [*_installed.sqlite(), *_added_on_sqlite.sqlite()] if on_sqlite else _installed.postgresql()
    return [statement for statement in wanted if _words(statement) not in present]


def _words(statement: str) -> list[str]:
    """PostgreSQL gives a trigger's events back in an order of its own, and spells out a default."""
    return sorted(statement.replace("FOR EACH STATEMENT", "").split())


def _parts(statement: str) -> tuple[str, ...]:
    return tuple(_NAMING.findall(statement)[0])


def _refuses(table: str) -> bool:
    """Really try, since a setting of the database can silence a trigger that looks sound."""
    key = f'"{_installed.UNIQUE_COLUMNS[table][0]}"'
    last = f"WHERE {key} = (SELECT MAX({key}) FROM {table})"  # noqa: S608
    attempts = f"UPDATE {table} SET {key} = {key} {last}", f"DELETE FROM {table} {last}"  # noqa: S608
    return not any(map(_changes_a_row, attempts))


def _changes_a_row(statement: str) -> bool:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
            transaction.set_rollback(True)
            return bool(cursor.rowcount)
    except (IntegrityError, ProgrammingError):  # a trigger refused it, or the role may not even try
        return False
