"""What a tool declares: its kind, its typed input and output, and when it has something to do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from pydantic import BaseModel

from agents.imported.quoting import one_line
from agents.jobs.job_file import JobFile
from agents.jobs.terms import Terms
from agents.llm.prompt import Model
from agents.loop.desk import Desk
from agents.models import JobVersion, Work
from ledger.prepared import Select
from probation.gate import Findings
from probation.models import Request
from probation.rules.gate import Kind

LONGEST_SAID = 1000


class Arguments(BaseModel, frozen=True, extra="forbid"):
    pass


class Output(BaseModel, ABC, frozen=True):
    @property
    @abstractmethod
    def told(self) -> str:
        """The result in a sentence, for the model and the owner alike."""

    @property
    def had_effect(self) -> bool:
        return True


class No(Output, frozen=True):
    """A plain no. It is an ordinary answer, which the model reads before choosing again."""

    because: str

    @property
    def told(self) -> str:
        return f"No. {self.because}"

    @property
    def had_effect(self) -> bool:
        return False


class Said(Output, frozen=True):
    """What a tool from outside Staffroom had to say."""

    text: str

    @classmethod
    def of(cls, words: object, within: str = "{}") -> Self:
        return cls(text=within.format(one_line(str(words), LONGEST_SAID)))

    @property
    def told(self) -> str:
        return self.text


class OutcomeUnknownError(Exception):
    """An outside effect may or may not have happened. The message says what went wrong."""


class ToolFailedError(Exception):
    """The action certainly did not happen. The message says why, in words fit for an owner."""


@dataclass(frozen=True)
class Offer:
    hint: str  # a verb phrase, shown to the model
    choice: type[BaseModel] = Arguments  # what the model fills in, narrowed to what is possible now
    owed: bool = False  # the work is not finished without it


@dataclass(frozen=True)
class Setting:
    """The job and the work that a call belongs to."""

    version: JobVersion
    work: Work

    @classmethod
    def of(cls, request: Request) -> "Setting":
        return cls.ask_for(request)()

    @classmethod
    def ask_for(cls, request: Request) -> Callable[[], "Setting"]:
        """Until the answer is called, the question can share a trip to the database."""
        version, work = _version(request.employee_id, request.fingerprint), _work(request.work)
        return lambda: cls(version.get(), work.get())


@Select
def _version(agent: UUID, fingerprint: str) -> QuerySet[JobVersion]:
    return JobVersion.objects.filter(agent=agent, fingerprint=fingerprint).order_by("-number")[:1]


@Select
def _work(pk: UUID) -> QuerySet[Work]:
    return Work.objects.filter(pk=pk)


In = TypeVar("In", bound=Arguments)
Out = TypeVar("Out", bound=Output)


class Tool(ABC, Generic[In, Out]):
    name: str
    label: str  # its plain name, which an owner confirms
    kind: Kind
    Input: type[In]
    terms: Terms | None = None  # as they stand now; a built-in tool has none

    def terms_in(self, job: JobFile) -> Terms | None:
        """As they stood when that version of the job was written."""
        return next((terms for terms in job.terms if terms.tool == self.name), None)

    def kind_in(self, job: JobFile) -> Kind:
        return (self.terms_in(job) or self).kind

    def more_turns(self, desk: Desk) -> int:
        """Beyond the job's budget, for a tool that is called once for each of many things."""
        return 0

    @abstractmethod
    def offer(self, desk: Desk) -> Offer | None:
        """None when there is nothing for this tool to do now."""

    def prepare(self, choice: BaseModel, desk: Desk) -> In:
        """The whole arguments. Code fills in whatever must be exact."""
        return self.Input.model_validate(choice.model_dump())

    @abstractmethod
    def sentence(self, arguments: In) -> str:
        """What will happen."""

    def inspect(self, arguments: In, setting: Setting) -> Findings:
        """The facts that the gate needs. They are established again at the moment of running."""
        return Findings()


class Lookup(Tool[In, Out]):
    """A tool that reads, or leaves a note. It runs at once, and is safe to run twice."""

    @abstractmethod
    def answer(self, arguments: In, desk: Desk, model: Model) -> Out | No: ...


class Action(Tool[In, Out]):
    """A tool that runs from its stored request, at most once, and never in an exam."""

    # An outside effect cannot share a transaction with its record, so a crash leaves its outcome unknown.
    outside: ClassVar[bool] = False
    editable: tuple[str, ...] = ()  # the arguments that a person may change before approving

    @abstractmethod
    def carry_out(self, arguments: In, setting: Setting, request: Request) -> Out | No: ...


AnyTool = Tool[Any, Any]
