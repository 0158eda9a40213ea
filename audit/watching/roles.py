"""On PostgreSQL, one role owns the tables, and the office runs as another that cannot unguard the ledger."""

# ruff: noqa: S608 (names are quoted by PostgreSQL, or written here)
from typing import Any

from django.db import connection, transaction

from office.errors import RefusedError

# What the office's role may do with these tables. It may read and write the rows of any other.
_NARROW = {
    "ledger_entry, ledger_position, ledger_checkpoint": "SELECT, INSERT",
    "ledger_detail, ledger_unsealed": "SELECT, INSERT, DELETE",  # for erasing, and for sealing
    "django_migrations": "SELECT",
}
_ROWS = "SELECT, INSERT, UPDATE, DELETE"
_LEDGER = "pg_class WHERE relkind = 'r' AND relname LIKE 'ledger\\_%%' AND pg_table_is_visible(oid)"
# Each is asked of every role, `r`, that the one in question could become.
_POWERS = {
    "is a superuser": "r.rolsuper",
    "can make roles": "r.rolcreaterole",
    "can reach the server's files": "r.rolname IN ('pg_write_server_files', 'pg_execute_server_program')",
    "can switch triggers off": "has_parameter_privilege(r.oid, 'session_replication_role', 'SET')",
    "owns the database": "r.oid = (SELECT datdba FROM pg_database WHERE datname = current_database())",
    "owns the ledger's tables": f"r.oid IN (SELECT relowner FROM {_LEDGER})",
    "can truncate the ledger or add triggers to it": (
        f"EXISTS (SELECT FROM {_LEDGER} AND has_table_privilege(r.oid, oid, 'TRUNCATE, TRIGGER'))"
    ),
    # A trigger finds its tables by name, and would write to one of the same name that came first.
    "can make tables of its own": (
        "has_schema_privilege(r.oid, current_schema(), 'CREATE') "
        "OR has_database_privilege(r.oid, current_database(), 'CREATE, TEMPORARY')"
    ),
}
_OWNS = """
    SELECT coalesce(
        (SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = to_regclass('ledger_entry')),
        has_schema_privilege(current_schema(), 'CREATE')
    )
"""
_GRANTED = """
    SELECT DISTINCT grantee::regrole::text FROM pg_default_acl, aclexplode(defaclacl)
    WHERE defaclnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    AND pg_get_userbyid(defaclrole) = current_user AND privilege_type = 'INSERT' AND grantee <> 0
"""
AS_OWNER = "with DATABASE_URL naming the role that owns the tables"


def owns_the_tables() -> bool:
    """Whether this process can migrate, restore and put triggers back."""
    return connection.vendor == "sqlite" or bool(_rows(_OWNS)[0][0])


def must_own_the_tables() -> None:
    if not owns_the_tables():
        raise RefusedError(f"This database role cannot change the tables. Run this {AS_OWNER}.")


def powers(role: str | None = None) -> list[str]:
    """The ways in which a role, by default this one, could get round the ledger's triggers."""
    tests = ", ".join(f"bool_or({test})" for test in _POWERS.values())
    query = f"SELECT {tests} FROM pg_roles r WHERE pg_has_role(coalesce(%s, current_user), r.oid, 'MEMBER')"
    return [power for power, has in zip(_POWERS, _rows(query, role)[0], strict=True) if has]


@transaction.atomic
def grant(role: str) -> None:
    """Let a role run the office, and do no more. It lasts through later migrations and restores."""
    if connection.vendor != "postgresql":
        raise RefusedError("Only PostgreSQL has roles. Set DATABASE_URL.")
    must_own_the_tables()
    names = "quote_ident(rolname), quote_ident(current_schema()), quote_ident(current_database())"
    if not (found := _rows(f"SELECT {names} FROM pg_roles WHERE rolname = %s", role)):
        raise RefusedError(f"PostgreSQL has no role called {role}. Create it first, with LOGIN and no more.")
    [(to, schema, database)] = found
    _run(
        f"REVOKE CREATE, TEMPORARY ON DATABASE {database} FROM PUBLIC, {to}",
        f"REVOKE CREATE ON SCHEMA {schema} FROM PUBLIC, {to}",
        f"REVOKE ALL ON ALL TABLES IN SCHEMA {schema} FROM {to}",
        f"GRANT USAGE ON SCHEMA {schema} TO {to}",
        f"GRANT {_ROWS} ON ALL TABLES IN SCHEMA {schema} TO {to}",
        f"GRANT USAGE ON ALL SEQUENCES IN SCHEMA {schema} TO {to}",
        f"ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT {_ROWS} ON TABLES TO {to}",
        f"ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT USAGE ON SEQUENCES TO {to}",
    )
    keep_narrow()
    if too_much := powers(role):
        raise RefusedError(
            f"The role {role} {too_much[0]}, so it could get round the ledger's triggers. "
            "Name a role that has LOGIN and no more, and run this as the role that owns the database."
        )


def keep_narrow(**signal: Any) -> None:
    """New tables are granted to the office's role as they are made, and a restore makes the ledger's anew."""
    if connection.vendor != "postgresql":
        return
    with transaction.atomic():
        for (role,) in _rows(_GRANTED):
            for tables, rights in _NARROW.items():
                _run(f"REVOKE ALL ON {tables} FROM {role}", f"GRANT {rights} ON {tables} TO {role}")


def _rows(query: str, *parameters: str | None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def _run(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
