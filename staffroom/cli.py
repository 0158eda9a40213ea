"""The `staffroom` command. Each command imports only what it needs: `read` and `verify` open no office."""

import json
import os
from pathlib import Path

import click

from audit import commands as audit
from audit.backups import commands as backups


@click.group(commands=[audit.export, audit.verify, audit.rotate_key, backups.backup, backups.restore])
@click.version_option(package_name="staffroom")
@click.pass_context
def main(context: click.Context) -> None:
    """Employ AI agents like new staff."""
    context.obj = open_office


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(port: int) -> None:
    """Run the site and its workers on this computer."""
    open_office()
    from staffroom import server

    server.serve(port)


@main.command()
def demo() -> None:
    """Fill an empty data folder with a sample office."""
    open_office()
    from hiring.sample_office import fill
    from office.errors import RefusedError

    try:
        fill()
    except RefusedError as refusal:
        raise click.ClickException(str(refusal)) from None
    click.echo("The sample office is ready. Run `staffroom serve`, and open one of the links that it prints.")
    click.echo("For a real office later, set STAFFROOM_HOME to another folder.")


@main.command()
@click.argument("email")
def link(email: str) -> None:
    """Print a one-time link with which a person chooses a new password."""
    open_office()
    from office.models import Person
    from office.people import invitations
    from staffroom import server

    person = Person.objects.filter(email=email.lower(), is_active=True).first()
    if person is None:
        raise click.ClickException(f"Nobody in this office signs in as {email}.")
    click.echo(server.address() + invitations.path(invitations.invite_back(person)))


@main.command()
@click.option("--company", default="", help="Your own business, so that it is never taken for the supplier.")
@click.option("--baseline", is_flag=True, help="Ask the same model once with the whole text, for comparison.")
@click.argument("files", nargs=-1, required=True)
def read(company: str, baseline: bool, files: tuple[str, ...]) -> None:
    """Read invoices as practice, and print a line of JSON for each. Nothing is stored or acted on."""
    from agents.llm.on_demand import OnDemand
    from agents.llm.prompt import UnreachableError
    from agents.practice import practice_read

    try:
        for line in practice_read(files, company, baseline, OnDemand()):
            click.echo(json.dumps(line))
    except UnreachableError as error:
        raise click.ClickException(str(error)) from None


def open_office(*, migrate: bool = True) -> None:
    """Start Django on the data folder, creating it and bringing its database up to date."""
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "staffroom.settings")

    import django
    from django.conf import settings
    from django.core.management import call_command
    from django.db import DatabaseError
    from filelock import FileLock

    from staffroom.environment import Environment

    try:
        # Files that root wrote there would lock the server's own user out.
        key = Environment().home.expanduser() / "keys" / "site"
        if key.exists() and key.stat().st_uid != os.geteuid():
            raise click.ClickException(f"Run this as the user who owns {key.parent}.")
        django.setup()
    except OSError as error:
        raise click.ClickException(f"The data folder cannot be used: {error}") from None
    if migrate:
        with FileLock(Path(settings.STAFFROOM_HOME) / "migrating.lock"):
            try:
                call_command("migrate", verbosity=0)
            except DatabaseError as error:
                raise click.ClickException(
                    f"The database cannot be used: {error}\n"
                    "If it is damaged, `staffroom restore BACKUP --replace` sets it aside."
                ) from None
