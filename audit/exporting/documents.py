"""The source documents that a pack's details rest on."""

from agents.lists.spreadsheets import document_name
from audit.exporting.writer import PackWriter
from audit.telling.masking import mask
from office import files
from office.errors import RefusedError
from office.models import StoredFile

MOST_DOCUMENTS = 100_000


class Documents:
    def __init__(self) -> None:
        self._paths: dict[str, str] = {}  # by SHA-256

    def include(self, sha256: str, name: str) -> str:
        """Returns its path in the pack."""
        if sha256 not in self._paths:
            self._paths[sha256] = f"documents/{document_name(mask(name), sha256)}"
        if len(self._paths) > MOST_DOCUMENTS:
            raise RefusedError(f"That period has over {MOST_DOCUMENTS:,} documents. Choose a shorter one.")
        return self._paths[sha256]

    def put_in(self, pack: PackWriter) -> None:
        for sha256, path in self._paths.items():
            try:
                with files.open_stored(StoredFile(sha256=sha256)) as file:
                    pack.add_file(path, file)
            except FileNotFoundError:
                raise RefusedError(f"The stored copy of {path} is missing from the data folder.") from None
