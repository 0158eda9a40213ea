"""Which row holds which line, and which of several like figures is the one that a field means."""

from collections.abc import Sequence
from itertools import chain

from agents.documents.document import Cell
from agents.fields import Field, Values
from exams.cases.case import repeats
from exams.cases.finding import WORD, Sheet

SHORTEST_LABEL = 3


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
