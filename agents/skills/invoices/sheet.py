"""A document as a grid to look around in: what is beside, above and below each run of words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median

from django.utils.functional import cached_property

from agents.documents.document import Cell, Document
from agents.skills.invoices.labels import Label, label
from agents.skills.invoices.lexicon import Word
from agents.skills.pages.asides import SPEAKER, TO_A_MACHINE
from agents.skills.pages.words import fold
from agents.values.currencies import SIGN
from agents.values.dates import find_dates

END_CELLS = 2500  # of a longer document, only this many cells from each end are read
MOST_COLUMNS = 30
LONGEST_CELL = 600
SEPARATOR = re.compile(r"\s[-–—/]\s|\s?[|·•●▪]\s?")

# Text that speaks to a machine is dropped whole. This is a second line of defence: other wordings are
# prose, and prose is never a label.
_RUNS_ON = re.compile(r"(?:[:,]|\b(?:the|as|is|to|and|of|that))$")


@dataclass(frozen=True, eq=False)
class Box:
    cell: Cell
    row: int
    column: int

    @property
    def text(self) -> str:
        return self.cell.text[:LONGEST_CELL]

    @cached_property
    def label(self) -> Label:
        return label(self.text)

    @property
    def is_sentence(self) -> bool:
        return self.label.is_prose and len(self.label.words) > 6

    @property
    def is_phrase(self) -> bool:
        """Whether it is safe to quote to a model: neither a sentence nor an order."""
        return not self.is_sentence and not self.label.has(Word.TELLING, Word.VERB)

    @cached_property
    def is_heading(self) -> bool:
        """Whether it is a label and nothing else, and so waits for a value elsewhere."""
        return bool(self.label) and not re.search(r"\d(?![\d.,]*\s?%)|:\s*\w", re.sub(SIGN, "", self.text))

    @property
    def is_value(self) -> bool:
        """Whether it is a code, a figure or a date, and nothing else."""
        return bool(re.fullmatch(r"\S*\d\S*|\d\d?\w* \w+,? \d+|\w+ \d\d?, \d+", self.text))

    def overlap(self, other: "Box") -> float:
        return min(self.cell.right, other.cell.right) - max(self.cell.left, other.cell.left)


@dataclass(frozen=True)
class Naming:
    """A label that may belong to a value."""

    label: Label
    box: Box
    trust: float  # from 0 to 1

    @property
    def words(self) -> str:
        return " ".join(self.label.words)


class Sheet:
    def __init__(self, document: Document) -> None:
        if len(cells := document.cells) > 2 * END_CELLS:
            document = document.model_copy(update={"cells": cells[:END_CELLS] + cells[-END_CELLS:]})
        lines = (document.rewritten(_mended) if document.scanned else document).lines
        self.mail, self.scanned = document.mail, document.scanned
        self.rows = [
            [Box(cell, row, column) for column, cell in enumerate(line[:MOST_COLUMNS])]
            for row, line in enumerate(_for_people(lines))
        ]
        self.boxes = [box for row in self.rows for box in row]
        self.text = "\n".join("  ".join(box.text for box in row) for row in self.rows)
        self.folded = fold(self.text)
        self.type_size = median(box.cell.height for box in self.boxes) if self.boxes else 0

    def is_large(self, box: Box) -> bool:
        return box.cell.height > 1.25 * self.type_size

    def before(self, box: Box) -> list[Box]:
        """The boxes to its left, nearest first."""
        level = self.rows[box.row][: box.column][::-1]
        edge = level[0].cell.right if level else -1
        for row in self.rows[max(0, box.row - 1) : box.row + 2]:
            stray = row[-1]  # a label that a skewed scan, or larger type, put a little off its value's line
            if (
                stray.row != box.row
                and edge < stray.cell.right <= box.cell.left
                and stray.cell.page == box.cell.page
                and abs(stray.cell.middle - box.cell.middle) < 0.75 * max(stray.cell.height, box.cell.height)
                and stray.is_heading
                and stray.label.clarity
            ):
                return [stray, *level]
        return level

    def after(self, box: Box) -> list[Box]:
        return self.rows[box.row][box.column + 1 :]

    def above(self, box: Box) -> Iterator[Box]:
        """The boxes stacked over it, nearest first, up to a wide gap."""
        return self._stack(box, range(box.row - 1, -1, -1))

    def below(self, box: Box) -> Iterator[Box]:
        return self._stack(box, range(box.row + 1, len(self.rows)))

    def namings(self, box: Box, start: int) -> Iterator[Naming]:
        """What may name the value at `start`, likeliest first: words before it, to its left, or over it."""
        before = box.text[:start]
        if label(before).words not in ((), ("#",)):
            named = leading(before)
            yield Naming(named, box, 0 if box.is_sentence and named.strange else named.clarity)
            return
        left = next((other for other in self.before(box) if other.text != ":"), None)
        over = next((other for other in islice(self.above(box), 1) if other.is_heading), None)
        if (
            left
            and left.is_heading
            and not re.search(r"\d", before)
            and not (over and self._is_in_grid(left, over))
        ):
            begun = [other.text for other in islice(self.above(left), 1) if left.text.startswith("/")]
            named = label(" ".join([*begun, left.text]))  # it may have begun on the line above
            yield Naming(named, left, named.clarity * (0.7 if self.is_answered_below(left) else 1))
        if over:
            yield Naming(over.label, over, over.label.clarity * (0.7 if self.is_answered_beside(over) else 1))
        if "#" in before:
            yield Naming(label("#"), box, 1)

    def heads_items(self, head: Box) -> bool:
        """Whether this is a column heading in the table of goods, whose headings may take two lines."""
        near = [box for row in self.rows[max(0, head.row - 1) : head.row + 2] if len(row) > 2 for box in row]
        return any(
            box.is_heading
            and box.label.has(Word.DESCRIPTION, Word.EACH)
            and not box.label.has(Word.TOTAL)
            and abs(box.cell.middle - head.cell.middle) < 1.3 * self.type_size
            for box in [*self.rows[head.row], *near]
        )

    def _is_in_grid(self, words: Box, next_head: Box) -> bool:
        """Whether these words are themselves the value under a heading, as "Paid" is under "Status"."""
        is_label = words.label.has(Word.DATE, Word.NUMBER, Word.DUE, Word.REFERENCE) or ":" in words.text
        return not is_label and any(
            over.is_heading and over is not next_head for over in islice(self.above(words), 1)
        )

    def is_answered_below(self, heading: Box) -> bool:
        under = next(self.below(heading), None)
        return bool(under and under.row == heading.row + 1 and under.is_value)

    def is_answered_beside(self, heading: Box) -> bool:
        return any(box.is_value for box in self.after(heading)[:1])

    def _stack(self, box: Box, rows: range) -> Iterator[Box]:
        last, reach = box, 3.0
        for row in rows:
            nearest = max(self.rows[row], key=box.overlap)
            gap = abs(nearest.cell.middle - last.cell.middle)
            if nearest.cell.page != box.cell.page or gap > (reach + 1) * max(
                self.type_size, last.cell.height
            ):
                return
            if nearest.is_sentence and len(self.rows[row]) == 1:
                reach += 1.5
            elif box.overlap(nearest) > 0:
                yield nearest
                last, reach = nearest, 3.0


def leading(text: str) -> Label:
    """The label at the end of some text that may begin with other labels and their values."""
    text = re.sub(r"\(\d+\)", "", text)
    for found in reversed(find_dates(text)):
        text = f"{text[: found.start]}0{text[found.end :]}"
    pieces = [label(piece) for piece in re.split(rf"{SEPARATOR.pattern}|[^\s:]*\d\S*", text)]
    if prose := [piece for piece in pieces if piece.is_prose and len(piece.words) > 5]:
        return prose[0]
    if pieces[-1] or len(pieces) == 1:
        return pieces[-1]
    return pieces[-2] if re.search(r"\s[-–—]\s*$", text) else Label()


def _for_people(lines: list[list[Cell]]) -> Iterator[list[Cell]]:
    runs_on = False
    for line in lines:
        dropped = [
            cell
            for cell in line
            if (runs_on and len(line) == 1)
            or SPEAKER.match(cell.text)
            or TO_A_MACHINE.search(fold(cell.text[:LONGEST_CELL]))
        ]
        runs_on = bool(dropped and _RUNS_ON.search(dropped[-1].text))
        if kept := [cell for cell in line if cell not in dropped]:
            yield kept


def _mended(scanned: str) -> str:
    """Close the gap that a scan leaves beside a decimal mark, and open those that it loses."""
    closed = re.sub(r"(?<=\d)(?: ([.,]) ?|([.,]) )(?=\d\d$)", r"\1\2", scanned)
    closed = re.sub(
        r"(?<=[a-zß]{3})(?=GmbH|Ltd|Limited|[A-Z]{2,}-?\d)|(?<=[A-Z]{4})(?=LTD|LIMITED)", " ", closed
    )
    return re.sub(
        r"(?i)(?<=n[or]\.)(?=\w)|(?<=[a-z]{3})(?=\d+[.,]\d\d$)|(?<=\d[/.-]20\d\d)(?=\d\d?:\d\d)", " ", closed
    )
