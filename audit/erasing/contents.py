"""Looking inside stored files, for all that their documents' text leaves out."""

import html
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from hashlib import sha256
from typing import cast

from agents.documents.document import UnreadableError
from agents.documents.formats import media_types
from agents.documents.formats.text import decode
from agents.documents.opening import open_file
from agents.models import Item
from audit.erasing.sought import Sought
from audit.erasing.things import ERASED
from audit.erasing.web import Web
from office import files
from office.models import StoredFile


def search_files(web: Web, sought: Sought) -> int:
    """Marks those that hold the person, and links each to what it came in. Counts the unreadable."""
    was_opened = {
        digest
        for column in ("file__sha256", "origin__sha256")
        for digest in Item.objects.filter(work__is_errand=False).values_list(column, flat=True).iterator()
    }
    troubled = Item.objects.exclude(problem__in=("", ERASED)).exclude(file=None)
    unreadable = set(troubled.values_list("file__sha256", flat=True))
    for digest, thing in web.things.items():
        if StoredFile._meta.label not in thing.parts:
            continue
        try:
            data = files.read(StoredFile(sha256=digest))
        except FileNotFoundError:
            continue
        thing.holds = thing.holds or _holds(data, sought)
        # A scan is slow to read again, and its text is in the database. An archive's emails have headers.
        if digest in was_opened and media_types.media_type_of(data) not in (
            media_types.ZIP,
            media_types.MAILBOX,
        ):
            continue
        for part in open_file(thing.title, data):
            inner = sha256(part.data).hexdigest()
            web.link(inner, digest)
            if sought.is_in(part.document.model_dump(mode="json")) or (
                inner != digest and _holds(part.data, sought)
            ):
                thing.holds = True
            elif part.document.problem:
                unreadable.add(inner)
    return len(unreadable)


def _holds(data: bytes, sought: Sought) -> bool:
    return bool(sought.terms) and any(map(sought.is_in, _texts(data)))


def _texts(data: bytes) -> Iterator[str]:
    """The bytes as they are, which finds a PDF's author too. For an email, every header and version of it."""
    kind = media_types.media_type_of(data)
    if kind == media_types.OUTLOOK:
        yield data.decode("utf-16-le", errors="ignore")
    yield data.decode(errors="ignore")
    if kind == media_types.EMAIL:
        with suppress(RecursionError):
            for part in message_from_bytes(data.lstrip()).walk():
                for _, header in part.raw_items():
                    if "=?" in header:
                        with suppress(ValueError):
                            yield str(policy.default.header_fetch_parse("Subject", header[:8_000]))
                if part.get_content_maintype() == "text":
                    with suppress(UnreadableError):
                        body = cast(bytes, part.get_payload(decode=True))
                        yield html.unescape(decode(body, part.get_content_charset("")))
