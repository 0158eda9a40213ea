"""Bringing the database up to date, where this process is allowed to."""

from django.core.management import call_command
from django.db import ProgrammingError, connection
from django.db.migrations.loader import MigrationLoader

from audit.watching import roles
from office.errors import RefusedError


def bring_up_to_date() -> None:
    if roles.owns_the_tables():
        call_command("migrate", verbosity=0)
    else:
        must_be_up_to_date()


def must_be_up_to_date() -> None:
    if not _is_up_to_date():
        command = "`staffroom migrate`"
        if not roles.owns_the_tables():
            command = f"`staffroom migrate --grant {connection.settings_dict['USER']}` {roles.AS_OWNER}"
        raise RefusedError(f"The database is not ready for this version. Run {command}.")


def _is_up_to_date() -> bool:
    try:
        loader = MigrationLoader(connection)
    except ProgrammingError:  # this role has yet to be granted anything
        return False
    return set(loader.graph.nodes) <= set(loader.applied_migrations)
