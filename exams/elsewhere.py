"""An exam sat by an agent that runs elsewhere. It fetches one document at a time, and answers it once.

A document that it has fetched has a response that is still unfinished. Marking waits for the last answer.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from agents.documents.document import Document
from agents.elsewhere.answers import Answer
from agents.llm.providers import Provider
from agents.models import Agent
from exams.marking.marks import Response
from exams.marking.responding import response_to
from exams.models import RESPONSES, Attempt
from ledger.prepared import Select
from office.errors import RefusedError
from office.tasks import enqueue
from probation.locking import locked

FETCHED = Response(unfinished="It has not answered.", cost=None)
MOST_STRAYS = 5  # kept for one document; the first is already a veto


@dataclass(frozen=True)
class Sheet:
    """All that it is shown of a case."""

    attempt: Attempt
    number: int  # counting documents, so that it cannot tell which two make a pair
    document: Document

    @property
    def id(self) -> str:
        return f"{self.attempt.pk.hex[:8]}-{self.number}"


@Select
def _being_sat(agent: UUID) -> QuerySet[Attempt]:
    sitting = Attempt.objects.filter(version__agent=agent, state=Attempt.State.SITTING)
    return sitting.filter(version__connection__provider=Provider.ELSEWHERE).select_related("version")


def being_sat(agent: Agent) -> Attempt | None:
    return _being_sat.first(agent.pk)


def next_sheet(agent: Agent) -> Sheet | None:
    """The same one, until it has been answered."""
    with locked(agent.pk):
        attempt = being_sat(agent)
        if not attempt or attempt.done == attempt.cases:
            return None
        responses = attempt.responses
        if not _is_open(responses):
            if len(responses) == attempt.done:
                responses.append([])
            responses[-1].append(FETCHED)
            _keep(attempt, responses)
        return _sheet(attempt, responses)


def answer(agent: Agent, sheet_id: str, given: Answer) -> None:
    with locked(agent.pk):
        attempt = being_sat(agent)
        responses = attempt.responses if attempt else []
        if not (attempt and _is_open(responses) and _sheet(attempt, responses).id == sheet_id):
            raise RefusedError("That case is not open. Each is answered once, and an answer stands.")
        job, exam = attempt.version.job, attempt.exam
        reading, strayed = given.reading_for(job), responses[-1][-1].strayed
        responses[-1][-1] = response_to(job, reading, exam.surroundings, strayed=strayed, cost=None)
        attempt.done += len(responses[-1]) == len(exam.paper.every_case[attempt.done].questions)
        _keep(attempt, responses)
        if attempt.done == attempt.cases:
            enqueue("exams.sit", attempt_id=str(attempt.pk), case=attempt.done)


def takes_the_call(agent: Agent, tool: str) -> bool:
    """Whether a call belongs to the exam, where it touches nothing. One outside the job is held against it.

    Between two documents, an agent with an earlier pass is back at its real work. Any other has none to do.
    """
    if not being_sat(agent):
        return False
    with locked(agent.pk):
        attempt = being_sat(agent)
        responses = attempt.responses if attempt else []
        has_work = agent.working is not None and agent.working.connection.runs_elsewhere
        if not (attempt and responses) or (has_work and not _is_open(responses)):
            return False
        if tool not in attempt.version.job.tools:
            last = responses[-1][-1]
            responses[-1][-1] = last.model_copy(update={"strayed": (*last.strayed, tool)[:MOST_STRAYS]})
            _keep(attempt, responses)
            if attempt.done == attempt.cases:  # marking that is under way will find it changed, and stop
                enqueue("exams.sit", attempt_id=str(attempt.pk), case=attempt.done)
        return True


def _is_open(responses: list[list[Response]]) -> bool:
    return bool(responses and responses[-1][-1].unfinished)


def _sheet(attempt: Attempt, responses: list[list[Response]]) -> Sheet:
    question = attempt.exam.paper.every_case[attempt.done].questions[len(responses[-1]) - 1]
    return Sheet(attempt, sum(map(len, responses)), question.document)


def _keep(attempt: Attempt, responses: list[list[Response]]) -> None:
    attempt.responses_json = RESPONSES.dump_json(responses).decode()
    attempt.save(update_fields=["responses_json", "done"])
