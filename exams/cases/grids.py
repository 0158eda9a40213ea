"""Changing a figure in a grid whose lines run across the page, such as a timesheet of jobs by days."""

from decimal import Decimal

from agents.documents.document import Cell
from agents.values import numbers
from exams.cases.finding import figure_in
from exams.cases.locating import TOTAL, Grid
from exams.cases.variant import Slot, UnsureError, Variant


def add_to(variant: Variant, grid: Grid, slot: Slot, more: int, change: str) -> Variant:
    """A line's figure may be the sum of its column. One part grows, and so does every total that holds it."""
    value, column = Decimal(str(variant.value(slot))), grid.columns[slot.line or 0][1:]
    totals = {cell for row in grid.rows if TOTAL.search(row[0].text) for cell in row}
    parts = [cell for cell in column if cell not in totals and figure_in(cell) is not None]
    if sum(filter(None, map(figure_in, parts))) != value:
        parts = [cell for cell in parts if figure_in(cell) == value]
        if len(parts) != 1 or any(cell in totals for cell in column):
            raise UnsureError
    if not parts:
        raise UnsureError
    row = next(row for row in grid.rows if parts[-1] in row)
    summed = [cell for cell in (*column, *grid.totals) if cell in totals or cell in row]
    grown = {cell: figure for cell in summed if (figure := figure_in(cell)) is not None}
    whole = sum(Decimal(line[slot.fact.name] or 0) for line in variant.lines)
    stated = [s for s, each in variant.alike(slot.fact).items() if s.line is None and Decimal(each) == whole]
    for other in stated:  # the document's own total may stand apart from the grid
        grown |= {cell: Decimal(whole) for cell, _, _ in variant.mentions(other)}

    def splices(cell: Cell) -> list[tuple[int, int, str]]:
        old = numbers.canonical(grown[cell]) if cell in grown else ""
        spans = variant.sheet.spans(slot.fact, old, cell.text) if old else []
        return [(*span, numbers.canonical(grown[cell] + more)) for span in spans]

    new = dict.fromkeys(stated, numbers.canonical(Decimal(whole + more)))
    return variant.edited(splices, new | {slot: numbers.canonical(value + more)}, change)
