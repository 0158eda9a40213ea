"""Opening a scratch folder as an office, in a process of its own that cannot touch the real one."""

import logging
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from audit.backups.archive import NEWER
from office.errors import RefusedError

_MOVING = "moving"


def run(folder: Path, *, taken_at: datetime | None = None, kept: str | None = None) -> None:
    """Bring its database up to date. With `taken_at` it is a backup: check it, and record its restore.

    `kept` is the last checkpoint of the office that it is to replace.
    """
    _in_a_process(folder, taken_at.isoformat() if taken_at else "", kept or "")


def hand_over(folder: Path) -> None:
    """It is a copy of an office that is about to move: bring it up to date, check it, and record the move."""
    _in_a_process(folder, _MOVING)


def _in_a_process(folder: Path, *arguments: str) -> None:
    elsewhere = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "STAFFROOM_FILES"), "")
    environment = os.environ | elsewhere | {"STAFFROOM_HOME": str(folder)}
    command = [sys.executable, "-P", "-m", __name__, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)  # noqa: S603
    if done.returncode:
        raise RefusedError(done.stderr.strip())


def migrate() -> None:
    from django.db.migrations.loader import MigrationLoader

    loader = MigrationLoader(connection)
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise RefusedError(NEWER)
    call_command("migrate", verbosity=0)


def _take_back(taken_at: datetime, kept: str) -> None:
    from audit.backups.restores import record_restore
    from audit.watching import checks, kept_copy
    from audit.watching.findings import UNRESTORABLE
    from ledger.sealing import last_checkpoint, seal

    if checkpoint := last_checkpoint():
        kept_copy.keep(checkpoint, start_afresh=True)
    findings = checks.check_fully().findings
    # Any other fault can be put right afterwards. The old key may be lost, and the ledger still whole.
    if damage := next((each for each in findings if each.fault in UNRESTORABLE), None):
        raise RefusedError(f"The ledger in this backup is damaged. {damage.text}")
    record_restore(taken_at=taken_at, lost=kept if kept and kept_copy.is_lost(kept) else None)
    if not findings:
        seal()


def _hand_over() -> None:
    from audit.watching import checks
    from ledger.entries import record
    from ledger.sealing import seal

    if findings := checks.check_fully().findings:
        raise RefusedError(
            f"{findings[0].headline}. Only a sound office can move. "
            "Run it where it is, and open Packs, Safekeeping."
        )
    # The old database lacks this entry, so the last checkpoint will tell it from the true one.
    with transaction.atomic():
        record("office.moved")
    seal()


if __name__ == "__main__":
    django.setup()
    logging.disable()  # whatever it prints is shown as the reason for refusing
    try:
        migrate()
        if sys.argv[1] == _MOVING:
            _hand_over()
        elif sys.argv[1]:
            _take_back(datetime.fromisoformat(sys.argv[1]), sys.argv[2])
    except RefusedError as refusal:
        sys.exit(str(refusal))
    except DatabaseError as error:
        sys.exit(f"The backup's database cannot be used: {error}")
    connection.close()
