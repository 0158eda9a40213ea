"""Lines that are not in a table: a list, or a run of labelled blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from agents.fields import LONGEST_VALUE, FieldType
from agents.skills.described.finding import Found, find
from agents.skills.described.mentions import mentions
from agents.skills.described.page import BULLET, NEW_BLOCK, Page
from agents.skills.described.pairs import Pair
from agents.skills.described.stating import stated
from agents.skills.described.tables import SUMS_UP
from agents.skills.described.wanted import LIKELY, PLAIN, Shape, Wanted
from agents.skills.described.wording import label_words

UNCLEAR = "is not clearly marked on one of the lines"
LONGEST_ITEM = 16  # words

WORDY = (FieldType.TEXT, FieldType.NAME, FieldType.PASSAGE)
_COUNTED = re.compile(r"(?i)(?:^|\bx ?|\bqty:? ?)$")
_EDGE = r"(?:[\s,;:.@=×|£$€–-]|\(\W*\)|\b(?i:x|of|at|for|on|and|each|ea|qty|please|off|only|but|were|was)\b)+"
_LOOSE_ENDS = re.compile(rf"^{_EDGE}|{_EDGE}$")

Cells = dict[str, Found | None]


@dataclass(frozen=True)
class Listed:
    lines: list[Cells]
    rows: set[int]
    constants: dict[str, str] = field(default_factory=dict)  # columns that say the same on every line
    sums: frozenset[str] = frozenset()  # of each amount that repeats
    labels: dict[str, str] = field(default_factory=dict)  # each field's heading or label, where it has one
    has_spare_columns: bool = False
    texts: Sequence[str] = ()  # the words of each line of a list


def from_blocks(page: Page, wanted: Sequence[Wanted], pairs: Sequence[Pair]) -> Listed | None:
    """The same labels over and over. A line ends when one of them comes round again."""
    lines: list[Cells] = [{}]
    rows, labels = set(), {}
    for pair in pairs:
        best = max(wanted, key=lambda each: each.fit(pair.label))
        if best.fit(pair.label) > PLAIN and not SUMS_UP.match(pair.label):
            if best.field.name in lines[-1]:
                lines.append({})
            lines[-1][best.field.name] = stated(best, pair.lines, page) if pair.lines else None
            rows.add(pair.row)
            labels[best.field.name] = pair.label
    full = [line for line in lines if len(line) > len(wanted) / 2]
    return Listed(full, rows, labels=labels) if len(full) > 1 else None


def from_list(page: Page, wanted: Sequence[Wanted]) -> Listed | None:
    """Bulleted lines, or else short ones that each hold the figures that a line should."""
    figures = [each for each in wanted if each.sort not in WORDY and not each.field.options]
    items = list(_items(page))

    def is_a_line(text: str, enough: int) -> bool:
        return sum(bool(find(each.sort, text, page)) for each in figures) >= enough and not SUMS_UP.match(
            text
        )

    chosen = [(rows, text) for rows, text, is_bullet in items if is_bullet]
    if not any(is_a_line(text, min(1, len(figures))) for _, text in chosen):
        short = [(rows, text) for rows, text, _ in items if _is_an_item(text)]
        alike = {rows[0]: (rows, text) for rows, text in short if figures and is_a_line(text, len(figures))}
        chosen = [
            item
            for at, item in alike.items()
            if at - 1 in alike or at + 1 in alike or re.match(r"\d+ ?x ", item[1])
        ]
    elif figures:
        kept = {rows[0] for rows, text in chosen if is_a_line(text, 1)}
        chosen = [
            (rows, text)
            for rows, text in chosen
            if kept & {rows[0] - 1, rows[0], rows[-1] + 1} and not SUMS_UP.match(text)
        ]
    lines = [line_of(page, wanted, text) for _, text in chosen]
    if not any(line[each.field.name] for line in lines for each in figures or wanted):
        return None
    return Listed(lines, {row for rows, _ in chosen for row in rows}, texts=[text for _, text in chosen])


def _is_an_item(text: str) -> bool:
    """Rather than a line of running text."""
    is_prose = re.search(r"[a-z\d)]\. [A-Z][a-z']|\b(?:I|[Ww]e|was|were)\b", text)
    return text.count(" ") < LONGEST_ITEM and text[-1] not in "?:" and not is_prose


def _items(page: Page) -> Iterator[tuple[list[int], str, bool]]:
    items: list[tuple[list[int], str, bool]] = []
    for number, row in enumerate(page.rows):
        bullet = BULLET.match(row.text)
        is_indented = (
            items and row.boxes[0].left > page.rows[items[-1][0][0]].boxes[0].left + row.boxes[0].letter
        )
        if (
            not bullet
            and items
            and items[-1][2]
            and row.gap < NEW_BLOCK
            and (is_indented or row.text[0].islower())
        ):
            items[-1] = ([*items[-1][0], number], f"{items[-1][1]} {row.text}", True)
        else:
            items.append(([number], row.text[bullet.end() if bullet else 0 :], bool(bullet)))
    return (item for item in items if item[1])


def line_of(page: Page, wanted: Sequence[Wanted], text: str) -> Cells:
    """Each figure goes to the field that the words beside it name, and the words left over describe it."""
    cells: Cells = dict.fromkeys(each.field.name for each in wanted)
    rest = text
    for each, found in tagged(wanted, text):
        cells[each.field.name], rest = found, _without(found, rest)
    wanted = [each for each in wanted if not cells[each.field.name]]
    typed = [each for each in wanted if each.sort not in WORDY]
    for each in sorted(typed, key=lambda each: (each.sort is Shape.REFERENCE, each.sort is FieldType.NUMBER)):
        scored = [(found, score) for found, score in mentions(each, rest, page) if score > 0]
        if each.sort is FieldType.NUMBER:
            scored = [(found, max(score, _as_a_count(found, rest))) for found, score in scored]
        if scored:
            found, score = max(scored, key=lambda pair: pair[1])
            is_clear = score >= LIKELY or (
                len(scored) == 1 and sum(other.sort is each.sort for other in typed) == 1
            )
            cells[each.field.name] = found if is_clear else replace(found, doubt=UNCLEAR)
            rest = _without(found, rest)
    pieces = (_without_label(piece, typed) for piece in re.split(r"\0+[a-z°]*", rest))
    words = [piece for piece in pieces if not _labels_one_of(typed, piece) and len(piece) > 2]
    wordy = [each for each in wanted if each.sort in WORDY]
    names = find(FieldType.NAME, f" {rest}", page)
    if len(wordy) == 1 and wordy[0].sort is FieldType.NAME and len(names) == 1:
        words = [names[0].value]
    elif len(wordy) == 1:
        words = [max(words, key=len)] if words else []
    else:
        words = [part for piece in words for part in re.split(r" [-–] |, |: ", piece)]
    for each, piece in zip(wordy, words, strict=False):
        piece = piece.strip("() ") if piece.count("(") != piece.count(")") else piece
        cells[each.field.name] = Found(piece[:LONGEST_VALUE], doubt=UNCLEAR * (len(wordy) > 1))
    return cells


def _without(found: Found, text: str) -> str:
    return text[: found.start] + "\0" * (found.end - found.start) + text[found.end :]


def tagged(wanted: Sequence[Wanted], text: str) -> list[tuple[Wanted, Found]]:
    """Things that go by their field's own name and a number, as "lot 88" and "room 4B" do."""
    tags = (
        (
            each,
            re.search(
                rf"(?i)\b{re.escape(each.field.label)} (?:no\.? |#)?((?-i:[A-Z]+-?)?\d+[a-z]?)\b(?![.,/-]\d)",
                text,
            ),
        )
        for each in wanted
        if each.sort is FieldType.TEXT
    )
    return [(each, Found(tag[1], *tag.span())) for each, tag in tags if tag]


def _labels_one_of(typed: Sequence[Wanted], text: str) -> bool:
    has_a_head = any(word.head for word in label_words(text))
    return any(each.fit(text) >= LIKELY for each in typed if has_a_head or each.senses)


def _without_label(piece: str, typed: Sequence[Wanted]) -> str:
    """The words before a figure may end with its label, as in "Cat flu, given"."""
    words, _, last = piece.rpartition(", ")
    return _LOOSE_ENDS.sub("", words if _labels_one_of(typed, last) else piece).strip()


def _as_a_count(found: Found, text: str) -> float:
    """A count opens its line, or has an "x" beside it. The 18 of "18mm ply" is no count."""
    if re.match(r"[a-wyz%\"]|x\d| x \d", text[found.end :], re.IGNORECASE) and found.start:
        return 0
    is_counted = _COUNTED.search(text[: found.start]) and not re.search(r"\d ?x ?$", text[: found.start])
    ends_the_line = found.end == len(text) and re.search(r"[-–:,] $", text[: found.start])
    return LIKELY + 0.1 * (found.start == 0) if is_counted or ends_the_line else 0
