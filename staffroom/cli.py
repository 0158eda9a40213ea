"""The `staffroom` command. Each command imports only what it needs: `read` and `verify` open no office."""

import json
from pathlib import Path
from typing import Any

import click

from audit import commands as audit
from audit.backups import commands as backups
from staffroom.opening import failing_plainly, open_office


@click.group(
    commands=[audit.export, audit.verify, audit.rotate_key, backups.backup, backups.restore, backups.move]
)
@click.version_option(package_name="staffroom")
@click.pass_context
def main(context: click.Context) -> None:
    """Employ AI agents like new staff."""
    context.obj = open_office


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--processes", type=click.IntRange(1, 64), default=1, help="More than one needs REDIS_URL.")
def serve(host: str, port: int, processes: int) -> None:
    """Run the site. Without REDIS_URL, run its workers too."""
    open_office()
    from staffroom import server

    server.serve(host, port, processes)


_alive_file = click.option(
    "--alive-file", type=Path, metavar="PATH", help="Touch this every 10 seconds, for a health check."
)


@main.command()
@click.argument("queues", nargs=-1, required=True)
@click.option("--threads", type=click.IntRange(1, 64), default=4, show_default=True, help="Tasks at once.")
@_alive_file
def worker(queues: tuple[Any, ...], threads: int, alive_file: Path | None) -> None:
    """Run a Celery worker for `actions`, or for any of `chat models files downloads`."""
    from staffroom import celery

    if unknown := [queue for queue in queues if queue not in celery.QUEUES]:
        raise click.UsageError(f"There is no queue {unknown[0]}. There are: {', '.join(celery.QUEUES)}.")
    if "actions" in queues and len(set(queues)) > 1:
        raise click.UsageError("Give `actions` a worker of its own, so that no slow task delays an approval.")
    with failing_plainly():
        celery.work(queues, threads, alive_file)


@main.command()
@_alive_file
def beat(alive_file: Path | None) -> None:
    """Run the office's clock: sealing, the self-check, schedules, and the sweep for lost tasks."""
    from staffroom import celery

    with failing_plainly():
        celery.keep_time(alive_file)


@main.command()
@click.option("--grant", metavar="ROLE", help="Let this PostgreSQL role run the office, and do no more.")
@click.option("--repair", is_flag=True, help="Put back any of the ledger's triggers that is missing.")
@click.option("--adopt-keys", is_flag=True, help="The office's keys are lost, so carry on with this host's.")
def migrate(grant: str | None, repair: bool, adopt_keys: bool) -> None:
    """Bring the database up to date. On PostgreSQL, run it as the role that owns the tables."""
    open_office(adopt=adopt_keys)
    from audit.watching import checks, guards, roles

    with failing_plainly():
        if grant:
            roles.grant(grant)
        if repair:
            roles.must_own_the_tables()
            checks.check_quickly()  # first, so that no repair can hide the fault from the owners
            guards.put_back()
    click.echo("The database is up to date.")


@main.command()
def doctor() -> None:
    """Check this host and the office, and say what to do about anything wrong. Exits 1 on a problem."""
    open_office(migrate=False)
    from operations.doctor import examine

    grades = set()
    for result in examine():
        grades.add(result.grade)
        click.echo(f"{result.grade:8} {result.subject:12} {result.text}")
    raise SystemExit(int("problem" in grades))


@main.command()
def demo() -> None:
    """Fill an empty data folder with a sample office."""
    open_office()
    from hiring.sample_office import fill

    with failing_plainly():
        fill()
    click.echo("The sample office is ready. Run `staffroom serve`, and open one of the links that it prints.")
    click.echo("For a real office later, set STAFFROOM_HOME to another folder.")


@main.command()
@click.argument("email", default="")
@click.option("--lost-phone", is_flag=True, help="Using the link also takes away their second step.")
def link(email: str, lost_phone: bool) -> None:
    """Print a one-time link with which a person chooses a new password, or the first owner joins."""
    open_office()
    from office import site
    from office.models import Person
    from office.people import invitations

    if not email:
        with failing_plainly():
            click.echo(site.address() + invitations.path(invitations.invite_founder()))
        return
    person = Person.objects.filter(email=email.lower(), is_active=True).first()
    if person is None:
        raise click.ClickException(f"Nobody in this office signs in as {email}.")
    click.echo(site.address() + invitations.path(invitations.invite_back(person, lost_phone=lost_phone)))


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
