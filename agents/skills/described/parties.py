"""What a document says by place alone: who heads it, who signs it, and the date that stands by itself."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agents.fields import FieldType
from agents.skills.described import thesaurus
from agents.skills.described.finding import Found, find
from agents.skills.described.page import Page
from agents.skills.described.wanted import LIKELY, PLAIN, Shape, Wanted
from agents.skills.described.wording import is_label, likeness, senses_of, words_of
from agents.skills.invoices.names import has_legal_form, is_address, is_name, is_street, key
from agents.skills.lessons import Place
from agents.skills.pages.words import fold

HEAD_ROWS = 4
LETTER_ROWS = 16
TAUGHT_PLACE = 0.84

ANOTHERS = "may be somebody else, whom the letter is about"

_FAREWELL = re.compile(
    r"(?i)(?:(?:kind|best|warm|many|with) )?(?:regards|wishes|thanks|thank you|cheers|best"
    r"|yours(?: sincerely| faithfully| truly)?|sincerely|all the best)(?: again)?(?:[,.!]? ?$|, (?=\w))"
)
_INTRODUCED = re.compile(r"\b(?:[Mm]y name is|[Tt]his is|I am|I['’]m|I,) ")
_GREETED = re.compile(r"(?:Dear|Hi|Hello) (?!Sir|Madam|Customer|Team|All)")
_BARE_NAME = re.compile(r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]+){0,2}(?:,.*)?")
_ABOUT = re.compile(r"(?i)letter|notice|confirmation|reminder")
_WEEKDAY = re.compile(r"(?i)(?:\w+day,? )?")
_TITLED = re.compile(r"(?i)(?:mrs?|ms|miss|mx) ")
_FOR_ANOTHER = re.compile(
    r"(?i)\b(?:on behalf of|reference for|asked (?:me|us) to|(?:my|our|your) (?:late )?(?:husband|wife"
    r"|partner|son|daughter|child|mother|father|mum|dad|client|employee|apprentice|tenant|patient))\b"
)
_PRINCIPAL_FOLLOWS = re.compile(
    r"(?i)\b(?:on behalf of|(?:writing|acting|reference) for)(?: (?:my|our) (?:late )?\w+,?)? $"
)
_PRINCIPAL_LEADS = re.compile(r" has (?:asked|instructed) (?:me|us) to\b")
_DOER = re.compile(r"(?:er|or|ant|ist)$")
_NO_REPLY = re.compile(r"(?i)no.?reply|notifications?@|forms?@")
_MESSAGES = re.compile(r"(?i)mail|message|enquir|inquir|complain|feedback|question|review|order")

Placed = tuple[Found, float, str]


def unlabelled(wanted: Wanted, page: Page) -> Iterator[Placed]:
    yield from _taught_places(wanted, page)
    is_theirs = all(word.senses & (thesaurus.WRITERS | {"firm"}) for word in wanted.own)
    if wanted.sort is FieldType.NAME:
        if is_issuer(wanted):
            yield from _issuer(wanted, page)
        elif principal := _principal(wanted, page):
            yield principal
        else:
            for found, score, context in _subject(wanted, page):
                is_unclear = "sender" not in wanted.senses and _is_about_another(found.value, page)
                yield replace(found, doubt=ANOTHERS * is_unclear), score, context
    elif wanted.sort in (Shape.EMAIL, Shape.PHONE) and is_theirs:
        yield from _contact(wanted, page)
    elif wanted.sort is FieldType.DATE:
        yield from _dates(wanted, page)


def _taught_places(wanted: Wanted, page: Page) -> Iterator[Placed]:
    """Any label that fits the field well comes before these."""
    places, is_words = wanted.field.also_called, wanted.sort in (FieldType.NAME, FieldType.TEXT)
    placed: list[Placed] = []
    if Place.SENDER in places and is_words:
        placed += _issuer(wanted, page)
    if Place.SIGNER in places and is_words and (writer := _writer(page)[0]):
        placed.append((Found(writer, doubt=ANOTHERS * _is_about_another(writer, page)), 0, f"From: {writer}"))
    if Place.DATELINE in places and wanted.sort is FieldType.DATE:
        placed += _datelines(page)
    return ((found, TAUGHT_PLACE, context) for found, _, context in placed)


def is_a_business(name: str) -> bool:
    return has_legal_form(name) or not thesaurus.TRADES.isdisjoint(fold(name).split()[1:])


def could_be(wanted: Wanted, name: str, page: Page) -> bool:
    """Whether a name with no label is of the right kind: a person's, or a business's."""
    if _is_title(wanted, name) or any(word.text in thesaurus.KINDS for word in words_of(name)):
        return has_legal_form(name)
    is_greeted = any(_GREETED.match(row.text) and name in row.text[:40] for row in page.rows[:LETTER_ROWS])
    if is_greeted and (page.mail or is_issuer(wanted)):
        return False
    if wanted.senses & thesaurus.HUMANS:
        is_a_thing = any(word.senses - thesaurus.HUMANS for word in words_of(name)[1:] if not word.head)
        return not is_a_business(name) and " " in name and not (is_a_thing and name.count(" ") > 1)
    return " " in name or not wanted.senses & thesaurus.SUBJECTS  # one word alone may be a brand or a town


def _principal(wanted: Wanted, page: Page) -> Placed | None:
    """Whom the writer says that they speak for, if the field names the person that it is all about."""
    if not wanted.senses & thesaurus.SUBJECTS or "sender" in wanted.senses:
        return None
    named = [
        (found, PLAIN + 0.06, text)
        for text in (sentence.text for sentence in page.sentences)
        for found in find(FieldType.NAME, text, page)
        if _PRINCIPAL_FOLLOWS.search(text[: found.start]) or _PRINCIPAL_LEADS.match(text[found.end :])
        if not is_a_business(found.value) and could_be(wanted, found.value, page)
    ]
    return named[0] if len(named) == 1 else None


def _is_about_another(name: str, page: Page) -> bool:
    """Whether it is written for, or about, somebody other than the writer or addressee of this name."""
    return any(
        found.value not in name and not is_a_business(found.value)
        for sentence in page.sentences
        if _FOR_ANOTHER.search(sentence.text)
        for found in find(FieldType.NAME, sentence.text, page)
    )


def is_issuer(wanted: Wanted) -> bool:
    return bool(wanted.senses & thesaurus.ISSUERS) or Place.SENDER in wanted.field.also_called


def _issuer(wanted: Wanted, page: Page) -> Iterator[Placed]:
    if not page.mail:
        if heading := _heading(wanted, page):
            yield Found(heading), PLAIN + 0.03, f"From: {heading}"
        return
    writer, below = _writer(page)
    sender = page.mail.sender_name
    firm = next((name for name in (*below, sender) if is_a_business(name)), None)
    is_a_brand = sender in below or (sender and " " not in sender and not (sender == writer and below))
    if name := firm or (sender if is_a_brand else next(iter(below), None)):
        is_sure = firm or is_a_brand or "firm" in wanted.senses
        yield Found(name), PLAIN + 0.01 if is_sure else LIKELY, f"From: {name}"
    elif sender:
        yield Found(sender), LIKELY + 0.1 if sender != writer else LIKELY - 0.1, f"From: {sender}"


def _subject(wanted: Wanted, page: Page) -> Iterator[Placed]:
    """Whoever wrote it, or whoever it is written to, if that is whom the field names."""
    roles = wanted.senses & {*thesaurus.SUBJECTS, "engineer"}
    writer, below = _writer(page)
    if not roles and (wanted.own or wanted.senses & thesaurus.ROLES):
        # A role that code does not know may well be the writer's, if the model thinks so too.
        is_a_doer = not wanted.senses and _DOER.search(wanted.own[-1].text)
        if is_a_doer and " " in writer and not is_a_business(writer):
            yield Found(writer), LIKELY - 0.05, f"From: {writer}"
        return
    heading = None if page.mail else _heading(wanted, page)
    topic = senses_of(wanted.topic)
    if "customer" in roles and "order" in topic:
        senders = (*below, page.mail.sender_name) if page.mail else ()
        if firm := heading or next(filter(is_a_business, senders), None):
            yield Found(firm), PLAIN + 0.12 if page.mail else PLAIN + 0.03, f"From: {firm}"
    elif heading and ("cv" in topic or "sender" in roles):
        yield Found(heading), PLAIN + 0.03, heading
    is_automatic = page.mail and _NO_REPLY.search(page.mail.sender)
    may_write = not roles or roles & {*thesaurus.WRITERS, "engineer"}
    if writer and may_write and not is_automatic and not (heading and is_a_business(heading)):
        yield Found(writer), PLAIN + 0.06 if page.mail else PLAIN, f"From: {writer}"
    elif "engineer" not in roles:
        yield from (each for each in _addressee(page) if could_be(wanted, each[0].value, page))


def _addressee(page: Page) -> Iterator[Placed]:
    """The name after "Re:", over the address, or after "Dear", in full if the page gives it so."""
    texts = [box.text for row in page.rows[:LETTER_ROWS] for box in row.boxes]
    names = [(each, text) for text in texts for each in find(FieldType.NAME, text, page)]
    for found, text in names:
        if re.fullmatch(r"(?i)re:? ", text[: found.start]):
            yield found, PLAIN + 0.04, text
        elif _TITLED.match(text) and found.value == text:
            yield found, PLAIN + 0.01, text
        elif _GREETED.match(text) and not page.mail:
            surname = f" {found.value.split()[-1]}"
            yield next((each for each, _ in names if each.value.endswith(surname)), found), PLAIN, text


def _contact(wanted: Wanted, page: Page) -> Iterator[Placed]:
    """A writer's own phone or email is under their name, and on a CV it is at the top."""
    lines = [row.text for row in page.rows[:HEAD_ROWS]] if "cv" in senses_of(wanted.topic) else _signed(page)
    for line in lines:
        yield from ((found, PLAIN + 0.02, line) for found in find(wanted.sort, line, page))
    if wanted.sort is Shape.EMAIL and page.mail and not _NO_REPLY.search(page.mail.sender):
        yield Found(page.mail.sender), PLAIN - 0.1, f"From: {page.mail.sender}"


def _heading(wanted: Wanted, page: Page) -> str | None:
    """The name at the top of the paper, which may come after a title."""
    names: list[str] = []
    for number, row in enumerate(page.rows[:HEAD_ROWS]):
        for column, box in enumerate(row.boxes):
            text = re.split(r", (?=\d|Unit)| [-–] |: ", box.text)[0]
            over = [other for above in page.rows[:number] for other in above.boxes if other.overlap(box) > 0]
            labels = [other.text for other in (*over, *row.boxes[:column][-1:]) if is_label(other.text)]
            if any(not _is_title(wanted, label) for label in labels) or f"{text}:" in box.text:
                continue
            beside = row.boxes[column - 1].text if number and column else ""
            if beside.isalpha() and not (_is_title(wanted, beside) or has_legal_form(text)):
                continue  # one word beside it is a label, though not a known one
            is_other = is_label(text) or _is_title(wanted, text) or is_street(text)
            is_firm = is_a_business(text) and thesaurus.KINDS.isdisjoint(fold(text).split())
            is_too_low = any(is_address(other.text) for other in over) or find(
                FieldType.MONEY, row.text, page
            )
            if (
                is_name(text)
                and (names or not is_too_low)
                and (has_legal_form(text) or is_firm or not is_other)
            ):
                names.append(text)
    fuller = (name for name in names if has_legal_form(name) and key(name).startswith(key(names[0])))
    return next(fuller, names[0]) if names else None


def _is_title(wanted: Wanted, text: str) -> bool:
    words = words_of(text)
    return bool(words and (likeness(words[-1], wanted.topic) or words[-1].text in thesaurus.KINDS))


def _signed(page: Page) -> list[str]:
    """The lines of a signature."""
    lines = [" | ".join(box.text for box in row.boxes) for row in page.rows]
    signed: list[str] = []
    for at, line in enumerate(lines):
        if farewell := _FAREWELL.match(line):
            signed = [text for text in (line[farewell.end() :], *lines[at + 1 : at + 6]) if text]
    if signed:
        return signed
    # With no farewell, it is the last paragraph that begins with a name and nothing else.
    starts = [at for at, row in enumerate(page.rows) if at and row.gap > 0.5][-3:]
    is_personal = page.mail or re.search(r"\bI\b", page.text)
    named = [at for at in starts if is_personal and _BARE_NAME.fullmatch(page.rows[at].boxes[0].text)]
    return lines[named[-1] :][:6] if named else []


def _writer(page: Page) -> tuple[str, list[str]]:
    """Whoever signs a message, and any names under theirs."""
    sender = page.mail.sender_name if page.mail else ""
    parts = [part for line in _signed(page) for part in re.split(r" \| |, (?!Ltd|Inc)", line)]
    names = [each.value for part in parts for each in find(FieldType.NAME, part, page)[:1] if not each.start]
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
    """The document's own date. A letter about an appointment has one, which is not the appointment's."""
    core = {word.text for word in Wanted.core_of(wanted.words)}
    is_named = bool(core) and (core <= {*thesaurus.KINDS, "email", "received"} or wanted.senses == {"issue"})
    if not is_named and (wanted.own or "event" in core or (core and _ABOUT.search(wanted.reads))):
        return
    # On a booking or a receipt, the date is one that the email gives, if it gives any.
    is_a_message = is_named or _MESSAGES.search(wanted.reads) or not find(FieldType.DATE, page.text, page)
    if page.mail and page.mail.date and is_a_message:
        yield Found(page.mail.date.date().isoformat()), PLAIN + 0.01, "The email's date"
    yield from _datelines(page)


def _datelines(page: Page) -> Iterator[Placed]:
    for at, row in enumerate(page.rows):
        for column, box in enumerate(row.boxes[:2]):
            for found in find(FieldType.DATE, box.text, page):
                before, after = box.text[: found.start], box.text[found.end :]
                is_alone = _WEEKDAY.fullmatch(before) and re.fullmatch(r"[ \d:]*", after)
                is_in_a_letterhead = (
                    at < LETTER_ROWS and len(row.boxes) == 2 and not is_label(row.boxes[0].text)
                )
                stands_apart = len(row.boxes) == 1 or is_in_a_letterhead or (after and not column)
                if (is_alone and stands_apart) or not (at or column or after):
                    yield found, PLAIN + 0.06, box.text
