"""A table's columns and rows, through wrapped cells, totals and page breaks. No model reads a row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from agents.documents.rows import Box, Row
from agents.documents.stacking import PADDING, ends_a_date, joined
from agents.skills.described.page import LABELLED, NEW_BLOCK, Page
from agents.skills.described.wanted import LIKELY, PLAIN, Wanted
from agents.skills.described.wording import is_label, label_words, senses_of

FEWEST_DAYS = 4

SUMS_UP = re.compile(
    r"(?i)(?:(?:sub|grand|net|order|goods|page|week(?:ly)?|daily) ?-?)?totals?\b(?! \w+ \w+ \w)|\w+ total:?$"
    r"|(?:vat|tax)\b(?:[ @(]+(?:at )?\d|:?$)"
    r"|(?:(?:opening|closing|start|end|previous|new) balance|(?:balance )?(?:brought|carried) forward"
    r"|balance [bc]/?f|amount due|balance due|continued)|net$|page \d"
)
_FIGURE = re.compile(
    r"\W{0,3}\d[\d\W]*(?:[Ee][+-]\d+| ?[A-Za-z]{1,9}\.?)?(?: \d{2,4})?|[A-Z][a-z]{2,8},? \d.{0,14}"
)
_NAMED_SUM = re.compile(r"[A-Za-z ]+ \W?[\d,]+\.\d\d")  # under a table, as "Deductions 216.00"
_YEAR = re.compile(r"(?:[A-Za-z]+ )?20\d\d")
_DAY = re.compile(r"(?i)(?:mon|tue|wed|thu|fri|sat|sun)")


@dataclass
class Table:
    headings: list[str]
    cells: list[list[str]] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)  # of the page
    stacked: set[str] = field(default_factory=set)  # cells made of two names, one under the other
    strays: int = 0  # rows in its midst that could not be placed

    @property
    def has_figures(self) -> bool:
        return any(_is_figure(cell) for cells in self.cells for cell in cells)


def find_table(page: Page, wanted: Sequence[Wanted]) -> Table | None:
    """The table whose headings best name the fields that repeat."""
    best: tuple[float, Table | None] = (0, None)
    tried: set[str] = set()
    rows, printed_on = zip(*joined(page.rows), strict=True) if page.rows else ((), ())
    for number, row in enumerate(rows):
        if len(row.boxes) < 2 or row.text in tried or not _could_head(row):
            continue
        heads, first = _headings(rows, number)
        fits = [max(each.fit(head.text) for head in heads) for each in wanted]
        is_week = sum(bool(_DAY.match(head.text)) for head in heads) >= FEWEST_DAYS
        score = sum(fit for fit in fits if fit >= LIKELY) + 0.1 * sum(is_label(head.text) for head in heads)
        if (score > best[0] or is_week) and (
            max(fits) >= PLAIN or is_week or (len(heads) > 2 and score >= 0.2)
        ):
            if is_week and _DAY.match(heads[0].text) and heads[0].left > page.margin + 2 * heads[0].letter:
                heads.insert(0, Box("", page.margin, page.margin + heads[0].letter))
            table = _Body(rows, heads, number, first, page.leading).table
            is_too_narrow = (
                sum(len(rows[at].boxes) > len(heads) + 1 for at in table.rows) > len(table.rows) / 2
            )
            if table.cells and not is_too_narrow and (max(fits) >= LIKELY or table.has_figures):
                tried.add(row.text)
                table.rows = {line for at in table.rows for line in printed_on[at]}
                best = (score + is_week, _turned(table) if is_week else table)
    return best[1]


def columns_on(page: Page) -> dict[str, list[Box]]:
    """Whatever stands under each heading, in rows that have something under all of them."""
    columns: dict[str, list[Box]] = {}
    heads: Sequence[Box] = ()
    for row, _ in joined(page.rows):
        if len(row.boxes) > 1 and _could_head(row):
            heads = row.boxes
        elif len(row.boxes) == len(heads):
            for head, box in zip(heads, row.boxes, strict=True):
                columns.setdefault(head.text, []).append(box)
    return columns


def parted_by_sign(table: Table) -> Table:
    """A statement may have one column for money in and out, with a minus on what went out."""
    for at, heading in enumerate(table.headings):
        is_an_amount = {word.head for word in label_words(heading)} == {"amount"}
        if is_an_amount and any("-" in cells[at] for cells in table.cells):
            parts = ([c[at].replace("-", ""), ""] if "-" in c[at] else ["", c[at]] for c in table.cells)
            cells = [[*cells, *both] for cells, both in zip(table.cells, parts, strict=True)]
            return replace(table, headings=[*table.headings, "Paid out", "Paid in"], cells=cells)
    return table


def _could_head(row: Row) -> bool:
    if sum(bool(_DAY.match(box.text)) for box in row.boxes) >= FEWEST_DAYS:
        return True
    return not any(
        _is_figure(box.text) or re.search(r":\s*\S|\d{3}", box.text) or len(box.text) > 45
        for box in row.boxes
    )


def _is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def _headings(rows: Sequence[Row], number: int) -> tuple[list[Box], int]:
    """The headings, which may take two lines, and the row after them."""
    heads = list(rows[number].boxes)
    under = rows[number + 1] if number + 1 < len(rows) else None
    if not under or under.gap >= NEW_BLOCK or not _could_head(under):
        return heads, number + 1
    if not all(is_label(box.text) or box.text[0] == "(" or box.text.islower() for box in under.boxes):
        return heads, number + 1
    for box in under.boxes:
        over = max(heads, key=box.overlap)
        if over.overlap(box) > 0:
            heads.remove(over)
            box = Box(f"{over.text} {box.text}", min(over.left, box.left), max(over.right, box.right))
        heads.append(box)
    return sorted(heads, key=lambda head: head.left), number + 2


class _Body:
    def __init__(
        self, rows: Sequence[Row], heads: list[Box], heading: int, first: int, leading: float
    ) -> None:
        self.heads = heads
        self.table = Table([head.text for head in heads], rows=set(range(heading, first)))
        self.figures: set[int] = set()  # the columns that have held a figure
        self.counts = any(w.head in ("quantity", "amount") for head in heads for w in label_words(head.text))
        is_open, is_ours, resume = True, True, first
        waiting: list[str] = []  # words that begin the next line
        for number, row in enumerate(rows):
            if number < resume:
                continue
            if _is_same_heading(row, rows[heading]):
                self.heads, resume = _headings(rows, number)
                self.table.rows.update(range(number, resume))
                is_open, is_ours = True, len(self.heads) == len(heads)
                continue
            cells = self._placed(row) if is_ours else []
            if not cells or any(SUMS_UP.match(box.text) for box in row.boxes[:3]):
                is_open = not self.table.cells
            elif is_open and self._ends_a_date(cells):
                self.table.rows.add(number)
                self._continue(cells)
            elif self._is_a_line(row, cells, is_open):
                self._add(
                    number,
                    [f"{more} {cell}".strip() for more, cell in zip(waiting, cells, strict=True)]
                    if waiting
                    else cells,
                )
                is_open, waiting = True, []
            elif is_open and self._runs_on(row, cells):
                following = rows[number + 1] if number + 1 < len(rows) else row
                self.table.rows.add(number)
                is_apart = min(row.gap, following.gap) >= leading + PADDING
                if is_apart and len(row.boxes) == 1 and row.text[0].isupper():
                    continue  # a subheading or a remark, in a row of its own
                if self.table.cells and not self._belongs_below(row, cells, following):
                    self._continue(cells)
                else:
                    waiting = cells
            else:
                is_ours = not (len(row.boxes) > 2 and all(is_label(box.text) for box in row.boxes))
                self.table.strays += (
                    is_open and row.gap < NEW_BLOCK and len(row.boxes) > 1 and ":" not in row.text
                )
                is_open = False
                if not self.table.cells and number > first + 2:
                    return

    def _add(self, number: int, cells: list[str]) -> None:
        self.figures.update(at for at, cell in enumerate(cells) if _is_figure(cell))
        self.table.cells.append(cells)
        self.table.rows.add(number)

    def _continue(self, cells: list[str]) -> None:
        for at, (above, more) in enumerate(zip(self.table.cells[-1], cells, strict=True)):
            self.table.cells[-1][at] = whole = f"{above} {more}".strip()
            if " " in above and " " in more and whole.istitle():
                self.table.stacked.add(whole)

    def _ends_a_date(self, cells: list[str]) -> bool:
        pairs = zip(self.table.cells[-1], cells, strict=True) if self.table.cells else ()
        return any(_YEAR.fullmatch(more) and ends_a_date(above, more) for above, more in pairs)

    def _is_a_line(self, row: Row, cells: list[str], is_open: bool) -> bool:
        filled = {at for at, cell in enumerate(cells) if cell}
        figures = {at for at in filled if _is_figure(cells[at])}
        if len(filled) < 2 or row.boxes[0].text.endswith(":") or (not is_open and ": " in row.boxes[0].text):
            return False
        if row.gap >= NEW_BLOCK and all(_NAMED_SUM.fullmatch(box.text) for box in row.boxes):
            return False
        if not self.table.cells:
            is_wordy = not self.counts and not all(is_label(box.text) for box in row.boxes)
            return bool(figures) or (is_open and is_wordy)
        if is_open and row.gap < 2:
            is_full = (0 in filled or row.is_a_record) and len(filled) > len(cells) / 2
            return bool(figures & self.figures) or (is_full and row.gap < NEW_BLOCK + 1 * (not self.figures))
        # After an interruption, only a row just like the others carries the table on.
        like = [at for at, cell in enumerate(self.table.cells[-1]) if cell]
        return (
            bool(figures)
            and figures <= self.figures
            and len(filled) >= max(len(like) - 1, min(3, len(cells)))
        )

    def _runs_on(self, row: Row, cells: list[str]) -> bool:
        """Whether it is more of a cell's words. A line that spills over other columns is not."""
        filled = [at for at, cell in enumerate(cells) if cell]
        spills = any(sum(head.overlap(box) > 0 for head in self.heads) > 1 for box in row.boxes)
        is_label_line = LABELLED.match(row.text) and filled[0] == 0
        is_words = not self.figures.intersection(filled) and not spills and not is_label_line
        return is_words and row.gap < NEW_BLOCK

    def _belongs_below(self, row: Row, cells: list[str], following: Row) -> bool:
        """Figures may stand level with the middle or the end of a wrapped cell."""
        after = self._placed(following)
        is_awaited = any(
            cell and (not more or more[0].islower()) for cell, more in zip(cells, after, strict=True)
        )
        has_figures = any(_is_figure(cell) for cell in after)
        return has_figures and (row.gap > following.gap + 0.2 or (is_awaited and row.text[0].isupper()))

    def _placed(self, row: Row) -> list[str]:
        """Its words under each heading."""
        if len(row.boxes) == len(self.heads):
            return [box.text for box in row.boxes]
        cells = [""] * len(self.heads)
        at = -1
        for box in row.boxes:
            for part in self._parted(box) if len(row.boxes) > 1 else [box]:
                column = self._column(part)
                is_crowded = column <= at < len(cells) - 1 and _is_figure(part.text) and _is_figure(cells[at])
                at = at + 1 if is_crowded else max(at, column)
                cells[at] = f"{cells[at]} {part.text}".strip()
        return cells

    def _column(self, box: Box) -> int:
        nearest = max(range(len(self.heads)), key=lambda at: self.heads[at].overlap(box))
        begun = [at for at, head in enumerate(self.heads) if head.left <= box.left + 2 * box.letter]
        is_words = not _is_figure(box.text) and self.heads[nearest].overlap(box) <= 0
        return begun[-1] if is_words and begun else nearest

    def _parted(self, box: Box) -> list[Box]:
        """Neighbouring cells that nearly touch come as one box."""
        spaces = [space.start() for space in re.finditer(" ", box.text)]
        cuts = []
        for one, other in pairwise(self.heads):
            if spaces and one.overlap(box) > 0 and other.overlap(box) > box.letter:
                cuts.append(min(spaces, key=lambda at: abs(box.left + at * box.letter - other.left)))
        return [box.part(start, end) for start, end in pairwise([0, *sorted(set(cuts)), len(box.text)])]


def _is_same_heading(row: Row, heading: Row) -> bool:
    return row.text.casefold() == heading.text.casefold()


def _turned(table: Table) -> Table:
    """A week with a column for each day, as a row for each."""
    days = [at for at, heading in enumerate(table.headings) if _DAY.match(heading)]
    names = [cells[0] if days[0] else "Hours" for cells in table.cells]
    lines = [[table.headings[at], *(cells[at] for cells in table.cells)] for at in days]
    is_by_job = not any(senses_of(label_words(name)) & {"hours", "start", "end"} for name in names)
    if is_by_job and all(re.fullmatch(r"\d*(?:\.\d+)?", cell) for line in lines for cell in line[1:]):
        names = ["Hours"]
        lines = [[day, str(sum(Decimal(cell or 0) for cell in cells) or "")] for day, *cells in lines]
    return Table(["Day", *names], [line for line in lines if re.search(r"\d", "".join(line[1:]))], table.rows)
