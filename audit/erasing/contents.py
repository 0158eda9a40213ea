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
from audit.erasing.things import ERASED, Thing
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
        _search_bytes(thing, data, sought)
        # A scan is slow to read again, and its text is in the database. An archive's emails have headers.
        if digest in was_opened and media_types.media_type_of(data) not in (
            media_types.ZIP,
            media_types.MAILBOX,
        ):
            continue
        for part in open_file(thing.title, data):
            inner = sha256(part.data).hexdigest()
            web.link(inner, digest)
            thing.mark(sought.quoted_from([part.document.model_dump(mode="json")]))
            if inner != digest:
                _search_bytes(thing, part.data, sought)
            if part.document.problem:
                unreadable.add(inner)
    return len(unreadable)


def _search_bytes(thing: Thing, data: bytes, sought: Sought) -> None:
    """The bare bytes give a PDF's author, or a web page's hidden parts."""
    if thing.holds or not sought.terms:
        return
    kind = media_types.media_type_of(data)
    encodings = ("utf-8", "utf-16-le") if kind == media_types.OUTLOOK else ("utf-8",)
    if kind == media_types.EMAIL:
        thing.mark(sought.quoted_from(_words_of_email(data)))
    elif any(sought.unmistakable.is_in(data.decode(each, errors="ignore")) for each in encodings):
        thing.holds = True
        thing.notes.append("They are named inside the file, though it may not show when you open it.")


def _words_of_email(data: bytes) -> Iterator[str]:
    """Every header and every version of its body. Its document has only the sender and the richest."""
    with suppress(RecursionError):
        for part in message_from_bytes(data.lstrip()).walk():
            for name, header in part.raw_items():
                with suppress(ValueError):  # an encoded word that decodes to something other than text
                    is_plain = header.isascii() and "=?" not in header
                    words = (
                        header if is_plain else policy.default.header_fetch_parse("Subject", header[:8_000])
                    )
                    yield f"{name}: {words}"
            if part.get_content_maintype() in ("text", "multipart") and not part.is_multipart():
                with suppress(UnreadableError):
                    body = cast(bytes, part.get_payload(decode=True))
                    yield html.unescape(decode(body, part.get_content_charset("")))
