"""Making the bytes leave the disk, once the records have gone. It is safe to do again."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from django.core.files.storage import default_storage
from django.db import OperationalError, connection

from office.models import StoredFile


def sweep(paths: Iterable[str]) -> None:
    for path in paths:
        # Someone may have given the office the same file again since.
        if not StoredFile.objects.filter(sha256=PurePosixPath(path).name, erased=False).exists():
            default_storage.delete(path)
    if connection.vendor == "sqlite":
        _rewrite_database()


def _rewrite_database() -> None:
    """`secure_delete` would miss the copies that earlier changes left in free pages, so every page is new."""
    with connection.cursor() as cursor:
        # Until it is rebuilt, the index only marks a deleted article's words as deleted.
        cursor.execute("INSERT INTO agents_article_words (agents_article_words) VALUES ('rebuild')")
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        is_busy, _, _ = cursor.fetchone()
    if is_busy:
        raise OperationalError("A long read is holding the old pages in the write-ahead log.")
