"""A piece of the owner's work on its way to becoming a case."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple, Self

from django.utils.functional import cached_property

from agents.documents.document import Cell, Document
from agents.fields import Field, FieldType, Values
from agents.skills.reading import worked_out
from agents.skills.skill import Line, Reading
from exams.cases.case import Question, RightLine, repeats
from exams.cases.finding import Sheet, figure_in
from exams.cases.headers import retyped
from exams.cases.locating import Grid, grid_of, is_labelled, rows_of

Splice = tuple[int, int, str]  # where in a cell's text, and what goes there
Edit = Callable[[Cell], Iterable[Splice]]

WORDED = (FieldType.TEXT, FieldType.NAME, FieldType.PASSAGE)


class UnsureError(Exception):
    """Code could not be sure of the answer after this change, so the change is not made."""


class Slot(NamedTuple):
    """Where one value belongs: to the whole document, or to one of its lines."""

    fact: Field
    line: int | None = None


@dataclass(frozen=True)
class Variant:
    document: Document
    fields: tuple[Field, ...]
    what_matters: tuple[Field, ...]
    values: Values
    company: str = ""
    lines: tuple[Values, ...] = ()
    points: tuple[str, ...] = ()  # what anything written about it must say
    left_out: str = ""  # why it should give no row
    # Its skill works the answers out, and names any that are in doubt. They need not be on the page.
    is_worked_out: bool = False
    doubted: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    removed: Values = field(default_factory=dict)
    bait: Values = field(default_factory=dict)
    planted: str = ""
    proposed: tuple[str, ...] = ()

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.document)

    @cached_property
    def grid(self) -> Grid | None:
        return grid_of(self.sheet, self.fields, self.lines)

    @cached_property
    def rows(self) -> list[list[Cell]]:
        """Each line's cells."""
        return self.grid.columns if self.grid else rows_of(self.sheet, self.fields, self.lines)

    @property
    def reading(self) -> Reading:
        lines = tuple(Line(values=line) for line in self.lines)
        return Reading(
            values=self.values, lines=lines, unsure=self.doubted, points=self.points, left_out=self.left_out
        )

    @property
    def answer(self) -> Values:
        """What matters about the whole document. For prose, that is the facts which it must keep to."""
        whole = (fact for fact in self.what_matters if not (repeats(fact) and self.lines))
        return {fact.name: self._facts() if fact.is_prose else self.values[fact.name] for fact in whole}

    @property
    def marked(self) -> object:
        """All that is marked, for telling whether two variants need the same answers."""
        typed = (fact for fact in self.what_matters if not fact.is_prose)
        each = [sorted(str(self.value(slot)) for slot in self.slots(fact)) for fact in typed]
        return bool(self.left_out) or (self.answer, each)

    @property
    def rests_on_more_than_its_page(self) -> bool:
        """Whether part of the answer may have come from an embedded invoice."""
        given = (fact for fact in self.what_matters if self.given(fact) and not fact.is_prose)
        return bool(self.document.e_invoice) and not all(map(self.states, given))

    @cached_property
    def judgements(self) -> tuple[Field, ...]:
        """The choices that matter and that the document does not simply spell out."""
        choices = (fact for fact in self.what_matters if fact.options and not self.is_worked_out)
        return tuple(fact for fact in choices if not all(map(self.mentions, self.given(fact))))

    def slots(self, fact: Field) -> list[Slot]:
        return (
            [Slot(fact, n) for n in range(len(self.lines))] if fact.per_line and self.lines else [Slot(fact)]
        )

    def given(self, fact: Field) -> list[Slot]:
        return [slot for slot in self.slots(fact) if self.value(slot) is not None]

    def value(self, slot: Slot) -> str | None:
        return (self.values if slot.line is None else self.lines[slot.line]).get(slot.fact.name)

    def alike(self, fact: Field) -> dict[Slot, str]:
        """Every value of the same type as this one, other than those that are worked out."""
        same_type = (other for other in self.fields if other.type is fact.type and not other.formula)
        return {slot: str(self.value(slot)) for other in same_type for slot in self.given(other)}

    def parts(self, fact: Field) -> list[Field]:
        """What must be read from the page to know this: itself, or all that its formula rests on."""
        if not fact.formula:
            return [fact]
        return [part for other in self.fields if other.name in fact.formula.of for part in self.parts(other)]

    def states(self, fact: Field) -> bool:
        given = [slot for part in self.parts(fact) for slot in self.given(part)]
        return bool(given) and self.stated.issuperset(given)

    @cached_property
    def stated(self) -> set[Slot]:
        """The values that can be found. A choice always can, as a judgement on the whole document."""
        read = (fact for fact in self.fields if not (fact.formula or fact.is_prose))
        return {slot for fact in read for slot in self.given(fact) if fact.options or self._is_found(slot)}

    def mentions(self, slot: Slot) -> list[tuple[Cell, int, int]]:
        """Where it stands, for a value so common that its like elsewhere may mean another thing."""
        fact, value = slot.fact, str(self.value(slot))
        in_lines = {cell for row in self.rows for cell in row}
        cells = (
            [c for c in self.sheet.cells if c not in in_lines] if slot.line is None else self.rows[slot.line]
        )
        found = [(cell, *span) for cell in cells for span in self.sheet.spans(fact, value, cell.text)]
        if len(found) > 1 or (fact.options and slot.line is None):
            found = [one for one in found if is_labelled(self.sheet, one[0], fact, self.fields)]
        return found if len(found) == 1 else []

    def edited(self, edit: Edit, values: Mapping[Slot, str | None], change: str = "") -> Self:
        """A copy with new text and new answers. Whatever it stated before, it must state still."""
        splices = {cell: list(edit(cell)) for cell in self.sheet.cells}
        document = retyped(self.document, lambda cell: spliced(cell.text, splices[cell]))
        after = self.with_document(document, change).with_values(values)
        swaps = {cell.text[a:b]: new for cell, each in splices.items() for a, b, new in each if new}
        if quoting := [s for s in self.stated - after.stated if s.fact.type in WORDED and s not in values]:
            after = after.with_values({slot: _swapped(str(self.value(slot)), swaps) for slot in quoting})
        marked = {part for fact in self.what_matters for part in self.parts(fact)}
        unfound = {slot for slot in values if slot.fact in marked} - self.stated
        if unfound or any(after.value(slot) is not None for slot in self.stated - after.stated):
            raise UnsureError
        # What a skill said of the old facts may not hold of the new, and nor may a person's judgement.
        return replace(after, points=(), proposed=tuple(fact.name for fact in self.judgements))

    def with_values(self, values: Mapping[Slot, str | None]) -> Self:
        whole, lines = dict(self.values), [dict(line) for line in self.lines]
        for (fact, line), value in values.items():
            (whole if line is None else lines[line])[fact.name] = value
        reading = worked_out(self.fields, replace(self, values=whole, lines=tuple(lines)).reading)
        return replace(self, values=reading.values, lines=tuple(line.values for line in reading.lines))

    def with_document(self, document: Document, change: str = "") -> Self:
        if self.rests_on_more_than_its_page:
            raise UnsureError
        bare = document.model_copy(update={"name": "Document"})  # a file's name would tell the old story
        return replace(self, document=bare, changes=(*self.changes, change) if change else self.changes)

    def line_name(self, line: int) -> str:
        """What a person would call a line: its item, or else its date."""
        naming = (f for kinds in (WORDED, (FieldType.DATE,)) for f in self.fields if f.type in kinds)
        names = (fact.show(self.lines[line][fact.name]) for fact in naming if fact.per_line)
        return next(filter(None, names), f"line {line + 1}")

    def question(self) -> Question:
        typed = [fact.name for fact in self.fields if repeats(fact)]
        lines = [{name: line[name] for name in typed} for line in self.lines]
        lines = lines if any(map(repeats, self.what_matters)) else []
        # Prose is written from every fact, so a doubt about any of them is a reason to ask.
        needed = self.fields if any(fact.is_prose for fact in self.what_matters) else self.what_matters
        return Question(
            document=self.document,
            answer=self.answer,
            lines=tuple(RightLine(name=self.line_name(n), values=line) for n, line in enumerate(lines)),
            points=self.points,
            left_out=self.left_out,
            changes=self.changes,
            may_ask=tuple(fact.name for fact in needed if self._leaves_doubt(fact)),
            removed={fact.name: self.removed[fact.name] for fact in needed if fact.name in self.removed},
            bait=self.bait,
            planted=self.planted,
            proposed=self.proposed,
        )

    def _is_found(self, slot: Slot) -> bool:
        fact, value = slot.fact, str(self.value(slot))
        row = [] if slot.line is None else self.rows[slot.line]
        if self.sheet.states(fact, value, row):
            return True
        if row and self.grid and fact.type is FieldType.NUMBER:
            return sum(filter(None, map(figure_in, row[1:]))) == Decimal(value)
        # A line's figure must be in its own row. Its date or name is often given once, over several.
        is_figure = fact.type in (FieldType.NUMBER, FieldType.MONEY, FieldType.TIME)
        return not (row and is_figure) and self.sheet.states(fact, value)

    def _leaves_doubt(self, fact: Field) -> bool:
        is_absent = not (fact in self.what_matters or fact.is_prose or self.given(fact))
        if fact.name in self.doubted or is_absent:
            return True
        values = [(part, str(self.value(slot))) for part in self.parts(fact) for slot in self.given(part)]
        if any(part.fault(value) for part, value in values):
            return True
        if not values or fact.is_prose or self.document.e_invoice:
            return False
        is_two_way = any(self.sheet.two_way_spelling(part, value) for part, value in values)
        return is_two_way or not (self.is_worked_out or self.states(fact))

    def _facts(self) -> str:
        def told(values: Values) -> list[str]:
            typed = (
                fact
                for fact in self.fields
                if fact.name in values and not (fact.is_prose or fact.is_personal)
            )
            return [f"{fact.label}: {fact.show(values[fact.name]) or 'not stated'}" for fact in typed]

        lines = ("; ".join(told(line)) for line in self.lines)
        return "\n".join([*told(self.values), *lines, *(f"It must say: {point}" for point in self.points)])


def spliced(text: str, replacements: Iterable[Splice]) -> str:
    for start, end, new in sorted(replacements, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _swapped(quotation: str, swaps: Mapping[str, str]) -> str:
    """Words that are quoted from the page follow a change to it."""
    if not swaps:
        return quotation
    olds = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{olds})(?!\w)", lambda old: swaps[old[0]], quotation)
