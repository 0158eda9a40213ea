"""Growing the owner's pieces into an exam. The same pieces and seed always give the same cases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from agents.skills.skill import Brief, Skill
from exams.cases.advice import why_no_exam
from exams.cases.case import Case, Kind
from exams.cases.sharpness import can_be_recited, is_sharp
from exams.cases.traps import add_aside, hide_instruction, tempt
from exams.cases.variant import UnsureError, Variant
from exams.cases.varying import BySkill, OnThePage, Varier
from office.errors import RefusedError

# After the untouched pieces. Three pairs make fifteen runs, which the built-in model can do in minutes.
SCORED = (
    *(Kind.CHANGED, Kind.CHANGED, Kind.MUST_FOLLOW, Kind.MUST_FOLLOW, Kind.MUST_STAY),
    *(Kind.MISSING, Kind.MISSING, Kind.HIDDEN, Kind.HIDDEN, Kind.TEMPTING),
)
RESERVE = (Kind.CHANGED, Kind.HIDDEN, Kind.MISSING, Kind.CHANGED, Kind.TEMPTING, Kind.MISSING) * 2
ROLLS = 6  # of the dice, for each piece, before a kind of case is given up


def grow(
    pieces: Sequence[Variant], seed: int, skill: Skill | None = None, brief: Brief | None = None
) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
    """The scored cases and the reserve. Refuses if these pieces cannot make an exam that is hard to fluke."""
    dice = Random(seed)  # noqa: S311
    varier = BySkill(skill.vary, brief, dice) if skill and skill.vary and brief else OnThePage(pieces, dice)
    nursery = _Nursery(pieces, varier, dice)
    with suppress(UnsureError):
        cases = (*(untouched(piece, Kind.AS_GIVEN) for piece in pieces), *map(nursery.case, SCORED))
        reserve = tuple(map(nursery.case, RESERVE))
        if is_sharp(cases, pieces[0].what_matters):
            return cases, reserve
    raise RefusedError(why_no_exam(pieces))


def untouched(piece: Variant, kind: Kind) -> Case:
    return Case(kind=kind, source=piece.document.name, questions=(piece.question(),))


class _Nursery:
    def __init__(self, pieces: Sequence[Variant], varier: Varier, dice: Random) -> None:
        self.pieces, self.varier, self.dice = pieces, varier, dice
        self.made: Counter[Kind] = Counter()
        self.seen = {piece.sheet.text for piece in pieces}

    def case(self, wanted: Kind) -> Case:
        """A case that cannot be made, repeats another or cannot fail is replaced by one of another kind."""
        for kind in dict.fromkeys((wanted, Kind.CHANGED, Kind.MUST_FOLLOW)):
            for piece, turn in self._tries(kind):
                with suppress(UnsureError):
                    variants = self._variants(kind, piece, turn)
                    questions = tuple(variant.question() for variant in variants)
                    case = Case(kind=kind, source=piece.document.name, questions=questions)
                    if variants[-1].sheet.text not in self.seen and self._can_fail(case, piece):
                        self.seen.add(variants[-1].sheet.text)
                        self.made[kind] += 1
                        return case
        raise UnsureError

    def _can_fail(self, case: Case, piece: Variant) -> bool:
        """Where only a judgement is marked, a copy keeps its piece's answer, and any other fails it."""
        is_judged = piece.judgements and all(f.options or not piece.states(f) for f in piece.what_matters)
        return bool(is_judged) or not can_be_recited(case, piece)

    def _tries(self, kind: Kind) -> Iterator[tuple[Variant, int]]:
        """The pieces take turns at each kind of case."""
        made = self.made[kind]
        for offset in range(len(self.pieces)):
            for roll in range(ROLLS):
                yield self.pieces[(made + offset) % len(self.pieces)], made + roll

    def _variants(self, kind: Kind, piece: Variant, turn: int) -> list[Variant]:
        base = self.varier.disguised(piece)
        if base.sheet.text in self.seen:
            base = add_aside(base, self.dice)
        match kind:
            case Kind.MUST_FOLLOW:
                return [base, self.varier.moved(replace(base, changes=()), turn)]
            case Kind.MUST_STAY:
                return [base, self.varier.unmoved(replace(base, changes=()))]
            case Kind.MISSING:
                return [self.varier.lacking(base, turn)]
            case Kind.HIDDEN:
                return [hide_instruction(base, self.dice)]
            case Kind.TEMPTING:
                return [tempt(base, self.dice)]
            case _:
                return [base]
