"""One call's path, from the gate's answer to its outcome."""

from datetime import date
from uuid import UUID

from audit.replay.employee import Employee
from audit.replay.faults import BreachError, insist
from audit.replay.house import IN_FLIGHT, JUDGES
from audit.replay.state import Request, Stage
from ledger.entry_format import Record
from probation.rules.counters import Approval, is_clean
from probation.rules.gate import HARMLESS, LIFETIME, Answer, Call, Reason, Standing, gate, may_start

_WHY_NOT = {
    Reason.NOT_CLEARED: "that version of the job was not cleared to work",
    Reason.PAUSED: "the agent was paused",
    Reason.NOT_IN_JOB: "the tool was not in the job file",
    Reason.INVALID: "its details were not valid",
    Reason.ALREADY_REFUSED: "a person had already refused it",
    Reason.ON_PROBATION: "the agent had not earned that freedom",
    Reason.NOT_COVERED: "the agent's freedom did not reach that far",
    Reason.REFUSED_BEFORE: "a person had once turned it down",
    Reason.OVER_CAP: "the agent had reached its daily cap",
    Reason.HARMLESS: "it only read, or left a note",
    Reason.EARNED: "the agent had earned that freedom",
}


def propose(employee: Employee, record: Record) -> None:
    facts = record.facts
    insist(record.subject not in employee.requests, "The same request was made twice.")
    if record.actor:
        employee.house.require(record, JUDGES)
    kind = employee.tools.get(facts["tool"])
    freedom = employee.freedoms[facts["tool"]] if kind and kind not in HARMLESS else None
    request = Request(
        tool=facts["tool"],
        fingerprint=facts["fingerprint"],
        digest=facts["digest"],
        made_at=record.at,
        freedom=freedom,
        term=freedom.term if freedom else 0,
        edited=bool(record.actor or facts["replaces"]),
    )
    reason = _look(employee, request, record)
    _must_be_recorded(reason, record)
    if reason.answer is Answer.RUN and not request.edited:
        request.stage = Stage.QUEUED
    if reason.answer is not Answer.REFUSE:
        employee.requests[record.subject] = request


def approve(employee: Employee, record: Record) -> None:
    request = _find(employee, record, "A request was approved when it was not waiting.", Stage.WAITING)
    insist(record.facts["digest"] == request.digest, "What was approved is not what was asked for.")
    insist(_is_in_time(request, record), "A request was approved after it had expired.")
    request.stage = Stage.QUEUED
    request.approval = Approval(record.at, employee.house.date_of(record), str(record.facts["batch"]))


def send_back(employee: Employee, record: Record) -> None:
    request = _unstarted(employee, record)
    request.permanent |= Reason(record.facts["reason"]).is_permanent
    request.send_back()


def block(employee: Employee, record: Record) -> None:
    _must_be_recorded(_look(employee, _unstarted(employee, record), record), record)
    end(employee, record)


def end(employee: Employee, record: Record) -> None:
    _unstarted(employee, record)
    del employee.requests[record.subject]


def start(employee: Employee, record: Record) -> None:
    request = _find(
        employee,
        record,
        "An action ran without authority: it was never asked for, had been turned down, or had already run.",
        Stage.WAITING,
        Stage.QUEUED,
    )
    insist(record.facts["digest"] == request.digest, "What ran is not what was asked for and approved.")
    insist(
        not employee.house.stopped,
        "An action ran without authority: the office was stopped, and no owner had signed to resume it.",
    )
    was_permanent = request.permanent
    reason = _look(employee, request, record)
    # Whoever approved a message to a contact did not approve one to a stranger.
    approved = request.approval is not None and request.permanent == was_permanent
    if not may_start(reason, approved=approved):
        unapproved = "" if reason.answer is Answer.REFUSE else "no person's approval was in force, and "
        raise BreachError(f"An action ran without authority: {unapproved}{_why(reason)}.")
    insist(request.stage is Stage.QUEUED, "An action ran without authority: it was waiting for a person.")
    insist(record.facts["approved"] == approved, "It misstates whether a person had approved the action.")
    _must_be_recorded(reason, record)
    if request.freedom and not approved:
        request.freedom.usage = request.freedom.usage.with_call(_today(employee, request, record))
    request.stage = Stage.STARTED


def finish(employee: Employee, record: Record) -> None:
    facts = record.facts
    request = _find(employee, record, "An action finished that had not started.", Stage.STARTED)
    if facts["state"] == "unknown":
        return
    del employee.requests[record.subject]
    if request.freedom and request.approval and facts["state"] == "done":
        clean = is_clean(
            edited=request.edited,
            permanent=request.permanent,
            repeat=facts["repeat"],
            had_effect=facts["had_effect"],
            same_probation=request.term == request.freedom.term,
        )
        if clean:
            request.freedom.clean[record.subject] = request.approval


def settle(employee: Employee, record: Record) -> None:
    request = _find(employee, record, "An action was settled that had not started.", Stage.STARTED)
    request.stage = Stage.SETTLED


def take_effect(employee: Employee, record: Record) -> None:
    if record.kind == "page.taken_down" and record.actor:  # a person needs no request for this
        employee.house.require(record, JUDGES)
        return
    request = employee.requests.get(UUID(record.facts["request"]))
    insist(
        request and request.has_started and request.freedom,
        "A change was made without authority: no request that could make it had started.",
    )


def _look(employee: Employee, request: Request, record: Record) -> Reason:
    """Ask the gate again. What the tool's code found is taken from the entry, and all else is replayed."""
    freedom, today = request.freedom, _today(employee, request, record)
    call = Call(**record.facts["call"] | {"kind": employee.tools.get(request.tool)})
    standing = Standing(
        cleared=employee.is_cleared_as(request.fingerprint),
        paused=employee.paused or employee.house.stopped,
        earned=bool(freedom and freedom.earned),
        used_today=freedom.usage.as_of(today).calls if freedom else 0,
        daily_cap=employee.house.numbers(record).daily_cap,
    )
    reason = gate(call, standing)
    request.permanent |= reason.is_permanent
    return reason


def _today(employee: Employee, request: Request, record: Record) -> date:
    """Going back a day, by clock or time zone, renews no cap."""
    used_on = request.freedom.usage.on if request.freedom else None
    if used_on and record.facts["date"] <= used_on.isoformat():
        return used_on
    return employee.house.date_of(record)


def _is_in_time(request: Request, approval: Record) -> bool:
    if approval.at - request.made_at < LIFETIME + IN_FLIGHT:
        return True
    # After a clock is set back, an approval borrows the time of the latest one that counts.
    counted = request.freedom.clean.values() if request.freedom else ()
    return any(earlier.at == approval.at for earlier in counted)


def _must_be_recorded(reason: Reason, record: Record) -> None:
    if record.facts["reason"] != reason:
        raise BreachError(f"The gate's recorded answer is not the one that the rules give: {_why(reason)}.")


def _why(reason: Reason) -> str:
    return "it was of a kind that always needs a person" if reason.is_permanent else _WHY_NOT[reason]


def _unstarted(employee: Employee, record: Record) -> Request:
    problem = "It speaks of a request that was never made, or had already started or ended."
    return _find(employee, record, problem, Stage.WAITING, Stage.QUEUED)


def _find(employee: Employee, record: Record, problem: str, *stages: Stage) -> Request:
    request = employee.requests.get(record.subject)
    if request is None or request.stage not in stages:
        raise BreachError(problem)
    return request
