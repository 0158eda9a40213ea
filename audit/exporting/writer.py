"""Writing files into a pack, and signing the list of them."""

from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from io import SEEK_END
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import TypeAdapter

from audit.pack.archive import CHECKSUM_BYTES, checksum
from audit.pack.layout import ENTRIES, MANIFEST, SIGNATURE, Manifest, statement
from audit.pack.period import Period
from ledger.notes import Signer

_CHUNK = 2**20


class PackWriter(ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, "w", ZIP_DEFLATED, compresslevel=1)
        self._file = file
        self._digests: dict[str, str] = {}

    def add(self, name: str, chunks: Iterable[bytes], *, huge: bool = False) -> None:
        """A `huge` file may pass 2 GB."""
        digest = sha256()
        # Inflating the entries would take a third of the time to check them. Documents outweigh them anyway.
        self.compression = ZIP_STORED if name == ENTRIES else ZIP_DEFLATED
        with self.open(name, "w", force_zip64=huge) as member:
            for chunk in chunks:
                digest.update(chunk)
                member.write(chunk)
        self._digests[name] = digest.hexdigest()

    def add_file(self, name: str, file: IO[bytes]) -> None:
        size = file.seek(0, SEEK_END)
        file.seek(0)
        self.add(name, iter(partial(file.read, _CHUNK), b""), huge=size > 2**30)

    def sign(self, period: Period, signer: Signer) -> None:
        """Finish the pack. Nothing can be added afterwards."""
        manifest = Manifest(
            format=1, first=period.first, last=period.last, time_zone=period.zone, files=self._digests
        )
        text = TypeAdapter(Manifest).dump_json(manifest, indent=1)
        self.add(MANIFEST, [text])
        self.add(SIGNATURE, [signer.sign(statement(text)).encode()])
        self.comment = bytes(CHECKSUM_BYTES)
        self.close()
        comment = checksum(self._file)
        self._file.seek(-CHECKSUM_BYTES, SEEK_END)
        self._file.write(comment)
