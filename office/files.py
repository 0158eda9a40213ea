"""Stored files. Bytes are written before the row that names them, so a row never points at nothing."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import Storage, default_storage
from django.http import FileResponse

from office.models import StoredFile


def store(name: str, data: bytes, media_type: str = "application/octet-stream") -> StoredFile:
    file = StoredFile(
        name=plain_name(name),
        media_type=media_type,
        size=len(data),
        sha256=sha256(data).hexdigest(),
    )
    path = path_of(file)
    # Storing a file again mends a copy that was cut short.
    if not default_storage.exists(path) or default_storage.size(path) != file.size:
        default_storage.save(path, ContentFile(data))
    file.save(force_insert=True)
    return file


def plain_name(name: str) -> str:
    return "".join(filter(str.isprintable, name))[-255:] or "unnamed"


def open_stored(file: StoredFile) -> IO[bytes]:
    return default_storage.open(path_of(file))


def read(file: StoredFile) -> bytes:
    with open_stored(file) as stream:
        return stream.read()


def download(file: StoredFile) -> FileResponse:
    """Hand a file over without ever letting the browser run it as a page of this site."""
    return FileResponse(
        open_stored(file), as_attachment=True, filename=file.name, content_type="application/octet-stream"
    )


def names_in(storage: Storage, folder: str = "") -> Iterator[str]:
    """Every file under a folder of a storage, at any depth."""
    with suppress(FileNotFoundError):
        folders, names = storage.listdir(folder)
        yield from (posixpath.join(folder, name) for name in names)
        for name in folders:
            yield from names_in(storage, posixpath.join(folder, name))


def path_of(file: StoredFile) -> str:
    return f"{file.sha256[:2]}/{file.sha256}"
