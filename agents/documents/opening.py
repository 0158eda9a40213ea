"""Opens a file into the documents that it holds."""

import logging
import re
import time
from dataclasses import replace

from agents.documents import limits, problems
from agents.documents.document import Document, Mail, Part, UnreadableError
from agents.documents.formats import images, media_types, reading
from agents.documents.formats.contents import Contents, Enclosure
from agents.documents.formats.text import visible
from agents.documents.isolation import workers

__all__ = ["Part", "open_file"]

logger = logging.getLogger(__name__)

ARCHIVES = (media_types.ZIP, media_types.MAILBOX)
REFUSALS = {media_types.HEIC: problems.HEIC, media_types.WINMAIL: problems.WINMAIL}
LONGEST_NAME = 200


def open_file(name: str, data: bytes) -> list[Part]:
    """At least one part. An email gives its body, then its attachments at every depth.

    Bad input never raises: the part says what its problem is, and the others are still read.
    """
    return _Opening().parts(Enclosure(name, data), carrier=None, depth=0)


class _Opening:
    """One file being opened, and what is left of the allowance that all its contents share.

    Each enclosure is a call of its own to a worker, so one that kills the worker loses only itself.
    """

    def __init__(self) -> None:
        self.files_left = limits.MAX_PARTS
        self.bytes_left = limits.MAX_EXPANDED_BYTES
        self.deadline = time.monotonic() + 60 * limits.MAX_MINUTES

    def parts(self, file: Enclosure, carrier: Mail | None, depth: int) -> list[Part]:
        media_type = media_types.media_type_of(file.data)
        may_be_decoration = carrier is not None and media_type in media_types.IMAGES
        try:
            self._admit(file, media_type, depth)
            if may_be_decoration and workers.run(images.is_decoration, file):
                return []
            contents = self._read(file, media_type)
        except UnreadableError as error:
            logger.debug("A file of type %s could not be read", media_type, exc_info=True)
            contents = Contents(problem=str(error))
        if may_be_decoration and file.embedded and contents.problem == problems.NO_TEXT:
            return []

        media_type = contents.media_type or media_type
        inner = [
            part
            for enclosure in contents.enclosures
            for part in self.parts(enclosure, contents.mail or carrier, depth + 1)
        ]
        if media_type in ARCHIVES and not contents.problem:
            return inner
        mail = contents.mail and _with_forwarded_attachments(contents.mail, inner)
        document = Document(
            name=_plain_name(file.name),
            media_type=media_type,
            cells=contents.cells,
            problem=contents.problem,
            e_invoice=contents.e_invoice,
            scanned=bool(contents.pages_to_scan),
            mail=mail,
            tables=contents.tables,
            width=contents.width,
        )
        return [
            Part(document=document, data=file.data, carrier=carrier),
            *(p.model_copy(update={"carrier": mail}) if p.carrier is contents.mail else p for p in inner),
        ]

    def _admit(self, file: Enclosure, media_type: str, depth: int) -> None:
        size, is_archive = len(file.data), media_type in ARCHIVES
        _refuse_if(bool(file.problem), file.problem)
        _refuse_if(not size, problems.EMPTY)
        _refuse_if(is_archive and size > limits.MAX_UPLOAD_BYTES, problems.UPLOAD_TOO_LARGE)
        _refuse_if(not is_archive and size > limits.MAX_FILE_BYTES, problems.FILE_TOO_LARGE)
        _refuse_if(media_type not in reading.READERS, REFUSALS.get(media_type, problems.UNKNOWN_TYPE))
        _refuse_if(depth > limits.MAX_NESTING, problems.TOO_DEEP)
        _refuse_if(time.monotonic() > self.deadline, problems.OUT_OF_TIME)

    def _read(self, file: Enclosure, media_type: str) -> Contents:
        contents = workers.run(reading.READERS[media_type], file)
        self._make_room_for(contents.enclosures)
        if contents.pages_to_scan:
            contents = _with_scans(contents, file, media_type)
        if not (contents.cells or contents.mail or contents.enclosures or contents.e_invoice):
            raise UnreadableError(problems.NO_TEXT if media_type in reading.PAGED else problems.EMPTY)
        return contents

    def _make_room_for(self, enclosures: tuple[Enclosure, ...]) -> None:
        size = sum(len(enclosure.data) for enclosure in enclosures)
        _refuse_if(len(enclosures) > self.files_left, problems.TOO_MANY_PARTS)
        _refuse_if(size > self.bytes_left, problems.EXPANDS_TOO_FAR)
        self.files_left -= len(enclosures)
        self.bytes_left -= size


def _refuse_if(condition: bool, problem: str) -> None:
    if condition:
        raise UnreadableError(problem)


def _with_scans(contents: Contents, file: Enclosure, media_type: str) -> Contents:
    _refuse_if(len(contents.pages_to_scan) > limits.MAX_SCANNED_PAGES, problems.TOO_MANY_SCANS)
    cells = list(contents.cells)
    for page in contents.pages_to_scan:
        cells += workers.run(reading.scan_page, file.data, media_type, page)
    return replace(contents, cells=tuple(cells))


def _with_forwarded_attachments(mail: Mail, inner: list[Part]) -> Mail:
    forwarded = [part.document.mail for part in inner if part.document.mail and part.carrier is mail]
    names = [*mail.attachments, *(name for email in forwarded for name in email.attachments)]
    return mail.model_copy(update={"attachments": tuple(map(_plain_name, names))})


def _plain_name(name: str) -> str:
    """A sender chooses the name, so it is left with no folders and nothing unprintable."""
    return re.split(r"[/\\]", visible(name))[-1].strip()[-LONGEST_NAME:] or "Unnamed file"
