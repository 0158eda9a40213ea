"""The two ways of varying a piece: general changes to its page, or its own skill's."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Protocol

from agents.documents.document import Document
from agents.fields import Field, FieldType
from agents.skills.reading import worked_out
from agents.skills.skill import Brief, Reading, Variation
from exams.cases.case import repeats
from exams.cases.changing import change
from exams.cases.inventing import like
from exams.cases.lines import take_line_out
from exams.cases.removing import noting_losses, remove
from exams.cases.traps import add_aside, with_line
from exams.cases.variant import UnsureError, Variant

MOST_VARIATIONS = 40  # looked at for one case; a skill's stream may never end


class Varier(Protocol):
    """Each raises UnsureError when it cannot be done. `turn` counts the tries at that kind of case."""

    def disguised(self, piece: Variant) -> Variant:
        """With enough changed that no answer can be learnt by heart."""

    def moved(self, base: Variant, turn: int) -> Variant:
        """With one change that the answer must follow."""

    def unmoved(self, base: Variant) -> Variant:
        """With one change that the answer must not follow."""

    def lacking(self, base: Variant, turn: int) -> Variant:
        """With one fact gone."""


@dataclass
class OnThePage:
    pieces: Sequence[Variant]
    dice: Random

    def disguised(self, piece: Variant) -> Variant:
        variant, moved = piece, set()
        for fact in dict.fromkeys((*piece.what_matters, *piece.fields)):
            # Amounts all change at once, and so do dates. A new currency would not suit the addresses.
            group = fact.type if fact.type in (FieldType.MONEY, FieldType.DATE) else fact.name
            is_kept = fact.formula or (fact.type is FieldType.CURRENCY and fact != piece.what_matters[0])
            # A choice has so few values that changing it every time would make it constant again.
            if not (group in moved or is_kept or (fact.options and self.dice.random() < 0.5)):
                with suppress(UnsureError):
                    variant = change(variant, fact, self.dice)
                    moved.add(group)
        return variant if variant.changes else add_aside(piece, self.dice)

    def moved(self, base: Variant, turn: int) -> Variant:
        first = base.what_matters[0]
        answers = {piece.value(slot) for piece in self.pieces for slot in piece.slots(first)}
        if first in base.judgements and len(answers) == 1:
            return self._judged_otherwise(base, first)
        if turn % 2 and any(map(repeats, base.what_matters)):
            return take_line_out(base, self.dice)
        return self._changed(base, [*base.what_matters, *base.fields], moves=True)

    def unmoved(self, base: Variant) -> Variant:
        aside = (fact for fact in base.fields if fact not in base.what_matters)
        with suppress(UnsureError):
            return self._changed(base, sorted(aside, key=lambda f: f.type is FieldType.CURRENCY), moves=False)
        return add_aside(base, self.dice)

    def lacking(self, base: Variant, turn: int) -> Variant:
        # One fact of each type, so that two cases do not both leave out an amount.
        facts = [fact for fact in base.what_matters if not fact.is_prose] or base.fields
        firsts = [next(f for f in facts if f.type is kind) for kind in dict.fromkeys(f.type for f in facts)]
        return remove(base, firsts[turn % len(firsts)], self.dice)

    def _changed(self, base: Variant, facts: Sequence[Field], *, moves: bool) -> Variant:
        for fact in facts:
            with suppress(UnsureError):
                second = change(base, fact, self.dice)
                if (second.marked != base.marked) == moves:
                    return second
        raise UnsureError

    def _judged_otherwise(self, base: Variant, fact: Field) -> Variant:
        """Both pieces have the same answer, so an added line gives another. A person has the last word."""
        slot = self.dice.choice(base.slots(fact))
        new = like(fact, str(base.value(slot)), self.dice)
        where = "" if slot.line is None else f" for {base.line_name(slot.line)}"
        after = with_line(base, f"Update{where}. {fact.label}: {fact.show(new)}", self.dice)
        return replace(after.with_values({slot: new}), proposed=tuple(f.name for f in base.judgements))


@dataclass
class BySkill:
    vary: Callable[[Document, Reading, Brief, Random], Iterator[Variation]]
    brief: Brief
    dice: Random

    def disguised(self, piece: Variant) -> Variant:
        variant = self.moved(piece, 0)
        for _ in range(self.dice.randrange(3)):
            with suppress(UnsureError):
                variant = self._one(variant, lambda other: _is_whole(other) and other.marked != piece.marked)
        return variant

    def moved(self, base: Variant, turn: int) -> Variant:
        """The first choice is a change to what matters most."""
        first = base.what_matters[:1]

        def differs(other: Variant, matters: tuple[Field, ...]) -> bool:
            return replace(other, what_matters=matters).marked != replace(base, what_matters=matters).marked

        with suppress(UnsureError):
            return self._one(base, lambda other: _is_whole(other) and differs(other, first))
        return self._one(base, lambda other: _is_whole(other) and differs(other, base.what_matters))

    def unmoved(self, base: Variant) -> Variant:
        with suppress(UnsureError):
            return self._one(base, lambda other: _is_whole(other) and other.marked == base.marked)
        return add_aside(base, self.dice)

    def lacking(self, base: Variant, turn: int) -> Variant:
        return self._one(base, lambda other: not _is_whole(other) and other.marked != base.marked)

    def _one(self, base: Variant, suits: Callable[[Variant], bool]) -> Variant:
        """Any of the first few that suit, since a skill may always begin with the same sort of change."""
        stream = islice(self.vary(base.document, base.reading, self.brief, self.dice), MOST_VARIATIONS)
        variants = (_as_variant(base, variation) for variation in stream)
        if not (found := list(islice(filter(suits, variants), self.dice.randint(1, 4)))):
            raise UnsureError
        return found[-1]


def _as_variant(base: Variant, variation: Variation) -> Variant:
    reading = worked_out(base.fields, variation.reading)
    after = replace(
        base.with_document(variation.document, variation.change),
        values=reading.values,
        lines=tuple(line.values for line in reading.lines),
        points=reading.points,
        left_out=reading.left_out,
        doubted=tuple(dict.fromkeys(name for row in reading.rows for name in row.unsure)),
    )
    if not variation.removed:
        return after
    lost = noting_losses(base, after).removed
    return replace(after, removed=dict.fromkeys(variation.removed) | lost)


def _is_whole(variant: Variant) -> bool:
    return not (variant.removed or variant.left_out)
