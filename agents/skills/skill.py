"""A skill is what an agent knows about one kind of document."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from random import Random
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from django.utils.functional import cached_property
from pydantic import BaseModel

from agents.documents.document import Document
from agents.fields import IF_SET, Field, Values
from agents.jobs.job_file import JobFile
from agents.llm.prompt import Model
from agents.skills.lessons import Lesson

Use = Literal["exam", "work"]


class Line(BaseModel, frozen=True):
    """One of a document's lines: the values of the fields that repeat."""

    values: Values
    unsure: tuple[str, ...] = ()


class Layout(BaseModel, frozen=True):
    """How a document's values were found, for a reader that may have to guess."""

    key: str  # a digest, shared by documents that are read in the same way
    unproven: tuple[str, ...] = ()  # the fields that were not found by the job file's own words for them


class Reading(BaseModel, frozen=True):
    """What was made of one document."""

    values: Values
    unsure: tuple[str, ...] = ()  # names of the fields that a person should check
    left_out: str = ""  # why the document gives no row, as a sentence; empty when it gives one
    lines: Annotated[tuple[Line, ...], IF_SET] = ()
    points: Annotated[tuple[str, ...], IF_SET] = ()  # what anything written about it must say, by code
    warning: Annotated[str, IF_SET] = ""  # why it is in doubt, as a sentence
    layout: Annotated[Layout | None, IF_SET] = None

    @property
    def rows(self) -> list[Self]:
        """One for each line, with the document's own values repeated in it."""
        each = (
            {"values": self.values | line.values, "unsure": (*self.unsure, *line.unsure), "lines": ()}
            for line in self.lines
        )
        return [self.model_copy(update=row) for row in each] or [self]


class Reference(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """A file of the owner's that a skill works from, such as a price list."""

    name: str
    data: bytes


class Surroundings(BaseModel, frozen=True):
    """What a reader may know of the office. An exam freezes a copy, so that its answers stay true."""

    company: str = ""
    zone: str = "UTC"
    now: datetime | None = None
    references: dict[str, Reference] = {}  # by the name of the need that each meets
    listed: tuple[Values, ...] = ()  # the rows in its list, for a skill that keeps a diary


@dataclass(frozen=True)
class Brief:
    """What a reader is told besides the document."""

    company: str = ""  # the reader's own business
    instructions: tuple[str, ...] = ()  # the owner's own sentences, from the job file
    job: str = ""
    reads: str = ""  # the kind of document that the job is about
    fields: tuple[Field, ...] = ()
    now: datetime | None = None  # in the business's time zone
    references: Mapping[str, Reference] = field(default_factory=dict)
    listed: tuple[Values, ...] = ()

    @classmethod
    def of(cls, job: JobFile, around: Surroundings) -> Self:
        now = around.now and around.now.astimezone(ZoneInfo(around.zone))
        known = (now, around.references, around.listed)
        return cls(around.company, job.instructions, job.job, job.reads, job.fields, *known)


@dataclass(frozen=True)
class Need:
    """A file that a skill cannot work without."""

    name: str
    label: str  # such as "Price list"
    hint: str  # what it should hold
    describe: Callable[[Reference], str]  # what was found in it; raises UnreadableError if it will not do
    optional: bool = False


@dataclass(frozen=True)
class Variation:
    """A document changed by code for an exam, with the answer that must follow."""

    document: Document
    reading: Reading
    change: str  # as a sentence
    removed: tuple[str, ...] = ()  # the fields that it no longer states


@dataclass(frozen=True, eq=False)
class Example:
    """A document, with the answer that a person gave or approved."""

    document: Document
    answer: Reading
    teaches: bool = True  # or else it is there only to show that a lesson does no harm
    missed: frozenset[str] = frozenset()  # fields that the agent, with its model, got wrong or asked about


@dataclass(frozen=True)
class Skill:
    folder: Path  # holds its SKILL.md, and its starter role and sample work under assets/
    read: Callable[[Document, Brief, Model], Reading]
    fields: tuple[Field, ...] = ()  # none, if each job file brings its own
    needs: tuple[Need, ...] = ()
    # Where each of its documents begins, in a file of several.
    first_pages: Callable[[Document], list[int]] = lambda document: [0]
    # For answers that no general change to a page can move, such as a price from the price list.
    vary: Callable[[Document, Reading, Brief, Random], Iterator[Variation]] | None = None
    # Why a row can no longer be added, such as a time that has been taken; empty when it can.
    recheck: Callable[[Values, Brief], str] | None = None
    # A PDF about one document, from its name and its rows.
    report: Callable[[str, Sequence[Values], Brief], bytes] | None = None
    # Sample documents, where they are made afresh rather than kept under assets/samples/.
    make_samples: Callable[[Use], list[tuple[str, bytes]]] | None = None
    says_back: Callable[[Brief], str] | None = None  # what it understood of the owner's rules
    # Labels that would make it read these documents as a person did.
    learn: Callable[[Brief, Sequence[Example]], list[Lesson]] | None = None
    keeps_a_diary: bool = False  # its readings rest on the time and its list, so none is remembered
    merges_copies: bool = False  # two documents that say the same are one, as with invoices

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def description(self) -> str:
        import skills_ref  # slow to load, and `staffroom read` has no use for it

        return str(skills_ref.read_properties(self.folder).description)

    @property
    def has_samples(self) -> bool:
        return bool(self.make_samples) or (self.folder / "assets/samples/work").is_dir()

    def samples(self, use: Use) -> list[tuple[str, bytes]]:
        """Each document's name and bytes."""
        if self.make_samples:
            return self.make_samples(use)
        return [
            (path.name, path.read_bytes()) for path in sorted(self.folder.glob(f"assets/samples/{use}/*"))
        ]

    def sample_for(self, need: Need) -> Reference | None:
        path = next(self.folder.glob(f"assets/samples/{need.name}.*"), None)
        return Reference(name=path.name, data=path.read_bytes()) if path else None
