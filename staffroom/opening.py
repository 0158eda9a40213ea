"""Starting Django on the office that the environment names, or saying plainly why that cannot be done."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import click


def open_office(*, migrate: bool = True, adopt: bool = False) -> None:
    """With `migrate`, its database is brought up to date, and this host must have its keys or adopt them."""
    _start_django()
    if not migrate:
        return
    from ledger.locks import lock
    from operations import marks, schema

    with failing_plainly(), lock("migrating"):
        schema.bring_up_to_date()
        if not adopt:
            marks.must_fit()
        marks.adopt()


@contextmanager
def failing_plainly() -> Iterator[None]:
    from django.db import DatabaseError, connection

    from office.errors import RefusedError
    from office.troubles import FULL_DISK, is_full_disk

    try:
        yield
    except (OSError, RefusedError) as error:
        raise click.ClickException(FULL_DISK if is_full_disk(error) else str(error)) from None
    except DatabaseError as error:
        if is_full_disk(error):
            raise click.ClickException(FULL_DISK) from None
        remedy = (
            "If it is damaged, `staffroom restore BACKUP --replace` sets it aside."
            if connection.vendor == "sqlite"
            else "Check that it is running, and that DATABASE_URL is right."
        )
        raise click.ClickException(f"The database cannot be used: {error}\n{remedy}") from None


def _start_django() -> None:
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "staffroom.settings")

    import django
    from pydantic import ValidationError

    from staffroom.environment import Environment

    try:
        # Files that root wrote there would lock the server's own user out.
        keys = Environment().home.expanduser() / "keys"
        if keys.exists() and keys.stat().st_uid != os.geteuid():
            raise click.ClickException(f"Run this as the user who owns {keys}.")
        django.setup()
    except OSError as error:
        raise click.ClickException(f"The data folder cannot be used: {error}") from None
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        name = str(fault["loc"][0])
        variable = name if name.isupper() else f"STAFFROOM_{name.upper()}"
        why = fault["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"{variable} cannot be used. {why}.") from None
