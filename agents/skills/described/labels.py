"""From a value to the words that stand by it, and from a taught label back to its value."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from agents.documents.rows import Box, Row
from agents.fields import FieldType
from agents.skills.described.finding import Found, find
from agents.skills.described.lists import WORDY
from agents.skills.described.page import NEW_BLOCK, Page, Sentence
from agents.skills.described.pairs import Pairing
from agents.skills.described.stating import stated
from agents.skills.described.tables import columns_on
from agents.skills.described.wanted import VERBATIM, Wanted
from agents.skills.described.wording import SMALL_WORDS, label_words
from agents.skills.lessons import Place
from agents.skills.pages.words import fold

LEAD_LENGTHS = (2, 3, 1, 4, 5)  # in words; one alone may mean anything, and many are seldom repeated
LONGEST_LEAD = 80  # characters
MOST_PLACES = 5
# A taught label in a sentence outweighs the field's own label elsewhere, unless it is a single word.
ONE_WORD, A_PHRASE = 0.97, 1.05

_ENDS_A_CLAUSE = re.compile(r"\S*\d\S*|[,;:!?()]|\.\s")
_BEFORE_A_VALUE = ' :=#(£$€"“-–'


def lead_of(text: str) -> list[str]:
    """The words that it ends with, back to the last stop or figure."""
    return _ENDS_A_CLAUSE.split(text.rstrip(_BEFORE_A_VALUE)[-LONGEST_LEAD:])[-1].split()


def is_telling(label: str) -> bool:
    """Whether it could name something in running text. "On" and "to" could not."""
    return any(word.text not in SMALL_WORDS for word in label_words(label))


def labels_by(wanted: Wanted, value: str, page: Page) -> Iterator[str]:
    """Likeliest first: a label paired with it, the boxes around it, its place, and the words before it."""
    if wanted.field.per_line and (heading := _heading_over(wanted, value, page)) is not None:
        if not heading:
            return
        yield heading
    every = [pair for pair in Pairing(page, lambda text: False, ()).pairs if pair.lines]
    pairs = [pair for pair in every if not pair.is_guess]
    answers = {pair.lines[0] for pair in pairs if not pair.is_two_ways} - {pair.label for pair in every}
    for pair in pairs:
        is_terse = len(pair.lines[0].split()) < len(value.split()) + 5
        if is_terse and _is(wanted, stated(wanted, pair.lines, page), value):
            yield from (pair.label, f"{pair.section} {pair.label}")
    places = [
        (number, box)
        for number, row in enumerate(page.rows)
        for box in row.boxes
        if _is(wanted, _opening(wanted, box, page), value)
    ]
    around = [each for number, box in places[:MOST_PLACES] for each in _around(wanted, number, box, page)]
    around = [(box, row) for box, row in around if wanted.field.per_line or box.text not in answers]
    yield from (box.text for box, row in around if len(row.boxes) > 1)
    if wanted.field.per_line:
        return
    yield from map(str, (Place.SIGNER, Place.SENDER) if wanted.sort in WORDY else ())
    yield from map(str, (Place.DATELINE,) if wanted.sort is FieldType.DATE else ())
    yield from (box.text for box, row in around if len(row.boxes) == 1 and box.text[-1] not in ".,!")
    for sentence in page.sentences:
        for found in _in_running_text(wanted, sentence.text, page):
            words = lead_of(sentence.text[: found.start]) if _is(wanted, found, value) else []
            yield from filter(is_telling, (" ".join(words[-length:]) for length in LEAD_LENGTHS))


def by_taught_labels(
    wanted: Wanted, page: Page, sentences: Sequence[Sentence], skipped: Container[int]
) -> Iterator[tuple[Found, float, str, str]]:
    """Each value that follows one word for word, with its score, its context, and its label if in a box."""
    labels = {fold(label) for label in wanted.labels if wanted.fit(label) > 0}
    for number, row in enumerate(page.rows if labels else ()):
        for box in row.boxes if number not in skipped else ():
            if fold(box.text) in labels and (found := _answer_to(wanted, number, box, page)):
                yield found, VERBATIM, f"{box.text}: {found.value}", box.text.rstrip(":")
    endings = [label for label in labels if is_telling(label)]
    for text in (sentence.text for sentence in sentences if endings):
        for found in _in_running_text(wanted, text, page):
            lead = fold(" ".join(lead_of(text[: found.start])))
            for label in (label for label in endings if f" {lead}".endswith(f" {label}")):
                yield found, A_PHRASE if " " in label else ONE_WORD, text, ""


def _heading_over(wanted: Wanted, value: str, page: Page) -> str | None:
    """Empty if two columns say the same, as when all that was ordered came, and neither is the likelier."""
    columns = {
        heading: [_opening(wanted, box, page) for box in boxes] for heading, boxes in columns_on(page).items()
    }
    holding = (heading for heading, cells in columns.items() if cells and _is(wanted, cells[0], value))
    if not (ranked := sorted(holding, key=wanted.fit, reverse=True)):
        return None
    best, *rest = ranked
    said = {heading: [cell and cell.value for cell in columns[heading]] for heading in ranked}
    has_a_twin = any(said[other] == said[best] and wanted.fit(other) == wanted.fit(best) for other in rest)
    return "" if has_a_twin else best


def _is(wanted: Wanted, found: Found | None, value: str) -> bool:
    return found is not None and wanted.field.essence(found.value) == wanted.field.essence(value)


def _opening(wanted: Wanted, box: Box, page: Page) -> Found | None:
    """The value that a box begins with."""
    found = stated(wanted, [box.text], page)
    return found if found and not re.search(r"[^\W\d]{4}", box.text[: found.start]) else None


def _in_running_text(wanted: Wanted, text: str, page: Page) -> list[Found]:
    """Free text shows where it ends only if it has capitals, as the name of a course has."""
    return find(FieldType.NAME if wanted.sort is FieldType.TEXT else wanted.sort, text, page)


def _around(wanted: Wanted, number: int, box: Box, page: Page) -> Iterator[tuple[Box, Row]]:
    """The box before it and those over it. A column's heading may take two lines."""
    row = page.rows[number]
    if not wanted.field.per_line:
        yield from ((other, row) for other in row.boxes[: row.boxes.index(box)][-1:])
    over = [
        (other, above)
        for above in reversed(page.rows[max(0, number - 1 - wanted.field.per_line) : number])
        for other in above.boxes
        if other.overlap(box) > 0
    ]
    yield from over[:1]
    if len(over) == 2 and over[0][1].gap < NEW_BLOCK:
        yield replace(box, text=f"{over[1][0].text} {over[0][0].text}"), over[0][1]
    if wanted.field.per_line:  # labelled blocks, or a week with a row for each thing
        yield from ((other, row) for other in row.boxes[:1] if other is not box)


def _answer_to(wanted: Wanted, number: int, label: Box, page: Page) -> Found | None:
    """Beside it, or else under it. Words beside a label may be the next label, so those are not taken."""
    boxes = page.rows[number].boxes
    beside = boxes[boxes.index(label) + 1 :][:1]
    is_wordy = not wanted.has_a_shape or wanted.sort is FieldType.NAME
    if beside and not is_wordy and (found := _opening(wanted, beside[0], page)):
        return found
    at, under = next(page.below(number, label), (0, None))
    if not under or (is_wordy and (beside or len(page.rows[at].boxes) > 1 or ":" in under.text)):
        return None
    # In a form of two columns, what is under a blank answers the label to its left.
    has_its_own = any(
        not re.search(r"\d", box.text) for box in page.rows[at].boxes if box.right <= under.left
    )
    is_headed = all(any(head.overlap(box) > 0 for head in boxes) for box in page.rows[at].boxes)
    return _opening(wanted, under, page) if is_headed or not has_its_own else None
