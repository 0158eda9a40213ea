"""Taking a backup. It is safe while the office runs."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage, storages
from django.db import transaction
from django.utils import timezone

from audit.backups import archive, bucket, databases
from audit.watching import checks
from audit.watching.findings import UNRESTORABLE, Finding
from ledger import key_file
from ledger.entries import record
from office import files
from office.errors import RefusedError
from office.models import Business, StoredFile


@dataclass(frozen=True)
class Backup:
    path: Path
    findings: list[Finding]
    harmed: list[str]  # the names of stored files that were missing or changed

    @property
    def can_be_restored(self) -> bool:
        return all(finding.fault not in UNRESTORABLE for finding in self.findings)


@dataclass(frozen=True)
class _Stored:
    name: str

    def open(self, mode: str) -> IO[bytes]:
        return default_storage.open(self.name, mode)


def back_up(out: Path) -> Backup:
    """`out` is a new file, or a folder for one. A troubled office is worth copying all the same."""
    home, begun_at = settings.STAFFROOM_HOME, timezone.now()
    if not Business.objects.exists():
        raise RefusedError(f"There is no office in {home}. Set STAFFROOM_HOME to its data folder.")
    if out.is_dir():
        out /= f"staffroom-backup-{begun_at:%Y-%m-%d-%H%M%S}.zip"
    if not out.parent.is_dir():
        raise RefusedError(f"There is no folder {out.parent}.")
    if out.exists():
        raise RefusedError(f"{out} already exists. Choose another name, so that no backup is overwritten.")
    findings = checks.check_fully().findings
    # Written beside its place and then moved, so that a failure leaves no half of a backup.
    with TemporaryDirectory(prefix=".staffroom-", dir=out.absolute().parent) as scratch:
        databases.prepare(folder := Path(scratch))
        # Under this lock the key cannot change between the copy of the database and its own.
        with key_file.lock():
            taken_at = timezone.now()
            databases.snapshot(folder)
            shutil.copytree(home / "keys", keys := folder / "copied" / "keys")
            if settings.FILES_URL:
                bucket.download(storages["safe"], "keys", keys.parent)
        # A file is written before the row that names it, so those listed now cover the database's copy.
        members: list[tuple[str, archive.Source]] = [
            (archive.DATABASE, folder / archive.DATABASE),
            *((f"keys/{name}", keys / name) for name in files.names_in(FileSystemStorage(keys))),
            *((f"files/{name}", _Stored(name)) for name in files.names_in(default_storage)),
        ]
        with (draft := folder / "backup.zip").open("wb") as file:
            draft.chmod(0o600)
            manifest = archive.write(file, members, taken_at)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(out)
    with transaction.atomic():
        record("office.backed_up", facts={"taken_at": taken_at})
    return Backup(out, findings, sorted(set(_harmed(manifest, begun_at))))


def _harmed(manifest: archive.Manifest, begun_at: datetime) -> Iterator[str]:
    for stored in StoredFile.objects.filter(erased=False, stored_at__lte=begun_at).iterator():
        if manifest.files.get(f"files/{files.path_of(stored)}") != stored.sha256:
            yield stored.name
