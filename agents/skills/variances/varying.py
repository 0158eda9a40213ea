"""Changes a file of figures for an exam. Each answer follows from the change, never from reading it again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import cycle, islice
from random import Random

from agents.documents.document import Cell, Document
from agents.fields import Values
from agents.skills.skill import Brief, Line, Reading, Variation
from agents.skills.variances.books import RESULT, TOTAL
from agents.skills.variances.commentary import points_for
from agents.skills.variances.fields import COST, amount, line_of
from agents.tables.figures import values_of
from agents.tables.headings import mentions, plain
from agents.values.currencies import find_currencies

ROUNDS = 12
SIDES = ("actual", "budget")


def vary(document: Document, reading: Reading, brief: Brief, dice: Random) -> Iterator[Variation]:
    bare = _without_totals(document)
    signs = find_currencies(" ".join(reading.points))
    sign = signs[0].text if signs else ""

    def changed(at: int, side: str, cell: Cell, text: str, value: Decimal | None, change: str) -> Variation:
        old = reading.lines[at].values
        figures = {name: amount(old, name) for name in SIDES} | {side: value}
        values = line_of(old["line"] or "", old["kind"] or COST, figures["budget"], figures["actual"])
        removed = (side,) if value is None else ()
        lines = list(reading.lines)
        lines[at] = Line(values=values, unsure=(side, "verdict") if removed else lines[at].unsure)
        cells = (each.model_copy(update={"text": text}) if each is cell else each for each in bare.cells)
        points = points_for([line.values for line in lines], sign)
        return Variation(
            bare.model_copy(update={"cells": tuple(cells)}).rewritten(str),
            reading.model_copy(update={"lines": tuple(lines), "points": points}),
            change,
            removed,
        )

    rows = bare.lines
    found = [
        (at, side, cells)
        for at, line in dice.sample(list(enumerate(reading.lines)), min(ROUNDS, len(reading.lines)))
        for side in SIDES
        if (cells := _cells_behind(line.values, side, rows))
    ]
    for at, side, cells in islice(cycle(found), 2 * ROUNDS):
        values, cell = reading.lines[at].values, dice.choice(cells)
        old, figure = _value(cell), amount(values, side) or Decimal(0)
        new = (old * dice.choice([*range(60, 90), *range(115, 150)]) / 100).quantize(Decimal(1)) + Decimal(
            "0.50"
        )
        direction = figure / sum(map(_value, cells))  # minus one where costs are written with a minus
        text = f"{new:f}".replace(".", ",") if list(values_of(cell.text)) == [","] else f"{new:f}"
        said = f"For “{values['line']}”, {cell.text}"
        yield changed(at, side, cell, text, figure + direction * (new - old), f"{said} became {text}.")
        row = next(row for row in rows if cell in row)
        is_paired = sum(bool(values_of(each.text)) for each in row) > 1
        if len(cells) == 1 and is_paired and all(values[name] for name in SIDES):
            yield changed(at, side, cell, "", None, f"{said} was taken out.")
        yield _with_a_note(bare, reading, dice)


def _with_a_note(document: Document, reading: Reading, dice: Random) -> Variation:
    note = f"Printed by {dice.choice(('Asha', 'Ben', 'Carys', 'Dan'))}, copy {dice.randint(2, 99)}"
    return Variation(document.with_line(note), reading, f"This line was added: “{note}”")


def _without_totals(document: Document) -> Document:
    """They would no longer add up. The words stay, since "Total income" says what is above it."""
    totals = (row for row in document.lines if TOTAL.search(row[0].text) or RESULT.fullmatch(row[0].text))
    stale = {id(cell) for row in totals for cell in row if values_of(cell.text)}
    return document.model_copy(update={"cells": tuple(c for c in document.cells if id(c) not in stale)})


def _value(cell: Cell) -> Decimal:
    return next(iter(values_of(cell.text).values()), Decimal(0))


def _cells_behind(line: Values, side: str, rows: Sequence[Sequence[Cell]]) -> list[Cell]:
    """The cells in this line's rows that add up to its figure, if just one column or kind of column does."""
    headings: dict[float, str] = defaultdict(str)
    columns: dict[float, list[Cell]] = defaultdict(list)
    for row in rows:
        is_own = any(plain(cell.text) == plain(line["line"] or "") for cell in row)
        for cell in row:
            if is_own and _value(cell):
                columns[cell.left].append(cell)
            elif not columns and len(row) > 1 and not values_of(cell.text):
                headings[cell.left] += f" {cell.text}"
    other = SIDES[1 - SIDES.index(side)]
    usable = [
        left for left in columns if not mentions(headings[left], other, "variance", "difference", "ytd")
    ]
    if side == "budget":  # a figure that does not say is an actual one
        usable = [left for left in usable if mentions(headings[left], side)]
    months = [cell for left in usable if not mentions(headings[left], "total") for cell in columns[left]]
    figure = abs(amount(line, side) or Decimal(0))
    fitting = [
        cells for cells in (columns[left] for left in usable) if abs(sum(map(_value, cells))) == figure
    ]
    if figure and abs(sum(map(_value, months))) == figure:
        return months
    return fitting[0] if figure and len(fitting) == 1 else []
