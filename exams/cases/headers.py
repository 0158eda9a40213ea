"""An email's headers as cells above its first page, so that a change to a fact reaches them too."""

from collections.abc import Callable
from datetime import datetime

from agents.documents.document import Cell, Document, Mail
from agents.values.dates import find_dates

_WORDED = ("subject", "sender_name", "sender")


def with_headers(document: Document) -> Document:
    above = _cells(document.mail).values() if document.mail else ()
    return document.model_copy(update={"cells": (*(cell for cell in above if cell.text), *document.cells)})


def retyped(document: Document, text_of: Callable[[Cell], str]) -> Document:
    """A copy with new text in each cell and header."""
    cells = tuple(cell.model_copy(update={"text": text_of(cell)}) for cell in document.cells)
    mail = document.mail and _retyped(document.mail, text_of)
    return document.model_copy(update={"cells": cells, "mail": mail}).rewritten(str)


def _retyped(mail: Mail, text_of: Callable[[Cell], str]) -> Mail:
    texts = {name: cell.text and text_of(cell).strip() for name, cell in _cells(mail).items()}
    days = find_dates(texts.pop("date"))
    sent = datetime.combine(days[0].value, mail.date.timetz()) if days and mail.date else None
    # The names of its attachments would go on telling the old story.
    return mail.model_copy(update={**texts, "date": sent, "attachments": ()})


def _cells(mail: Mail) -> dict[str, Cell]:
    texts = {name: getattr(mail, name) for name in _WORDED} | {
        "date": str(mail.date.date()) if mail.date else ""
    }
    return {
        name: Cell(text=text, page=-1, left=0, right=1, top=row / 10, bottom=row / 10 + 0.05)
        for row, (name, text) in enumerate(texts.items())
    }
