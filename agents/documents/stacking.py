"""A table's row takes several lines when a cell wraps. Its other cells may be at the top, middle or foot."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from agents.documents.rows import Box, Row
from agents.values.dates import find_dates

PADDING = 0.45  # in lines, the least space that sets one row of a table apart from the next
MOST_LINES = 9

_BEGINS_AFRESH = re.compile(r"[A-Z][^:]{0,40}:(?!\d)|[-–•*] ")
_NUMBER = re.compile(r"\W{0,3}\d[\d\W]*")


def joined(lines: Sequence[Row]) -> list[tuple[Row, range]]:
    """Each row, and the lines that it is printed on."""
    return list(_joined(lines, range(len(lines)), [_is_set_apart, lambda line: not line.is_staggered]))


def _joined(
    lines: Sequence[Row], among: range, partings: Sequence[Callable[[Row], bool]]
) -> Iterator[tuple[Row, range]]:
    """Lines that will not join as one are parted more finely."""
    if not partings:
        yield from ((lines[at], range(at, at + 1)) for at in among)
        return
    starts = [at for at in among if at == among.start or partings[0](lines[at])]
    for start, stop in pairwise([*starts, among.stop]):
        if row := _as_one(lines[start:stop]):
            yield row, range(start, stop)
        else:
            yield from _joined(lines, range(start, stop), partings[1:])


def _is_set_apart(line: Row) -> bool:
    return line.gap >= PADDING or line.is_a_record


def _as_one(lines: Sequence[Row]) -> Row | None:
    if not 1 < len(lines) <= MOST_LINES or any(_BEGINS_AFRESH.match(line.text) for line in lines):
        return None
    columns = _columns(lines)
    *others, _ = sorted(len(line.boxes) for line in lines)
    is_level = not any(line.is_staggered for line in lines)
    if (
        len(columns) < 3
        or (is_level and others[-1] > len(columns) / 2)
        or not all(map(_is_one_cell, columns))
    ):
        return None
    cells = (
        reduce(_run_on, (box for _, box in sorted(column, key=lambda each: each[0]))) for column in columns
    )
    return replace(lines[0], boxes=tuple(cells))


def _columns(lines: Sequence[Row]) -> list[list[tuple[int, Box]]]:
    """Boxes that overlap from left to right, each with its line."""
    columns: list[list[tuple[int, Box]]] = []
    placed = ((at, box) for at, line in enumerate(lines) for box in line.boxes)
    for at, box in sorted(placed, key=lambda each: each[1].left):
        if not (columns and any(other.overlap(box) > 0 for _, other in columns[-1])):
            columns.append([])
        columns[-1].append((at, box))
    return columns


def _is_one_cell(column: Sequence[tuple[int, Box]]) -> bool:
    """Not with two boxes on one line, a subheading, or one whole figure or date over another."""
    texts = [box.text for _, box in sorted(column, key=lambda each: each[0])]
    is_whole = [bool(_NUMBER.fullmatch(text) or find_dates(text)) and text[-1] != "-" for text in texts]
    is_headed = any(
        len(above) < len(below) and below[0].isupper() and " " in below for above, below in pairwise(texts)
    )
    return len(dict(column)) == len(column) and not (is_headed or any(map(all, pairwise(is_whole))))


def _run_on(above: Box, below: Box) -> Box:
    space = "" if re.search(r"\w[-/]$", above.text) else " "
    return Box(above.text + space + below.text, min(above.left, below.left), max(above.right, below.right))
