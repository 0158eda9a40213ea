"""The `backup` and `restore` commands. Each imports what it needs only when it runs."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from office.wording import count

MOST_NAMED = 5


@click.command()
@click.option("--out", required=True, type=Path, metavar="PATH", help="A new file, or a folder for one.")
def backup(out: Path) -> None:
    """Copy the database, the stored files and the keys to one file. The office can keep running."""
    open_office = click.get_current_context().obj
    open_office()
    from audit.backups.backing_up import back_up

    with _failing_with("No backup was written."):
        taken = back_up(out)
    click.echo(f"Wrote {taken.path}.")
    click.echo(
        "It is not encrypted, and it holds the office's keys. Whoever has it can read every document and "
        "saved password, and sign as this office. Keep it private, on another disk."
    )
    for finding in taken.findings:
        click.echo(f"Warning: {finding.headline}. {finding.text}", err=True)
    if taken.harmed:
        click.echo(
            f"Warning: The data folder has lost or damaged {count(len(taken.harmed), 'stored file')}, "
            f"including {', '.join(taken.harmed[:MOST_NAMED])}. Copy files/ back from an earlier backup.",
            err=True,
        )
    if not taken.can_be_restored:
        raise click.ClickException(
            "`staffroom restore` will refuse this backup: its ledger is damaged. Keep your earlier ones."
        )


@click.command()
@click.argument("file", type=Path, metavar="BACKUP.zip")
@click.option("--replace", is_flag=True, help="Set aside the office that is here. Nothing is deleted.")
def restore(file: Path, replace: bool) -> None:
    """Bring an office back from a backup. Its agents stay stopped until an owner signs to resume."""
    open_office = click.get_current_context().obj
    open_office(migrate=False)
    from audit.backups import restoring

    with _failing_with("Nothing was changed."), file.open("rb") as opened:
        restored = restoring.restore(opened, replace=replace)
    click.echo(f"Restored the office as it was on {restored.taken_at:%d %B %Y at %H:%M} UTC.")
    if aside := restored.set_aside:
        tables = f", and its tables are in the schema {aside.name}" if restored.has_schema else ""
        click.echo(f"What was here before is in {aside}{tables}.")
    click.echo(
        "Agents are stopped and every freedom is back on probation. Run `staffroom serve` and sign in as "
        "an owner to resume.\nTell your accountant: a checkpoint handed out after the backup was taken "
        "will not fit later packs.\nAnyone whose details were erased since then is back: erase them again.\n"
        "Passwords, keys and who can sign in are also as they were then. Make any later change again."
    )


@click.command()
def move() -> None:
    """Take a stopped office from its data folder to DATABASE_URL and STAFFROOM_FILES. No freedom is lost."""
    open_office = click.get_current_context().obj
    open_office(migrate=False)
    from audit.backups import moving

    with _failing_with("The office is where it was."):
        aside = moving.move()
    open_office(adopt=True)
    click.echo(f"The office has moved. What it left behind is in {aside}: delete that once you are sure.")


@contextmanager
def _failing_with(outcome: str) -> Iterator[None]:
    from django.db import DatabaseError

    from office.errors import RefusedError

    # Stopped by a scheduler, it clears away its scratch folder, which holds the keys, as it does on Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except (DatabaseError, OSError, RefusedError) as error:
        raise click.ClickException(f"{_cause(error)}\n{outcome}") from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return str(error).strip()
