"""Taking a backup. It is safe while the office runs."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from audit.backups import archive, databases
from audit.watching import checks
from audit.watching.findings import Finding
from ledger import key_file
from ledger.entries import record
from office.errors import RefusedError
from office.models import Business


def back_up(out: Path) -> list[Finding]:
    """Returns what is wrong with the ledger. A troubled office is worth copying all the same."""
    home = settings.STAFFROOM_HOME
    if not Business.objects.exists():
        raise RefusedError(f"There is no office in {home}. Set STAFFROOM_HOME to its data folder.")
    if out.exists():
        raise RefusedError(f"{out} already exists. Choose another name, so that no backup is overwritten.")
    findings = checks.check_fully().findings
    # Written beside its place and then moved, so that a failure leaves no half of a backup.
    with TemporaryDirectory(prefix=".staffroom-", dir=out.absolute().parent) as scratch:
        folder = Path(scratch)
        # Under this lock the key cannot change between the copy of the database and its own.
        with key_file.lock():
            taken_at = timezone.now()
            databases.snapshot(folder)
            shutil.copytree(home / "keys", folder / "copied" / "keys")
        # A file is written before the row that names it, so those listed now cover the database's copy.
        members = [
            (archive.DATABASE, folder / archive.DATABASE),
            *_under("keys", folder / "copied" / "keys"),
            *_under("files", Path(settings.MEDIA_ROOT)),
        ]
        with (draft := folder / "backup.zip").open("wb") as file:
            draft.chmod(0o600)
            archive.write(file, members, taken_at)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(out)
    with transaction.atomic():
        record("office.backed_up", facts={"taken_at": taken_at})
    return findings


def _under(name: str, folder: Path) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        if path.is_file():
            yield f"{name}/{path.relative_to(folder).as_posix()}", path
