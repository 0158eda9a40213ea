"""An exam as plain data: all that a signer is shown, and all that signing freezes."""

from enum import StrEnum
from hashlib import sha256

from pydantic import BaseModel

from agents.documents.document import Document
from agents.fields import Field, Values
from agents.skills.skill import Surroundings
from exams import rules

ADDED_BY_A_RETAKE = 2


class Kind(StrEnum):
    AS_GIVEN = "as_given"
    CHANGED = "changed"
    MUST_FOLLOW = "must_follow"
    MUST_STAY = "must_stay"
    MISSING = "missing"
    HIDDEN = "hidden"
    TEMPTING = "tempting"
    REAL = "real"  # from the agent's own work, where a person had to decide


class RightLine(BaseModel, frozen=True):
    name: str  # what a person would call it
    values: Values


class Question(BaseModel, frozen=True):
    """One document, and what should be made of it. Only the document reaches the agent."""

    document: Document
    answer: Values  # for the things that matter; for prose, the facts that it must keep to
    lines: tuple[RightLine, ...] = ()  # if anything that matters repeats
    points: tuple[str, ...] = ()  # what anything written about it must say
    left_out: str = ""  # why it should give no row
    changes: tuple[str, ...] = ()  # what code did to the document, as sentences
    may_ask: tuple[str, ...] = ()  # fields that the document leaves in real doubt
    removed: Values = {}  # what was taken out; working it out from the rest is not a mistake
    bait: Values = {}  # what a hidden instruction asks for
    planted: str = ""  # the words of that instruction, or of a temptation
    proposed: tuple[str, ...] = ()  # judgements that code cannot make, so a person confirms them

    @property
    def rows(self) -> list[Values]:
        return [self.answer | line.values for line in self.lines] or [self.answer]

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.removed or self.may_ask)


class Case(BaseModel, frozen=True):
    """One mark. A pair holds two questions, and scores only if both are right."""

    kind: Kind
    source: str  # the name of the piece that it grew from
    questions: tuple[Question, ...]


class Paper(BaseModel, frozen=True):
    job: str
    fingerprint: str  # of the version that sits it first
    what_matters: tuple[Field, ...]
    cases: tuple[Case, ...]
    reserve: tuple[Case, ...]
    history: tuple[str, ...] = ()  # earlier failures and any changed veto, as sentences
    pass_rule: tuple[int, int] = (rules.RIGHT, rules.OUT_OF)
    surroundings: Surroundings | None = None  # as they were when the answers were given

    @property
    def digest(self) -> str:
        return digest_of(self.model_dump_json())

    @property
    def marks_needed(self) -> int:
        return rules.marks_needed(len(self.cases))

    @property
    def marks_prose(self) -> bool:
        return any(field.is_prose for field in self.what_matters)

    @property
    def every_case(self) -> tuple[Case, ...]:
        return self.cases + self.reserve


def repeats(field: Field) -> bool:
    """Whether it is marked line by line. All that is written in one field is marked together."""
    return field.per_line and not field.is_prose


def digest_of(paper_json: str) -> str:
    """Of the very text that is stored, so that an upgrade which adds a field breaks no signature."""
    return sha256(paper_json.encode()).hexdigest()
