"""A table's row takes several lines when a cell wraps. Its other cells may be at the top, middle or foot."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise, zip_longest

from agents.documents.document import Document
from agents.documents.rows import Box, Row, rows_of
from agents.values.dates import find_dates

PADDING = 0.45  # in lines, the least space that sets one row of a table apart from the next
MOST_LINES = 9

_BEGINS_AFRESH = re.compile(r"[A-Z][^:]{0,40}:(?!\d|$)|[-–•*] ")
_NUMBER = re.compile(r"\W{0,3}\d[\d\W]*")
_CARRIES_ON = re.compile(r"(?!please|e\.g|for example|dd\W*mm)[a-z(%#][^@]*|Ltd\.?|Limited|ID|No\.?")

Columns = list[list[Box]]  # each from the top
Arranging = Callable[[Sequence[Row], Columns], list[Row]]


def joined(lines: Sequence[Row]) -> list[tuple[Row, range]]:
    """For a table: each of its rows as one, with the lines that it is printed on."""
    return list(_arranged(lines, range(len(lines)), _as_one, _PARTINGS))


def table_rows(document: Document) -> list[tuple[Row, range]]:
    return joined([row for row, _ in rows_of(document)])


def ends_a_date(above: str, below: str) -> bool:
    """Whether the two lines make a date that neither is by itself."""
    is_partial = re.search(r"\d{4}$", below) and not (find_dates(above) or find_dates(below))
    return bool(is_partial and find_dates(f"{above} {below}"))


def unwrapped(lines: Sequence[Row]) -> list[Row]:
    """For any page: words that only wrapped are joined, and each cell begins level with its neighbours."""
    return [row for row, _ in _arranged(lines, range(len(lines)), _from_the_top, _PARTINGS)]


_PARTINGS: list[Callable[[Row], bool]] = [
    lambda line: line.gap >= PADDING or line.is_a_record,
    lambda line: not line.is_staggered,
]


def _arranged(
    lines: Sequence[Row], among: range, arrange: Arranging, partings: Sequence[Callable[[Row], bool]]
) -> Iterator[tuple[Row, range]]:
    """Lines that do not make one row are parted more finely."""
    if not partings:
        yield from ((lines[at], range(at, at + 1)) for at in among)
        return
    starts = [at for at in among if at == among.start or partings[0](lines[at])]
    for start, stop in pairwise([*starts, among.stop]):
        columns = _columns(lines[start:stop])
        if rows := columns and arrange(lines[start:stop], columns):
            yield from ((row, range(start, stop)) for row in rows)
        else:
            yield from _arranged(lines, range(start, stop), arrange, partings[1:])


def _columns(lines: Sequence[Row]) -> Columns:
    """Boxes that overlap from left to right, if each column could be one cell."""
    if not 1 < len(lines) <= MOST_LINES or any(_BEGINS_AFRESH.match(line.text) for line in lines):
        return []
    columns: list[dict[int, Box]] = []
    placed = ((at, box) for at, line in enumerate(lines) for box in line.boxes)
    for at, box in sorted(placed, key=lambda each: each[1].left):
        if not (columns and any(other.overlap(box) > 0 for other in columns[-1].values())):
            columns.append({})
        if columns[-1].setdefault(at, box) is not box:
            return []
    if _are_level(lines) and all(len(line.boxes) < len(columns) for line in lines):
        return []
    stacks = [[column[at] for at in sorted(column)] for column in columns]
    are_apart = any(_are_apart(above.text, below.text) for each in stacks for above, below in pairwise(each))
    return [] if are_apart else stacks


def _are_apart(above: str, below: str) -> bool:
    """A subheading over its first line, or one whole figure or date over another."""
    if len(above) < len(below) and below[0].isupper() and " " in below:
        return True
    return all((_NUMBER.fullmatch(text) or find_dates(text)) and text[-1] != "-" for text in (above, below))


def _as_one(lines: Sequence[Row], columns: Columns) -> list[Row]:
    *_, second_fullest, _ = sorted(len(line.boxes) for line in lines)
    if len(columns) < 3 or (_are_level(lines) and second_fullest > len(columns) / 2):
        return []
    return [replace(lines[0], boxes=tuple(reduce(_run_on, column) for column in columns))]


def _from_the_top(lines: Sequence[Row], columns: Columns) -> list[Row]:
    """An address keeps its lines. Where all are level, only wrapping shows that they are one row."""
    is_level = _are_level(lines)
    if is_level and lines[0].text[0].islower():  # then the next line's small letters show nothing
        return []
    cells = [
        # A form's label that was left blank could stand under the first.
        _without_wraps(column, is_one_cell=not is_level or (len(columns) > 2 and at > 0))
        for at, column in enumerate(columns)
    ]
    depths = [len(cell) for cell in cells]
    if len(cells) < 2 or (max if is_level else min)(depths) > 1:
        return []
    first, *rest = (tuple(filter(None, boxes)) for boxes in zip_longest(*cells))
    return [replace(lines[0], boxes=first), *(Row(boxes, 0, is_staggered=True) for boxes in rest)]


def _without_wraps(column: list[Box], *, is_one_cell: bool) -> list[Box]:
    kept = column[:1]
    for box in column[1:]:
        above, below = kept[-1].text, box.text
        is_wrapped = _CARRIES_ON.fullmatch(below) or ends_a_date(above, below)
        is_two_words = is_one_cell and re.fullmatch(r"[^\W\d][^\s\d]* [^\s\d]+", f"{above} {below}")
        if is_wrapped or is_two_words or re.search(r"\w-$", above):
            kept[-1] = _run_on(kept[-1], box)
        else:
            kept.append(box)
    return kept


def _are_level(lines: Sequence[Row]) -> bool:
    return not any(line.is_staggered for line in lines)


def _run_on(above: Box, below: Box) -> Box:
    space = "" if re.search(r"\w[-/]$", above.text) else " "
    return Box(above.text + space + below.text, min(above.left, below.left), max(above.right, below.right))
