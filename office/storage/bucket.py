from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from cryptography.fernet import Fernet, InvalidToken
from django.core.files import File
from django.core.files.base import ContentFile
from storages.backends.s3 import S3Storage

from office.storage.errors import BucketError


@contextmanager
def failing_as_a_disk_would() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise BucketError(f"The bucket cannot be used. {error}") from error


class Bucket(S3Storage):  # type: ignore[misc]
    max_memory_size = 8 * 2**20  # a larger download goes through a temporary file
    client_config = Config(connect_timeout=5, read_timeout=30, retries={"total_max_attempts": 3})

    _save = failing_as_a_disk_would()(S3Storage._save)
    delete = failing_as_a_disk_would()(S3Storage.delete)
    exists = failing_as_a_disk_would()(S3Storage.exists)
    listdir = failing_as_a_disk_would()(S3Storage.listdir)
    size = failing_as_a_disk_would()(S3Storage.size)

    @failing_as_a_disk_would()
    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        """Fetched now, so that no response is half sent when the bucket fails."""
        return File(super()._open(name, mode).file, name)

    @failing_as_a_disk_would()
    def keeps_old_versions(self) -> bool:
        return self.bucket.Versioning().status is not None


class SafeBucket(Bucket):
    """Encrypts what it holds, so that whoever can read the bucket still cannot sign as the office."""

    def __init__(self, *, key: bytes, **options: Any) -> None:
        super().__init__(**options)
        self._fernet = Fernet(urlsafe_b64encode(key))

    def _save(self, name: str, content: "File[bytes]") -> str:
        return str(super()._save(name, ContentFile(self._fernet.encrypt(content.read()))))

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        with super()._open(name, mode) as stored:
            data = stored.read()
        with suppress(InvalidToken):  # its reader finds it damaged, as it would a file
            data = self._fernet.decrypt(data)
        return ContentFile(data, name)
