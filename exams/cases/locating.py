"""Which row holds which line, and which of several like figures is the one that a field means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, takewhile

from agents.documents.document import Cell
from agents.fields import Field, FieldType, Values
from exams.cases.case import repeats
from exams.cases.finding import WORD, Sheet

SHORTEST_LABEL = 3
FEWEST_COLUMNS = 3
TOTAL = re.compile(r"total|\bsum\b|\bnet\b", re.IGNORECASE)


@dataclass(frozen=True)
class Grid:
    """A table with a column for each line, as a week has for each day."""

    naming: Field  # whose values head the columns
    rows: list[list[Cell]]  # under the headings
    columns: list[list[Cell]]  # each line's, with its heading
    totals: list[Cell]  # in the column that adds up each row


def grid_of(sheet: Sheet, fields: Sequence[Field], lines: Sequence[Values]) -> Grid | None:
    namings = (f for f in fields if repeats(f) and f.type in (FieldType.TEXT, FieldType.DATE))
    for naming in namings if len(lines) > 1 else ():
        for number, heads in enumerate(sheet.rows):
            if len(heads) < max(FEWEST_COLUMNS, len(lines)):
                continue
            names = (line[naming.name] for line in lines)
            own = [next((h for h in heads if n and sheet.states(naming, n, [h])), None) for n in names]
            if None not in own and len(set(own)) == len(lines):
                rows = list(takewhile(lambda row: len(row) > 1, sheet.rows[number + 1 :]))
                columns = [[head, *_under(head, heads, rows)] for head in own if head]
                totals = [c for h in heads if TOTAL.search(h.text) for c in _under(h, heads, rows)]
                return Grid(naming, rows, columns, totals)
    return None


def _under(head: Cell, heads: Sequence[Cell], rows: Sequence[Sequence[Cell]]) -> list[Cell]:
    """A row's first cell names it, and may have no heading."""

    def nearest(cell: Cell) -> Cell:
        return min(heads, key=lambda other: abs(other.left + other.right - cell.left - cell.right))

    named = (row[not row[0].text[0].isdigit() :] for row in rows)
    return [cell for row in named for cell in row if nearest(cell) == head]


def rows_of(sheet: Sheet, fields: Sequence[Field], lines: Sequence[Values]) -> list[list[Cell]]:
    """For each line, the row that states most of it. One that no row states half of gets no cells."""
    taken: list[int | None] = []
    for line in lines:
        given = [(f, value) for f in fields if repeats(f) and not f.formula and (value := line[f.name])]
        # Lines mostly come in order, so the search starts below the last one and soon ends.
        start = (taken[-1] or 0) + 1 if taken else 0
        best, most = None, 0
        for number in chain(range(start, len(sheet.rows)), range(min(start, len(sheet.rows)))):
            stated = sum(sheet.states(field, value, sheet.rows[number]) for field, value in given)
            if stated > most:
                best, most = number, stated
            if most == len(given):
                break
        taken.append(best if 2 * most >= len(given) else None)
    return [[] if number is None else sheet.rows[number] for number in taken]


def is_labelled(sheet: Sheet, cell: Cell, fact: Field, fields: Sequence[Field]) -> bool:
    """Whether a word of this field's own label stands in the cell, just before it, or over its column."""
    rivals = (other for other in fields if other != fact and other.type is fact.type)
    words = _label_words(fact).difference(*map(_label_words, rivals))
    number = next(number for number, row in enumerate(sheet.rows) if cell in row)
    row = sheet.rows[number]
    above = sheet.rows[0 if fact.per_line else max(0, number - 1) : number]
    near = [cell, *(c for other in above for c in other if c.left < cell.right and cell.left < c.right)]
    if not fact.per_line:
        near += row[: row.index(cell)][-1:]
    return any(words.intersection(WORD.findall(other.text.casefold())) for other in near)


def _label_words(field: Field) -> set[str]:
    words = WORD.findall(" ".join([field.label, *field.also_called]).casefold())
    return {word for word in words if len(word) >= SHORTEST_LABEL} - {"the", "and", "for", "was"}
