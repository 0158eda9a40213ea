"""Reading a zip from a stranger: within limits, in flat memory, and with nothing hidden in it."""

import io
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest, sha256
from itertools import chain, repeat
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipExtFile, ZipFile, ZipInfo

from audit.pack.layout import PackError

MB = 2**20
MOST_BYTES = 64 * 1024 * MB  # unpacked
MOST_EXPANSION = 100  # a real pack unpacks to about five times its size
MOST_AT_ONCE = 32 * MB  # the zip's index, the manifest, or one line
CHECKSUM_BYTES = 64

_LOCAL_HEADER = struct.Struct("<26xHH")
_END_RECORD = 22
_HAS_DESCRIPTOR, _LONGEST_DESCRIPTOR = 0x08, 24


class _Sips:
    """`ZipFile` reads a zip's whole index in one call, however large the zip says that it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > MOST_AT_ONCE:
            raise PackError("This zip lists too many files to be a pack.")
        return self._file.read(size)


class Archive:
    def __init__(self, zip_file: ZipFile) -> None:
        self._zip = zip_file
        self.names = zip_file.namelist()

    def read(self, name: str) -> bytes:
        with self._open(name) as stream:
            data = stream.read(MOST_AT_ONCE + 1)
        if len(data) > MOST_AT_ONCE:
            raise PackError(f"{name} is too large: it is over {MOST_AT_ONCE // MB} MB.")
        return data

    def sha256(self, name: str) -> str:
        with self._open(name) as stream:
            return file_digest(stream, "sha256").hexdigest()

    def lines(self, name: str) -> Iterator[bytes]:
        """Each line, without its newline."""
        return chain.from_iterable(self._batches(name))

    def _batches(self, name: str) -> Iterator[Iterator[bytes]]:
        with self._open(name) as stream:
            rest = b""
            while len(rest) < MOST_AT_ONCE and (chunk := stream.read(MB // 4)):
                # This finds newlines five times as fast as `bytes.split`.
                lines = io.BytesIO(chunk).readlines()
                lines[0] = rest + lines[0]
                rest = b"" if chunk.endswith(b"\n") else lines.pop()
                yield map(bytes.removesuffix, lines, repeat(b"\n"))
        if rest:
            raise PackError(f"A line of {name} is cut short, or is over {MOST_AT_ONCE // MB} MB.")

    def _open(self, name: str) -> ZipExtFile:
        try:
            return cast(ZipExtFile, self._zip.open(name))
        except KeyError:
            raise PackError(f"The file {name!r} is missing from the pack.") from None


@contextmanager
def open_archive(file: IO[bytes]) -> Iterator[Archive]:
    try:
        with ZipFile(_Sips(file)) as zip_file:
            _check_index(zip_file.infolist(), size=file.seek(0, io.SEEK_END))
            _check_nothing_between(zip_file, file)
            yield Archive(zip_file)
            # Last, so that a changed file is named. A pack that was zipped again has no comment.
            if zip_file.comment and zip_file.comment != checksum(file):
                raise PackError("The zip was changed after it was made. Try downloading it again.")
    except (BadZipFile, EOFError, OSError, RuntimeError, UnicodeError, struct.error, zlib.error) as error:
        raise PackError("This is not a zip file, or it is damaged. Try downloading it again.") from error


def checksum(file: IO[bytes]) -> bytes:
    """A pack's zip comment. It covers what the manifest cannot: the zip's own headers."""
    digest, left = sha256(), file.seek(0, io.SEEK_END) - CHECKSUM_BYTES
    file.seek(0)
    for at in range(0, left, MB):
        digest.update(file.read(min(MB, left - at)))
    return digest.hexdigest().encode()


def _check_index(members: list[ZipInfo], *, size: int) -> None:
    if sum(member.file_size for member in members) > min(MOST_BYTES, MOST_EXPANSION * size + MOST_AT_ONCE):
        raise PackError("This zip is too large when unpacked to be a pack.")
    for name, times in Counter(member.filename for member in members).most_common(1):
        if times > 1:
            raise PackError(f"The file {name!r} is in the pack more than once.")
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise PackError("This zip is compressed in a way that no pack is.")


def _check_nothing_between(zip_file: ZipFile, file: IO[bytes]) -> None:
    """Some programs ignore a zip's index, and would unpack a file that is hidden in a gap."""
    stray = PackError("The zip holds bytes that belong to none of its files.")
    at = slack = 0
    for member in sorted(zip_file.infolist(), key=lambda member: member.header_offset):
        if not 0 <= member.header_offset - at <= slack or member.comment:
            raise stray
        file.seek(member.header_offset)
        name_and_extra = sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size)))
        at = file.tell() + name_and_extra + member.compress_size
        slack = _LONGEST_DESCRIPTOR if member.flag_bits & _HAS_DESCRIPTOR else 0
    file.seek(-_END_RECORD - len(zip_file.comment), io.SEEK_END)
    if not 0 <= zip_file.start_dir - at <= slack or file.read(4) != b"PK\x05\x06":
        raise stray
