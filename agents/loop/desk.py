"""All that an agent has in front of it during a run. Real work and an exam each supply their own."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from agents.documents.document import Document
from agents.fields import Values
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding, Heap
from agents.llm.prompt import Model
from agents.models import Agent, Article, Page, PaymentOrder, Row, SavedFile
from agents.skills.reading import read_for
from agents.skills.skill import Reading, Surroundings
from office.models import Contact
from probation.gate import Proposal


def document_label(name: str, number: int) -> str:
    """How a request names a document. The number tells apart two of the same name."""
    return f"{name} (document {number})"


@dataclass(slots=True)
class Paper:
    id: UUID
    problem: str = ""
    reading: Finding | None = None
    number: int = 1
    # A sender chose these three, so they are for code and people, and never for the step prompt.
    name: str = ""
    sender: str = ""
    subject: str = ""
    has_row: bool = False
    as_read: Values = field(default_factory=dict)  # before any rule or ruling

    @property
    def handle(self) -> str:
        """All that the model knows it by."""
        return f"document {self.number}"

    @property
    def label(self) -> str:
        return document_label(self.name, self.number)

    @property
    def is_its_work(self) -> bool:
        """It gives a row, or would but for the job's conditions."""
        return self.reading is not None and (
            not self.reading.left_out or self.reading.heap is Heap.NOT_WANTED
        )

    @property
    def is_unread(self) -> bool:
        return self.reading is None and not self.problem


@dataclass(frozen=True)
class Step:
    """A call that the agent made, and what it was told."""

    tool: str
    arguments: Mapping[str, Any]
    told: str
    dealt_with: bool  # it was done or a person ruled on it, so it should not be made again
    came_to_nothing: bool = False  # it failed, or a check stopped it


@dataclass(frozen=True)
class Records:
    """What is current and within the agent's reach. In an exam that is nothing."""

    rows: QuerySet[Row] = field(default_factory=Row.objects.none)
    files: QuerySet[SavedFile] = field(default_factory=SavedFile.objects.none)
    pages: QuerySet[Page] = field(default_factory=Page.objects.none)
    orders: QuerySet[PaymentOrder] = field(default_factory=PaymentOrder.objects.none)
    contacts: QuerySet[Contact] = field(default_factory=Contact.objects.none)
    articles: QuerySet[Article] = field(default_factory=Article.objects.none)
    colleagues: QuerySet[Agent] = field(default_factory=Agent.objects.none)  # that it may pass this work to


@dataclass
class Desk(ABC):
    job: JobFile
    surroundings: Surroundings
    papers: list[Paper]
    note: str = ""  # from the person who gave the work
    steps: list[Step] = field(default_factory=list)
    turns_taken: int = 0
    records: Records = field(default_factory=Records)
    is_routine: bool = False  # there is nothing new in it, so no step needs choosing
    is_for_a_period: bool = False

    @property
    def has_unread(self) -> bool:
        return "read_documents" in self.job.tools and any(paper.is_unread for paper in self.papers)

    @property
    def owes_a_search(self) -> bool:
        """The handbook is searched before anything is asked for, so that its citations are there to see."""
        if "search_handbook" not in self.job.tools or self.dealt_with("search_handbook"):
            return False
        return any(paper.is_its_work for paper in self.papers) and self.records.articles.exists()

    @property
    def owners_words(self) -> str:
        return "\n".join([self.job.job, *self.job.instructions, self.note])

    @abstractmethod
    def call(self, proposal: Proposal, model: Model) -> Step | None:
        """Put a call to the gate. None means that its answer will come later."""

    @abstractmethod
    def document(self, paper: Paper) -> Document: ...

    @abstractmethod
    def read(self, paper: Paper, model: Model) -> None:
        """Give it its reading."""

    def ask_the_skill(self, document: Document, model: Model) -> Reading:
        return read_for(self.job, document, self.surroundings, model)

    def dealt_with(self, tool: str) -> list[Mapping[str, Any]]:
        return [step.arguments for step in self.steps if step.tool == tool and step.dealt_with]

    def tried(self, tool: str) -> list[Mapping[str, Any]]:
        """For a tool that gets one try at each thing."""
        return [s.arguments for s in self.steps if s.tool == tool and (s.dealt_with or s.came_to_nothing)]
