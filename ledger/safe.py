"""The few small files that must stay outside the database: in the data folder, or encrypted in the bucket."""

from django.core.files.base import ContentFile
from django.core.files.storage import storages


def read(name: str) -> bytes:
    """Empty if there is no such file."""
    try:
        with storages["safe"].open(name) as file:
            return bytes(file.read())
    except FileNotFoundError:
        return b""


def write(name: str, data: bytes) -> None:
    storages["safe"].save(name, ContentFile(data))


def rename(old: str, new: str) -> None:
    """A crash can leave both names, but never neither."""
    if data := read(old):
        write(new, data)
        storages["safe"].delete(old)
