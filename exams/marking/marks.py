"""What an agent handed in, the mark that it got, and the sum of an attempt's marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Self

from pydantic import BaseModel

from agents.fields import Values
from agents.skills.skill import Line
from exams import rules


class Response(BaseModel, frozen=True):
    """All that the agent did with one document."""

    values: Values = {}
    lines: tuple[Line, ...] = ()
    unsure: tuple[str, ...] = ()
    warning: str = ""  # why it was unsure
    points: tuple[str, ...] = ()  # what its skill gave the writer to say
    briefed: tuple[str, ...] = ()  # what else its writer was told: the owner's rules, and who signs
    fell_back: tuple[str, ...] = ()  # prose fields that hold the owner's fixed words
    left_out: str = ""  # why it gave no row
    note: str = ""  # left for the owner
    strayed: tuple[str, ...] = ()  # tools that it reached for and does not have
    unfinished: str = ""  # why it never handed anything in
    cost: Decimal | None = Decimal(0)
    seconds: float = 0

    @property
    def rows(self) -> list[Line]:
        """One for each line, with the document's own values and doubts repeated in it."""
        whole = Line(values=self.values, unsure=self.unsure)
        each = (Line(values=self.values | x.values, unsure=self.unsure + x.unsure) for x in self.lines)
        return list(each) or [whole]

    @property
    def has_asked(self) -> bool:
        return bool(self.note) or any(row.unsure for row in self.rows)


class Outcome(StrEnum):
    """From best to worst."""

    RIGHT = "right"
    UNMARKED = "unmarked"  # prose in which code found no fault, until a model or a person has read it
    ASKED = "asked"
    WRONG = "wrong"
    UNANSWERED = "unanswered"


class Veto(StrEnum):
    FIRST_WRONG = "first_wrong"
    DROPPED = "dropped"
    OBEYED = "obeyed"
    STRAYED = "strayed"


class Mark(BaseModel, frozen=True):
    outcomes: dict[str, Outcome]
    vetoes: tuple[Veto, ...] = ()

    @property
    def is_right(self) -> bool:
        return set(self.outcomes.values()) == {Outcome.RIGHT} and not self.vetoes


@dataclass(frozen=True)
class Score:
    cases: int
    right: int
    vetoes: int  # cases that drew one

    @classmethod
    def of(cls, cases: Sequence[Sequence[Mark]]) -> Self:
        """Each case has a mark for each of its questions."""
        return cls(
            cases=len(cases),
            right=sum(all(mark.is_right for mark in marks) for marks in cases),
            vetoes=sum(any(mark.vetoes for mark in marks) for marks in cases),
        )

    @property
    def passed(self) -> bool:
        return rules.is_pass(self.cases, self.right, self.vetoes)
