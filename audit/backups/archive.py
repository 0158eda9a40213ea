"""A backup's file: a zip of a data folder, with a manifest that gives the digest of everything in it."""

import os
import re
import shutil
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from hashlib import file_digest, sha256
from pathlib import Path
from typing import IO, Literal, Protocol
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from office.errors import RefusedError

FORMAT = 1
DATABASE = "office.sqlite3"
MANIFEST = "backup.json"
MOST_MANIFEST_BYTES = 2**29
NEWER = "This backup was made by a newer Staffroom. Upgrade this one, then restore it."

_NAME = re.compile(rf"{re.escape(DATABASE)}|(keys|files)(/(?!\.\.?(/|$))[^/\\\0]+)+")


class Source(Protocol):
    def open(self, mode: Literal["rb"], /) -> IO[bytes]: ...


class _Versioned(BaseModel):
    format: int


class Manifest(_Versioned):
    taken_at: AwareDatetime
    files: dict[str, str]


def write(file: IO[bytes], members: Iterable[tuple[str, Source]], taken_at: datetime) -> Manifest:
    digests = {}
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in members:
            # A stored file can be erased, or an old pack cleared away, while the office runs.
            with (
                suppress(FileNotFoundError),
                path.open("rb") as source,
                archive.open(name, "w", force_zip64=True) as member,
            ):
                digest = sha256()
                while chunk := source.read(2**20):
                    digest.update(chunk)
                    member.write(chunk)
                digests[name] = digest.hexdigest()
        manifest = Manifest(format=FORMAT, taken_at=taken_at, files=digests)
        archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


def unpack(file: IO[bytes], folder: Path) -> Manifest:
    """Raises `RefusedError` unless every file is just as the manifest says."""
    try:
        with ZipFile(file) as archive:
            manifest = _manifest(archive)
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(folder).free:
                raise RefusedError("There is not enough free space to unpack this backup.")
            for name, digest in manifest.files.items():
                (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(name) as member, path.open("w+b") as copy:
                    shutil.copyfileobj(member, copy)
                    copy.seek(0)
                    if file_digest(copy, "sha256").hexdigest() != digest:
                        raise RefusedError(f"This backup is damaged: {name} is not as it was written.")
                    os.fsync(copy.fileno())
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        raise RefusedError("This is not a Staffroom backup, or it is damaged or cut short.") from None
    return manifest


def _manifest(archive: ZipFile) -> Manifest:
    names = {name for name in archive.namelist() if not name.endswith("/")}
    if MANIFEST not in names or archive.getinfo(MANIFEST).file_size > MOST_MANIFEST_BYTES:
        raise RefusedError("This is not a Staffroom backup. A pack cannot be restored, only checked.")
    text = archive.read(MANIFEST)
    if _Versioned.model_validate_json(text).format > FORMAT:
        raise RefusedError(NEWER)
    manifest = Manifest.model_validate_json(text)
    listed = manifest.files.keys()
    if names - {MANIFEST} != listed or DATABASE not in listed or not all(map(_NAME.fullmatch, listed)):
        raise RefusedError("This backup is damaged: its files are not the ones that it lists.")
    return manifest


def is_backup(path: Path) -> bool:
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return False
