"""The job file: everything that an agent is employed to do, as plain data."""

from decimal import Decimal
from typing import Annotated, Literal, Self
from uuid import UUID

import pydantic
from pydantic import BaseModel, StringConstraints, model_validator

from agents.fields import IF_SET, LONGEST_PROSE, Field
from agents.jobs.conditions import Condition
from agents.jobs.formulas import check_formulas
from agents.jobs.terms import Terms
from agents.jobs.voice import Voice

MOST_PRIORITIES = 5
MOST_INSTRUCTIONS = 20
MOST_FIELDS = 40
MOST_HAND_OFFS = 4
MOST_SKILLS = 5

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Source = Literal["uploads", "mailboxes"]
# Work can always be given to it. Any other schedule also has it look for new mail.
Schedule = Literal["as_work_arrives", "as_mail_arrives", "daily", "weekly", "monthly"]

# Changing any other part changes the fingerprint, and so needs a new pass.
OUTSIDE_FINGERPRINT = frozenset({"name", "schedule", "budget", "signer"})


class Budget(BaseModel, frozen=True, extra="forbid"):
    """The most that one run may use."""

    dollars: Decimal = pydantic.Field(Decimal("2.00"), ge=0, le=1000)
    turns: int = pydantic.Field(8, ge=1, le=100)
    minutes: int = pydantic.Field(60, ge=1, le=24 * 60)


class HandOff(BaseModel, frozen=True, extra="forbid"):
    """A colleague that documents may be passed to."""

    colleague: UUID
    when: Literal["not_its_work", "done"]


class JobFile(BaseModel, frozen=True, extra="forbid"):
    name: Name
    job: Sentence
    priorities: tuple[str, ...] = pydantic.Field(min_length=1, max_length=MOST_PRIORITIES)  # field names
    instructions: tuple[Sentence, ...] = pydantic.Field((), max_length=MOST_INSTRUCTIONS)
    reads: Annotated[str, StringConstraints(max_length=100), IF_SET] = ""  # such as "delivery notes"
    fields: tuple[Field, ...] = pydantic.Field(max_length=MOST_FIELDS)
    only: Annotated[tuple[Condition, ...], IF_SET] = ()  # a row is listed only if it meets all of these
    voice: Annotated[Voice | None, IF_SET] = None  # for an agent that writes
    fallback: Annotated[str, StringConstraints(max_length=LONGEST_PROSE), IF_SET] = ""  # for a failed reply
    list_name: Name  # the list that its rows go to
    skill: str
    skills: Annotated[tuple[str, ...], IF_SET] = pydantic.Field((), max_length=MOST_SKILLS)  # by digest
    tools: tuple[str, ...]
    terms: Annotated[tuple[Terms, ...], IF_SET] = ()  # of its outside tools; only `revise` writes these
    sources: tuple[Source, ...] = ("uploads",)
    reports_to: tuple[str, ...] = ()  # addresses that an earned freedom may mail its own report to
    passes_to: Annotated[tuple[HandOff, ...], IF_SET] = pydantic.Field((), max_length=MOST_HAND_OFFS)
    schedule: Schedule = "as_work_arrives"
    budget: Budget = Budget()
    model: UUID  # a connection
    signer: UUID  # a person

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        names = {field.name: field for field in self.fields}
        if len(names) < len(self.fields):
            raise ValueError("Two things that it hands back have the same name.")
        if not set(self.priorities) <= names.keys() or len(set(self.priorities)) < len(self.priorities):
            raise ValueError("Each thing that matters must be something that it hands back, and named once.")
        check_formulas(self.fields)
        for condition in self.only:
            condition.check(names)
        return self

    @property
    def what_matters(self) -> list[Field]:
        by_name = {field.name: field for field in self.fields}
        return [by_name[name] for name in self.priorities]

    @property
    def has_lines(self) -> bool:
        return any(field.per_line for field in self.fields)

    @property
    def writes(self) -> bool:
        return any(field.is_prose for field in self.fields)

    def changed(self, **changes: object) -> Self:
        """A checked copy. Whatever is not named stays exactly as it was."""
        return self.model_validate({**dict(self), **changes})
