"""Who an order is from, and when."""

import re

from agents.documents.document import Document
from agents.skills.orders.letters import Letter
from agents.skills.pages.words import fold
from agents.skills.skill import Brief
from agents.values.dates import find_dates

TOP_LINES = 25
LONGEST_NAME = 60

_FROM = re.compile(
    r"(?:from|customer|buyer|ordered by|company|(?:bill|invoice) to)(?: name)?(?::\s*(.*))?", re.I
)
_DATED = re.compile(
    r"(?:order |po |issue )?date(?:d| of order)?\b(?! (?:required|needed|due))", re.IGNORECASE
)
_NO_NAME = re.compile(
    r"\b(?:order|date|supplier|vendor|to|hi|hello|dear|item|qty|code)\b|[\d:@]", re.IGNORECASE
)


def customer_of(document: Document, letter: Letter, brief: Brief) -> tuple[str | None, bool]:
    """Their name, and whether it is only a guess."""
    if letter.forwarded_from:
        return letter.forwarded_from[:LONGEST_NAME], True
    signed = letter.signed if _is_name(letter.signed, brief) else ""
    if mail := document.mail:
        name = (mail.sender_name or signed or mail.sender)[:LONGEST_NAME]
        return name or None, not name
    rows = document.lines[:TOP_LINES]
    for at, row in enumerate(rows):
        for place, cell in enumerate(row):
            if label := _FROM.fullmatch(cell.text):
                beside = [other.text for other in row[place + 1 : place + 2]]
                below = [c.text for r in rows[at + 1 : at + 2] for c in r if abs(c.left - cell.left) < 0.02]
                if name := next((n for n in (label[1] or "", *beside, *below) if _is_name(n, brief)), ""):
                    return name, False
    letterhead = next((cell.text for row in rows[:2] for cell in row if _is_name(cell.text, brief)), "")
    return signed or letterhead or None, not signed


def date_of(document: Document, brief: Brief) -> tuple[str | None, bool]:
    """The day that it was sent, or else the date that it gives itself; and whether that is in doubt."""
    if document.mail and (sent := document.mail.date):
        return (sent.astimezone(brief.now.tzinfo) if brief.now else sent).date().isoformat(), False
    for row in document.lines[:TOP_LINES]:
        for place in range(len(row)):
            line = " ".join(other.text for other in row[place : place + 2])
            if (found := find_dates(line)) and (_DATED.match(line) or found[0].text == row[0].text):
                return found[0].value.isoformat(), found[0].swapped is not None
    return None, False


def _is_name(text: str, brief: Brief) -> bool:
    is_ours = bool(brief.company) and fold(brief.company) in fold(text)
    is_short = len(text) <= LONGEST_NAME and len(text.split()) <= 6
    return text[:1].isupper() and is_short and not is_ours and not _NO_NAME.search(text)
