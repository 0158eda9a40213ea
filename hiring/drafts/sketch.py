"""A job file that is still being written, and the typed patch that alone changes it."""

from collections.abc import Iterable
from typing import Any, Self
from uuid import UUID

from pydantic import BaseModel, ValidationError

from agents.fields import Field
from agents.jobs.conditions import Condition
from agents.jobs.job_file import MOST_INSTRUCTIONS, MOST_PRIORITIES, Budget, JobFile, Schedule, Source
from agents.jobs.voice import Voice
from office.errors import RefusedError

LINES = tuple(JobFile.model_fields)
# These outlast a change to a different job. Everything else, every permission included, was for the old one.
_ABOUT_THE_AGENT = ("name", "budget", "model", "signer")


class Doubt(BaseModel, frozen=True):
    """A message that could be taken in two ways. It is put to the owner, and lapses with their next move."""

    text: str
    answers: dict[str, "Patch"]  # the last is what a no means; of two, the first is a yes


class Sketch(JobFile, frozen=True):
    """Until there is a job, the lines that depend on it are empty."""

    job: str = ""
    priorities: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()
    list_name: str = ""
    skill: str = ""
    tools: tuple[str, ...] = ()  # those that the owner has confirmed

    proposed: tuple[str, ...] = ()  # tools that the owner has yet to be asked about
    wishes: dict[str, str] = {}  # what they said of each, which becomes a rule if they allow it
    settled: tuple[str, ...] = ()  # lines that the owner has answered, which no starter role overrides
    doubt: Doubt | None = None

    @classmethod
    def of(cls, job: JobFile) -> Self:
        return cls.model_validate({**dict(job), "settled": LINES})

    def finished(self) -> JobFile:
        return JobFile.model_validate({line: getattr(self, line) for line in LINES})

    def without_its_job(self) -> "Sketch":
        kept = {line: getattr(self, line) for line in _ABOUT_THE_AGENT}
        return Sketch(**kept, settled=tuple(line for line in self.settled if line in kept))


class Patch(BaseModel, frozen=True, extra="forbid"):
    """A line that is None was not mentioned, and stays exactly as it is. So does a field that is not named.

    The one exception is whatever rests on a field that goes: a sum, a condition, its place in what matters.
    """

    outcome: Sketch | None = None  # a whole sketch to go on from, worked out from this same one
    starter: JobFile | None = None  # a new job: fills each line not settled; its tools are only proposed

    name: str | None = None
    job: str | None = None
    priorities: tuple[str, ...] | None = None
    instructions: tuple[str, ...] | None = None
    reads: str | None = None
    fields: tuple[Field, ...] | None = None
    only: tuple[Condition, ...] | None = None
    voice: Voice | None = None
    fallback: str | None = None
    list_name: str | None = None
    sources: tuple[Source, ...] | None = None  # only from an answer to words that named them
    reports_to: tuple[str, ...] | None = None
    schedule: Schedule | None = None
    budget: Budget | None = None
    model: UUID | None = None
    signer: UUID | None = None

    put: tuple[Field, ...] = ()  # each takes the place of the field of its name, or joins the end
    drop: tuple[str, ...] = ()

    propose: tuple[str, ...] = ()
    wishes: dict[str, str] = {}
    confirm: tuple[str, ...] = ()  # only from an answer to words that named each of these tools
    withdraw: tuple[str, ...] = ()

    suggests: tuple[str, ...] = ()  # lines that are our idea, so that the owner is still to be asked
    doubt: Doubt | None = None
    separate_hires: tuple[str, ...] = ()  # the owner's words, to open other drafts with

    @property
    def starts_a_job(self) -> bool:
        return bool(self.starter or (self.outcome and self.outcome.skill))

    def applied_to(self, sketch: Sketch) -> Sketch:
        sketch = self.outcome or sketch
        if self.starter and sketch.skill:
            sketch = sketch.without_its_job()
        said: dict[str, Any] = {line: value for line, value in self if line in LINES and value is not None}
        filled = {line: value for line, value in self.starter or () if line not in sketch.settled}
        wanted = (*filled.pop("tools", ()), *sketch.proposed, *self.propose)
        tools = _once((*sketch.tools, *self.confirm), without=self.withdraw)
        proposed = _once(wanted, without=(*tools, *self.withdraw))
        wishes = sketch.wishes | self.wishes
        if granted := [wish for tool, wish in wishes.items() if tool in tools]:
            rules = said.get("instructions", sketch.instructions)
            said["instructions"] = (*rules, *_once(granted, without=rules))[:MOST_INSTRUCTIONS]
        lines = dict(sketch) | filled | said
        if self.put or self.drop or self.fields is not None:
            lines |= self._with_fields(lines)
            said["fields"] = lines["fields"]
        lines |= {
            "tools": tools,
            "proposed": proposed,
            "wishes": {tool: wish for tool, wish in wishes.items() if tool in proposed},
            "settled": _once((*sketch.settled, *said), without=self.suggests),
            "doubt": self.doubt or sketch.doubt,
        }
        try:
            patched = Sketch.model_validate(lines)
            if patched.skill:
                patched.finished()
        except ValidationError as error:
            fault = error.errors()[0]["msg"].removeprefix("Value error, ").rstrip(".")
            raise RefusedError(f"That does not fit in a job file. {fault}.") from None
        return patched

    def _with_fields(self, lines: dict[str, Any]) -> dict[str, Any]:
        fields = {field.name: field for field in (*lines["fields"], *self.put)}
        gone = set(self.drop)
        for field in fields.values():
            if field.formula and gone & set(field.formula.of):
                gone.add(field.name)
        fields = {name: field for name, field in fields.items() if name not in gone}
        if not (facts := facts_among(fields.values())):
            raise RefusedError("It has to note down at least one thing.")
        writes = any(field.is_prose for field in fields.values())
        return {
            "fields": tuple(fields.values()),
            "priorities": tuple(name for name in lines["priorities"] if name in fields) or facts,
            "only": tuple(test for test in lines["only"] if {test.field, test.other} - {""} <= fields.keys()),
            "voice": (lines["voice"] or Voice()) if writes else None,
            "fallback": lines["fallback"] if writes else "",
        }


def facts_among(fields: Iterable[Field]) -> tuple[str, ...]:
    """As many as can matter, of the fields that code can mark."""
    return tuple(field.name for field in fields if not field.is_prose)[:MOST_PRIORITIES]


def _once(names: Iterable[str], without: tuple[str, ...] = ()) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name not in without)


Doubt.model_rebuild()
Sketch.model_rebuild()
