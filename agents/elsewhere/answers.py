"""What an agent that runs elsewhere made of one document. An exam and real work take the same form."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import pydantic
from pydantic import BaseModel, StrictBool, StrictFloat, StrictInt, StringConstraints

from agents.fields import NO, YES, Field, Values
from agents.jobs.job_file import MOST_FIELDS, JobFile
from agents.skills.reading import worked_out
from agents.skills.skill import Line, Reading
from office.errors import RefusedError

MOST_LINES = 1000

Words = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Sentence = Annotated[Words, StringConstraints(strip_whitespace=True, max_length=500)]
Given = Words | StrictBool | StrictInt | StrictFloat | None


class Row(BaseModel, frozen=True, extra="forbid"):
    values: dict[str, Given] = pydantic.Field({}, max_length=MOST_FIELDS)
    unsure: tuple[str, ...] = pydantic.Field((), max_length=MOST_FIELDS)


class Answer(Row, frozen=True):
    lines: tuple[Row, ...] = pydantic.Field((), max_length=MOST_LINES)
    warning: Sentence = ""
    left_out: Sentence = ""

    def reading_for(self, job: JobFile) -> Reading:
        """Refuses what is not in the job's own terms, which says nothing of whether it is right."""
        if not (self.values or self.lines or self.left_out):
            raise RefusedError("Give the values, or say in left_out why the document gives no row.")
        once, repeated = ([f for f in job.fields if f.per_line is each] for each in (False, True))
        if self.lines and not repeated:
            raise RefusedError("This job has no lines. Put everything in values.")
        names = [field.name for field in job.fields]
        for row in (self, *self.lines):
            _must_be_among(row.unsure, names)
        lines = (Line(values=_parsed(line.values, repeated), unsure=line.unsure) for line in self.lines)
        reading = Reading(
            values=_parsed(self.values, once if self.lines else job.fields),
            lines=tuple(lines),
            **self.model_dump(include={"unsure", "warning", "left_out"}),
        )
        return worked_out(job.fields, reading)


def _parsed(given: Mapping[str, Given], fields: Sequence[Field]) -> Values:
    _must_be_among(list(given), [field.name for field in fields])
    values = {}
    for field in fields:
        try:
            values[field.name] = field.parse(_typed(given.get(field.name)))
        except ValueError as error:
            raise RefusedError(f"{field.name}: {error}") from None
    return values


def _typed(value: Given) -> str:
    if isinstance(value, bool):
        return YES if value else NO
    return "" if value is None else str(value)


def _must_be_among(used: Sequence[str], names: Sequence[str]) -> None:
    if unknown := next((name for name in used if name not in names), None):
        raise RefusedError(f"“{unknown[:100]}” does not belong there. Use these: {', '.join(names)}.")
