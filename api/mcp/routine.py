"""The tools that are no part of any job: sitting the exam, taking work, and asking after a request.

Each function's name and docstring are what the agent is shown.
"""

from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from agents.elsewhere import calls, work
from agents.elsewhere.answers import Answer, Sentence
from agents.elsewhere.desk import MOST_AT_ONCE
from agents.tools.look_at_list import LookAtList
from agents.tools.search_handbook import SearchHandbook
from agents.work.live_desk import LiveDesk
from api.mcp import briefing, results
from api.mcp.callers import Caller
from api.mcp.results import Result
from exams import elsewhere
from exams.standing import standing_of
from office.errors import RefusedError
from probation.models import Request

MOST_LISTED = 20
IN_THE_EXAM = "You are sitting an exam, so nothing was done. Use next_case and answer_case."


class Nothing(BaseModel, frozen=True, extra="forbid"):
    pass


class CaseAnswer(Answer, frozen=True):
    case: str


class DocumentAnswer(Answer, frozen=True):
    document: int


class Readings(Nothing, frozen=True):
    documents: tuple[DocumentAnswer, ...] = Field(min_length=1, max_length=MOST_AT_ONCE)


class Ending(Nothing, frozen=True):
    problem: Annotated[Sentence, Field(description="Only if you cannot finish: why.")] = ""


class Named(Nothing, frozen=True):
    request: UUID


class Asked(Nothing, frozen=True):
    request: UUID | None = None


def next_case(caller: Caller, _: Nothing) -> Result:
    """Fetch the next document of your exam. You get the same one until you have answered it."""
    if sheet := elsewhere.next_sheet(caller.agent):
        job = sheet.attempt.version.job
        return {
            "status": "open",
            "case": sheet.id,
            "job": briefing.job_file(job),
            "office": briefing.office(job, sheet.attempt.exam.surroundings),
            "document": briefing.document(sheet.document),
        }
    if elsewhere.being_sat(caller.agent):
        return {"status": "none", "message": "Your answers are being marked. Connect again in a moment."}
    stage = standing_of(caller.agent).stage
    return {"status": "none", "message": f"There is no case to answer. {stage.sentence}"}


def answer_case(caller: Caller, given: CaseAnswer) -> Result:
    """Answer the case that you fetched. An answer cannot be changed, and you are not told its mark."""
    elsewhere.answer(caller.agent, given.case, given)
    return {"status": "kept", "message": "Call next_case."}


def take_work(caller: Caller, _: Nothing) -> Result:
    """Take the next piece of work that waits for you. You get the same one until you finish it."""
    if not (run := work.take(caller.agent)):
        return {"status": "none", "message": "No work is waiting for you."}
    desk = LiveDesk.of(run)
    return {
        "status": "taken",
        "work": str(run.work_id),
        "the_owner_says": desk.note,
        "minutes_allowed": desk.job.budget.minutes,
        "so_far": [{"tool": step.tool, "message": step.told} for step in desk.steps],
        "steps": results.steps(desk),
    }


def hand_in(caller: Caller, given: Readings) -> Result:
    """Say what you made of the documents that read_documents gave you."""
    answers = {answer.document: answer for answer in given.documents}
    if len(answers) < len(given.documents):
        raise RefusedError("Hand in each document once. Where one has several lines, put them in its lines.")
    return {"status": "kept", "steps": results.steps(work.hand_in(caller.agent, answers))}


def finish_work(caller: Caller, given: Ending) -> Result:
    """Set down the work in hand, even if a request is waiting. It comes back if there is more to do."""
    is_asking = work.finish(caller.agent, problem=given.problem)
    return {"status": "waiting" if is_asking else "finished", "message": "Call take_work for the next."}


def check_request(caller: Caller, asked: Asked) -> Result:
    """See what became of one of your requests. With no id, list the latest that changed or asked anything."""
    if asked.request:
        return results.of_request(_own(caller, asked.request))
    made = _made_by(caller).filter(replaces=None, freedom__isnull=False)
    latest = made.select_related("decided_by").order_by("-made_at")[:MOST_LISTED]
    return {"status": "listed", "requests": [results.of_request(request) for request in latest]}


def do_again(caller: Caller, named: Named) -> Result:
    """Make an earlier request again on purpose, with the same arguments. Repeating the call does nothing."""
    request = _own(caller, named.request)
    if elsewhere.takes_the_call(caller.agent, request.tool):
        raise RefusedError(IN_THE_EXAM)
    return of_call(calls.call_again(caller.agent, caller.version, request))


def of_call(call: calls.Call) -> Result:
    result = results.of_request(call.request)
    if call.is_repeat:
        result["repeat"] = "You had already made this call, so nothing new was done. See do_again."
    if call.taken and call.name == SearchHandbook.name:
        result["handbook"] = briefing.handbook(call.taken.work_id)
    if call.taken and (sent := call.desk.sent):
        result["office"] = briefing.office(call.desk.job, call.desk.surroundings)
        result["documents"] = [{"document": n, **briefing.document(shown)} for n, shown in sent.items()]
        result["next"] = "Call hand_in with what you make of each."
    elif call.taken or call.name == LookAtList.name:  # rows that it has seen can now be changed
        result["steps"] = results.steps(LiveDesk.of(call.run))
    return result


def _made_by(caller: Caller) -> QuerySet[Request]:
    """A program that has yet to pass is shown nothing of what Staffroom's own model did in its place."""
    made = caller.agent.employee.requests
    return made.all() if caller.is_at_work else made.none()


def _own(caller: Caller, request_id: UUID) -> Request:
    if not (request := _made_by(caller).filter(pk=request_id).first()):
        raise RefusedError("You have made no request with that id.")
    return request
