"""What a document says by place alone: who heads it, who signs it, and the date that stands by itself."""

import re
from collections.abc import Iterator

from agents.fields import FieldType
from agents.skills.described import thesaurus
from agents.skills.described.finding import Found, find
from agents.skills.described.page import Page
from agents.skills.described.wanted import LIKELY, PLAIN, Shape, Wanted
from agents.skills.described.wording import is_label, likeness, senses_of, words_of
from agents.skills.invoices.names import has_legal_form, is_name, key

HEAD_ROWS = 4
LETTER_ROWS = 16

_FAREWELL = re.compile(
    r"(?i)(?:(?:kind|best|warm|many|with) )?(?:regards|wishes|thanks|thank you|cheers|best"
    r"|yours(?: sincerely| faithfully| truly)?|sincerely|all the best)(?: again)?(?:[,.!]? ?$|, (?=\w))"
)
_INTRODUCED = re.compile(r"\b(?:[Mm]y name is|[Tt]his is|I am|I['’]m) ")
_GREETED = re.compile(r"(?:Dear|Hi|Hello) (?!Sir|Madam|Customer|Team|All)")
_PERSONS = thesaurus.SUBJECTS - {"insured"}
_FIRMS = thesaurus.ISSUERS - {"sender", "customer"}

Placed = tuple[Found, float, str]


def unlabelled(wanted: Wanted, page: Page, company: str) -> Iterator[Placed]:
    senses = senses_of(Wanted.core_of(wanted.words))
    is_theirs = all(word.senses & (_PERSONS | {"firm"}) for word in wanted.own)
    if wanted.sort is FieldType.NAME:
        for found, score, context in _names(wanted, page, senses, is_theirs):
            if key(found.value) != key(company):
                yield found, score, context
    elif wanted.sort is Shape.EMAIL and is_theirs and page.mail and page.mail.sender:
        yield Found(page.mail.sender), PLAIN - 0.1, f"From: {page.mail.sender}"
    elif wanted.sort is FieldType.DATE and (not wanted.own or senses <= {"issue", "delivery"}):
        yield from _dates(wanted, page)


def _names(wanted: Wanted, page: Page, senses: frozenset[str], is_theirs: bool) -> Iterator[Placed]:
    heading = _heading(wanted, page)
    if page.mail:
        writer, below = _writer(page)
        firm = next((name for name in (*below, page.mail.sender_name) if has_legal_form(name)), None)
        if senses & _FIRMS and (name := firm or next(iter(below), None)):
            yield Found(name), PLAIN + 0.01 if firm or "firm" in senses else LIKELY, f"From: {name}"
        elif senses & _FIRMS and page.mail.sender_name:
            yield Found(page.mail.sender_name), LIKELY + 0.1, f"From: {page.mail.sender_name}"
        elif firm and "customer" in senses and "order" in senses_of(wanted.topic):
            yield Found(firm), PLAIN + 0.12, f"From: {firm}"
        if is_theirs and writer and not senses & _FIRMS:
            yield Found(writer), PLAIN + 0.08, f"From: {writer}"
        return
    if heading and senses & _FIRMS:
        yield Found(heading), PLAIN + 0.03, f"From: {heading}"
    elif is_theirs and (writer := _writer(page)[0]) and not (heading and has_legal_form(heading)):
        yield Found(writer), PLAIN, f"From: {writer}"
    elif heading and is_theirs:
        is_about_them = "cv" in senses_of(wanted.topic) or (
            "order" in senses_of(wanted.topic) and "customer" in senses
        )
        yield Found(heading), PLAIN + 0.03 if is_about_them else LIKELY - 0.1, heading
    for row in page.rows[:LETTER_ROWS] if is_theirs else ():
        if _GREETED.match(row.text):
            yield from ((each, LIKELY, row.text) for each in find(FieldType.NAME, row.text, page))


def _heading(wanted: Wanted, page: Page) -> str | None:
    """The name at the top of the paper, which may come after a title."""
    names = []
    for number, row in enumerate(page.rows[:HEAD_ROWS]):
        for column, box in enumerate(row.boxes):
            text = re.split(r", (?=\d|Unit)| [-–] ", box.text)[0]
            over = [other for above in page.rows[:number] for other in above.boxes if other.overlap(box) > 0]
            labels = [other.text for other in (*over, *row.boxes[:column][-1:]) if is_label(other.text)]
            if any(not _is_title(wanted, label) for label in labels):
                continue
            if is_name(text) and (has_legal_form(text) or not (is_label(text) or _is_title(wanted, text))):
                names.append(text)
    fuller = (name for name in names if has_legal_form(name) and key(name).startswith(key(names[0])))
    return next(fuller, names[0]) if names else None


def _is_title(wanted: Wanted, text: str) -> bool:
    words = words_of(text)
    return bool(words and (likeness(words[-1], wanted.topic) or words[-1].text in thesaurus.KINDS))


def _writer(page: Page) -> tuple[str, list[str]]:
    """Whoever signs a message, and any names under theirs."""
    sender = page.mail.sender_name if page.mail else ""
    lines = [row.boxes[0].text for row in page.rows]
    signed: list[str] = []
    for at, line in enumerate(lines):
        if farewell := _FAREWELL.match(line):
            signed = [text for text in (line[farewell.end() :], *lines[at + 1 : at + 5]) if text]
    if not signed and page.mail:
        last = max((at for at, row in enumerate(page.rows) if row.gap > 0.5), default=len(lines) - 1)
        signed = [line for line in lines[last:] if len(lines[last].split()) <= 4]
    names = [each.value for line in signed for each in find(FieldType.NAME, line, page)[:1] if not each.start]
    told = [
        each.value
        for sentence in page.sentences[:6]
        for each in find(FieldType.NAME, sentence.text, page)
        if (said := _INTRODUCED.search(sentence.text)) and said.end() == each.start
    ]
    given = [*told, *names[:1]]
    fuller = (name for name in (*given, sender) if " " in name and (not given or given[0].split()[0] in name))
    firms = [name for name in names[1:] if not senses_of(words_of(name)) & {"approver", "role"}]
    return next(fuller, given[0] if given else sender), firms


def _dates(wanted: Wanted, page: Page) -> Iterator[Placed]:
    if page.mail and page.mail.date:
        is_meant = not wanted.own or {word.text for word in wanted.own} <= {"sent", "received"}
        yield (
            Found(page.mail.date.date().isoformat()),
            PLAIN + 0.01 if is_meant else LIKELY - 0.1,
            "The email's date",
        )
    for row in page.rows[:LETTER_ROWS] if not senses_of(wanted.own) - {"issue"} else ():
        for box in row.boxes:
            for found in find(FieldType.DATE, box.text, page):
                if re.fullmatch(r"(?i)(?:\w+day,? )?", box.text[: found.start]) and found.end == len(
                    box.text
                ):
                    yield found, PLAIN + 0.02, box.text
