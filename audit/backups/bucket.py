"""Carrying an office's files, signing key and last checkpoint between a folder and the bucket."""

import logging
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, Storage, default_storage, storages

from audit.watching import kept_copy
from office.files import names_in

logger = logging.getLogger(__name__)


def download(storage: Storage, under: str, folder: Path) -> None:
    _copy(names_in(storage, under), storage, FileSystemStorage(folder, allow_overwrite=True))


def upload(folder: Path, undo: ExitStack) -> None:
    """Put a data folder's share in the bucket, beside whatever is there. `undo` leaves it as it was."""
    stored = FileSystemStorage(folder / "files")
    for name in set(names_in(stored)) - set(names_in(default_storage)):
        undo.callback(default_storage.delete, name)
    _copy(names_in(stored), stored, default_storage)

    # What is there may be under another key, so it is kept and put back byte for byte.
    options = dict(settings.STORAGES["safe"]["OPTIONS"])
    del options["key"]
    raw = storages.create_storage({**settings.STORAGES["default"], "OPTIONS": options})
    names = [str(path.relative_to(folder)) for path in (*signing_keys(folder), folder / kept_copy.NAME)]
    for name in {*names, *names_in(raw, "keys")}:
        if raw.exists(name):
            with raw.open(name) as before:
                undo.callback(raw.save, name, ContentFile(before.read()))
        else:
            undo.callback(raw.delete, name)
    options["key"] = bytes.fromhex((folder / "keys" / "secrets").read_text())
    safe = storages.create_storage({**settings.STORAGES["safe"], "OPTIONS": options})
    _copy([name for name in names if (folder / name).exists()], FileSystemStorage(folder), safe)
    for name in set(names_in(raw, "keys")) - set(names):
        raw.delete(name)


def replace_with(stage: Path, aside: Path, undo: ExitStack) -> list[str]:
    """Copy all that is in the bucket aside, then empty the stage into it. Returns the files left over."""
    undo.callback(shutil.rmtree, aside, ignore_errors=True)
    download(default_storage, "", aside / "files")
    download(storages["safe"], "keys", aside)
    surplus = [name for name in names_in(default_storage) if not (stage / "files" / name).exists()]
    upload(stage, undo)
    shutil.rmtree(stage / "files", ignore_errors=True)
    for path in (*signing_keys(stage), stage / kept_copy.NAME):
        path.unlink(missing_ok=True)
    return surplus


def clear_away(surplus: list[str]) -> None:
    """The restore is committed by now, so a failure here must not be reported as its own."""
    try:
        for name in surplus:
            default_storage.delete(name)
    except OSError:
        logger.warning("Some of the earlier office's files are still in the bucket.", exc_info=True)


def signing_keys(folder: Path) -> list[Path]:
    return list((folder / "keys").glob("ledger*"))


def _copy(names: Iterable[str], source: Storage, target: Storage) -> None:
    for name in names:
        with source.open(name) as file:
            target.save(name, File(file))
