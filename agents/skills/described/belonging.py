"""Whether a document is of the kind that the job reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agents.skills.described import thesaurus
from agents.skills.described.options import TICK_BOX
from agents.skills.described.page import Page, is_wrapped
from agents.skills.described.question import Asker
from agents.skills.described.settling import EXCERPT
from agents.skills.described.wanted import Wanted
from agents.skills.described.wording import Words, clash, label_words, likeness, words_of

TITLE_ROWS = 6
LONGEST_TITLE = 5  # words
COVERING_NOTE = 600  # characters

_MAILSHOT = re.compile(
    r"(?i)\bunsubscribe\b|view (?:this email )?in (?:your )?browser|manage (?:your )?preferences"
)
_AWAY = re.compile(
    r"(?i)^(?:automatic reply|auto(?:matic)?[- ]?re(?:ply|sponse)|out of (?:the )?office|undeliverable)"
)
_MESSAGES = re.compile(
    r"(?i)mail|message|enquir|inquir|complain|request|letter|feedback|question|review|booking|order"
)
_NO_HEADING = re.compile(rf"[:?]|, [a-z]|[a-z]{{3}}\.$|{TICK_BOX.pattern}")
_ANY_KIND = frozenset(
    {"form", "sheet", "note", "record", "report", "list", "card", "schedule", "notice", "advice"}
    | {"certificate", "log", "confirmation", "notification", "letter", "checklist"}
)


@dataclass(frozen=True)
class Stranger:
    reason: str
    is_sure: bool


@dataclass(frozen=True)
class Signs:
    """Each is a share of the job's fields."""

    found: float  # the page's own words settle them
    possible: float  # it has some value of the right sort


def stranger(page: Page, wanted: Sequence[Wanted], signs: Signs, asker: Asker) -> Stranger | None:
    """Why it is not the job's work, if it is not."""
    topic, reads, found = wanted[0].topic, wanted[0].reads, signs.found
    unlike = f"It does not look like one of the {reads or 'documents'} that this job reads."
    if _MAILSHOT.search(page.text) and found < 0.6 and not re.search(r"(?i)\b(?:me|I)\b", page.text):
        return Stranger("It is a newsletter or an advertisement.", is_sure=found < 0.5)
    if page.mail:
        if _AWAY.match(page.subject):
            return Stranger("It is an automatic reply.", is_sure=True)
        if not reads or _MESSAGES.search(reads):
            return None
        if page.mail.attachments and found < 0.75 and len(page.text) < COVERING_NOTE:
            return Stranger(
                "It is a covering email. What is attached is read separately.", is_sure=found < 0.5
            )
    titles = [words for text in _title_texts(page) if 0 < len(words := label_words(text)) <= LONGEST_TITLE]
    titles = [title for title in titles if not any(word.head for word in title)]
    if topic and any(_names(topic, title) for title in titles):
        return None
    others = [title for title in titles if title[-1].text in thesaurus.KINDS and _is_other(topic, title)]
    if others and topic:
        return Stranger(unlike, is_sure=found < 0.25)
    is_mentioned = topic and _names(topic, words_of(page.text[: 4 * EXCERPT]))
    if found >= 0.5 or (found and (is_mentioned or not topic)):
        return None
    is_ours = reads and asker.agrees(page.text[:EXCERPT], f"Is this text one of the {reads}")
    return (
        None
        if is_ours and (signs.possible == 1 or (is_mentioned and signs.possible >= 0.5))
        else Stranger(unlike, is_sure=False)
    )


def _title_texts(page: Page) -> list[str]:
    boxes = (box.text for row in page.rows[:TITLE_ROWS] for box in row.boxes[:1] + row.boxes[1:][-1:])
    headings = (text for text in (page.subject, *boxes) if not (_NO_HEADING.search(text) or is_wrapped(text)))
    return [re.split(r" (?:No\b|#|\S*\d)| [-–] ", text)[0] for text in headings]


def _names(topic: Words, title: Words) -> bool:
    telling = [
        word for word in topic if word.stem not in {each.stem for each in words_of(" ".join(_ANY_KIND))}
    ]
    return any(likeness(word, title) for word in telling or topic) and not clash(topic, title)


def _is_other(topic: Words, title: Words) -> bool:
    """A title such as "Record" could be anything. "Invoice" and "Credit note" could not."""
    return title[-1].text not in _ANY_KIND or clash(topic, title) or title[0].text in ("credit", "remittance")
