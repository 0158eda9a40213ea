"""Taking a line out of a document, and keeping its printed sums true when a line changes."""

from dataclasses import replace
from decimal import Decimal
from itertools import permutations
from random import Random

from agents.documents.document import Cell, Document
from agents.fields import Field, FieldType
from agents.jobs.formulas import FIGURES
from agents.values import amounts, numbers
from exams.cases.case import repeats
from exams.cases.finding import amounts_in
from exams.cases.locating import TOTAL, is_labelled
from exams.cases.variant import Slot, UnsureError, Variant


def take_line_out(variant: Variant, dice: Random) -> Variant:
    """Only a line that has a row to itself, and that the row states wholly."""
    read = [fact for fact in variant.fields if repeats(fact) and not (fact.formula or fact.options)]
    whole = [
        number
        for number, (line, row) in enumerate(zip(variant.lines, variant.rows, strict=True))
        if variant.rows.count(row) == 1
        and all(variant.sheet.states(f, value, row) for f in read if (value := line[f.name]))
    ]
    if len(variant.lines) < 2 or not whole or variant.grid:
        raise UnsureError
    number = dice.choice(whole)
    row, change = variant.rows[number], f"The line for “{variant.line_name(number)}” was taken out."
    without = replace(variant, lines=variant.lines[:number] + variant.lines[number + 1 :])
    after = without.edited(lambda cell: [(0, len(cell.text), "")] if cell in row else [], {}, change)
    return with_sums_kept(variant, replace(after, document=_closed_up(after, row)))


def with_sums_kept(before: Variant, after: Variant) -> Variant:
    """A reader that checks the arithmetic should find no fault that the exam itself put there."""
    figures = [fact for fact in before.fields if fact.per_line and fact.type in FIGURES]
    if len(before.lines) == len(after.lines):
        for slot in (slot for fact in figures if not fact.formula for slot in before.given(fact)):
            if slot.line is not None and slot.fact.type is FieldType.NUMBER:
                after = _repriced(after, slot.line, str(before.value(slot)), str(after.value(slot)))
    for fact in figures:
        if len(before.lines) > 1 and (old := _sum(before, fact)) != (new := _sum(after, fact)):
            after = _retotalled(after, fact, old, new)
    return after


def is_a_total(variant: Variant, slot: Slot) -> bool:
    """Whether a figure of the whole document is what its lines add up to."""
    parts = (fact for fact in variant.fields if fact.per_line and fact.type is slot.fact.type)
    is_whole = slot.line is None and len(variant.lines) > 1
    return is_whole and any(_sum(variant, fact) == variant.value(slot) for fact in parts)


def _repriced(variant: Variant, line: int, old: str, new: str) -> Variant:
    """Where a row shows its quantity times a price, the product follows the quantity."""
    found = [(cell, a) for cell in variant.rows[line] for a in amounts_in(cell.text, variant.sheet.mark)]
    pairs = (
        pair for pair in permutations(found[:8], 2) if pair[0][1].value * Decimal(old) == pair[1][1].value
    )
    if old == new or not (pair := next(pairs, None)):
        return variant
    (_, price), (at, product) = pair
    cost = price.value * Decimal(new)
    money = (Slot(fact, line) for fact in variant.fields if fact.per_line and fact.type is FieldType.MONEY)
    same = [slot for slot in money if variant.value(slot) == amounts.canonical(product.value)]
    if same and price.value == product.value:
        raise UnsureError  # the field may be the price of one, or the cost of all
    return variant.edited(
        lambda cell: [(product.start, product.end, amounts.respell(product, cost))] if cell == at else [],
        dict.fromkeys(same, amounts.canonical(cost)),
    )


def _retotalled(variant: Variant, fact: Field, old: str, new: str) -> Variant:
    rows = (row for row in variant.sheet.rows if row not in variant.rows)
    cells = {cell for row in rows if any(TOTAL.search(cell.text) for cell in row) for cell in row}
    spans = {cell: found for cell in cells if (found := variant.sheet.spans(fact, old, cell.text))}
    # Two columns may add up to the same.
    spans = {c: spans[c] for c in spans if is_labelled(variant.sheet, c, fact, variant.fields)} or spans
    if not spans:
        return variant

    def spelt(cell: Cell, start: int) -> str:
        found = (a for a in amounts_in(cell.text, variant.sheet.mark) if a.start == start)
        return next((amounts.respell(amount, Decimal(new)) for amount in found), new)

    totals = [slot for slot, value in variant.alike(fact).items() if slot.line is None and value == old]
    return variant.edited(
        lambda cell: ((start, end, spelt(cell, start)) for start, end in spans.get(cell, ())),
        dict.fromkeys(totals, new),
    )


def _sum(variant: Variant, fact: Field) -> str:
    total = sum((Decimal(line[fact.name] or 0) for line in variant.lines), Decimal(0))
    return amounts.canonical(total) if fact.type is FieldType.MONEY else numbers.canonical(total)


def _closed_up(variant: Variant, gone: list[Cell]) -> Document:
    """A gap would look like the end of the table."""
    first = gone[0]
    below = {
        cell for cell in variant.document.cells if cell.page == first.page and cell.middle > first.middle
    }
    up = min((cell.top for cell in below), default=first.top) - first.top
    cells = tuple(
        cell.model_copy(update={"top": cell.top - up, "bottom": cell.bottom - up}) if cell in below else cell
        for cell in variant.document.cells
    )
    return variant.document.model_copy(update={"cells": cells})
