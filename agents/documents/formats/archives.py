"""Zips and mailboxes: files that only hold other files. Nothing is unpacked to disk."""

import re
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from agents.documents import limits, problems
from agents.documents.document import UnreadableError
from agents.documents.formats.contents import Contents, Enclosure
from agents.documents.formats.media_types import MAILBOX_DIVIDER

SYSTEM_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")
ENCRYPTED = 0x1


def read_zip(file: Enclosure) -> Contents:
    with ZipFile(BytesIO(file.data)) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and not SYSTEM_CLUTTER.search(m.filename)]
        if len(members) > limits.MAX_PARTS:
            raise UnreadableError(problems.TOO_MANY_PARTS)
        # ZipFile never returns more than a member's stated size, so a false one gains nothing.
        if sum(member.file_size for member in members) > limits.MAX_EXPANDED_BYTES:
            raise UnreadableError(problems.EXPANDS_TOO_FAR)
        return Contents(enclosures=tuple(_unpacked(archive, member) for member in members))


def _unpacked(archive: ZipFile, member: ZipInfo) -> Enclosure:
    if member.flag_bits & ENCRYPTED:
        return Enclosure(member.filename, b"", problem=problems.LOCKED)
    try:
        with archive.open(member) as packed:
            return Enclosure(member.filename, packed.read(member.file_size + 1))
    except Exception:  # each method of compression has errors of its own
        return Enclosure(member.filename, b"", problem=problems.DAMAGED)


def read_mailbox(file: Enclosure) -> Contents:
    divider = rb"(?m)^(?:\xef\xbb\xbf)?" + MAILBOX_DIVIDER
    messages = re.split(divider, file.data.lstrip(), maxsplit=limits.MAX_PARTS + 1)[1:]
    if len(messages) > limits.MAX_PARTS:
        raise UnreadableError(problems.TOO_MANY_PARTS)
    return Contents(
        enclosures=tuple(
            Enclosure(
                name=f"{file.name}, email {number}" if len(messages) > 1 else file.name,
                data=re.sub(rb"\n>(>*From )", rb"\n\1", message),
            )
            for number, message in enumerate(messages, 1)
        )
    )
