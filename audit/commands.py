"""The `export`, `verify` and `rotate-key` commands. Each imports what it needs only when it runs."""

import os
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from agents.values.dates import parse_date


@click.command()
@click.option("--out", required=True, type=Path, metavar="PACK.zip", help="Where to write the pack.")
@click.option("--from", "first", metavar="DATE", help="The first day, such as 2026-07-01 or '1 July 2026'.")
@click.option("--to", "last", metavar="DATE", help="The last day.")
def export(out: Path, first: str | None, last: str | None) -> None:
    """Write an audit pack."""
    days = _day("--from", first), _day("--to", last)
    open_office = click.get_current_context().obj
    open_office()
    from django.db import OperationalError

    from audit.backups.archive import is_backup
    from audit.exporting.export import export as export_pack
    from audit.watching.checks import check_quickly
    from ledger.sealing import LedgerError
    from office.errors import RefusedError

    if out.is_dir():
        raise click.ClickException(f"{out} is a folder. Name the file, such as {out / 'pack.zip'}.")
    if is_backup(out):
        raise click.ClickException(f"{out} is a backup. Give the pack another name.")
    try:
        check_quickly()  # so that a database put back by hand says so in the pack
        # Written beside its place and then moved, so that a failure leaves no half of a pack.
        with TemporaryDirectory(dir=out.parent) as folder:
            with (draft := Path(folder, "pack.zip")).open("w+b") as file:
                size = export_pack(file, *days, by=None)
            draft.replace(out)
    except OSError as error:
        raise click.ClickException(f"The pack cannot be written to {out}: {error.strerror}.") from None
    except (LedgerError, RefusedError) as error:
        raise click.ClickException(str(error)) from None
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from None
    click.echo(f"Wrote {out}. Its checkpoint covers the ledger up to entry {size:,}.")


@click.command()
@click.argument("pack", type=Path, metavar="PACK.zip")
@click.option("--key", metavar="KEY", help="The verifier key that you kept: a file, or the text itself.")
@click.option("--since", metavar="CHECKPOINT", help="A checkpoint that you kept: a file, or the text itself.")
def verify(pack: Path, key: str | None, since: str | None) -> None:
    """Check an audit pack, with no database or network. Exits 0 if it is sound, and 1 if not."""
    from audit.backups.archive import is_backup
    from audit.pack.layout import PackError
    from audit.pack.verify import verify as verify_pack

    if pack.is_dir():
        raise click.ClickException(
            f"{pack} is a folder. Give the zip file that you were sent, without unpacking it."
        )
    if is_backup(pack):
        raise click.ClickException(
            f"{pack} is a backup, not a pack. It holds the office’s keys: keep it private."
        )
    for given in (key, since):
        # A key has a plus in it, and a checkpoint has several lines.
        if given and not (set(given) & {"+", "\n"} or os.path.isfile(given)):  # noqa: PTH113
            raise click.ClickException(
                f"There is no file called {given}, and it is not a key or a checkpoint."
            )
    try:
        with pack.open("rb") as file:
            verified = verify_pack(file, key=_text(key), since=_text(since))
    except OSError as error:
        raise click.ClickException(f"{error.filename} cannot be opened: {error.strerror}.") from None
    except PackError as error:
        click.echo(f"The pack failed the check.\n{error}")
        raise SystemExit(1) from None
    click.echo("\n".join([verified.headline, *verified.findings]))


@click.command()
@click.option("--lost", is_flag=True, help="Start a key that nothing vouches for, since the old one is gone.")
def rotate_key(lost: bool) -> None:
    """Change the key that signs the ledger. Packs that were already made can still be checked."""
    open_office = click.get_current_context().obj
    open_office()
    from audit.keys.changing import WHAT_NEXT, change_key
    from office.errors import RefusedError

    try:
        key = change_key(None, lost=lost)
    except RefusedError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The new verifier key is\n{key}\n{WHAT_NEXT}")


def _day(option: str, typed: str | None) -> date | None:
    try:
        return None if typed is None else parse_date(typed)
    except ValueError as error:
        raise click.ClickException(f"{option}: {error}") from None


def _text(given: str | None) -> str | None:
    from ledger.notes import MAX_NOTE_BYTES

    # Unlike Path.exists, this does not object to text that is too long to be a file's name.
    if given is None or not os.path.exists(given):  # noqa: PTH110
        return given
    with Path(given).open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MAX_NOTE_BYTES)
