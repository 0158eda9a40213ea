"""The one gate that every tool call passes: gathering the facts, and recording the rules' answer."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import UUID

import rfc8785
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ledger.prepared import Select, insert
from office.models import Person
from probation.endings import wake
from probation.locking import ask_for_lock, enter
from probation.models import Employee, Freedom, Request, State
from probation.rules.gate import Answer, Call, Kind, Reason, Standing, gate

_FIRST_STATE = {Answer.REFUSE: State.BLOCKED, Answer.WAIT: State.WAITING, Answer.RUN: State.ALLOWED}


@dataclass(frozen=True)
class Findings:
    """What the tool's own code established about a call."""

    invalid: str = ""  # what is wrong with the arguments
    stranger: bool = False
    not_covered: str = ""  # why an earned freedom would not reach it

    @property
    def caution(self) -> str:
        return storable(self.invalid or self.not_covered)


@dataclass(frozen=True)
class Proposal:
    tool: str
    arguments: Mapping[str, Any]
    sentence: str  # what will happen, written by code
    findings: Findings = Findings()

    @property
    def payload(self) -> str:
        return rfc8785.dumps(dict(self.arguments)).decode()


@dataclass(frozen=True)
class Look:
    """One look at the gate: what it saw, and its answer."""

    call: Call
    reason: Reason
    today: date
    policy: int

    def as_facts(self) -> dict[str, Any]:
        return {"call": vars(self.call), "reason": self.reason, "date": self.today, "policy": self.policy}


class Refusals(NamedTuple):
    """What people have turned down. It binds the agent, and not a person who approves or edits."""

    same_call: Iterable[tuple[UUID]]  # the work that each was in
    same_work: Iterable[tuple[str]]  # the tool of each


NO_REFUSALS = Refusals((), ())


@Select
def _made(key: str) -> QuerySet[Request]:
    return Request.objects.filter(key=key)


@Select
def _freedom(employee: UUID, tool: str) -> QuerySet[Freedom]:
    return Freedom.objects.filter(employee=employee, tool=tool, in_job=True).order_by()


@Select
def _turned_down(likeness: str) -> QuerySet[Request, tuple[UUID]]:
    return Request.objects.filter(likeness=likeness, state__in=(State.REFUSED, State.EDITED)).values_list(
        "work"
    )


@Select
def _refused_in(work: UUID) -> QuerySet[Request, tuple[str]]:
    return Request.objects.filter(work=work, state=State.REFUSED).values_list("tool")


def propose(
    employee_id: UUID,
    proposal: Proposal,
    *,
    fingerprint: str,
    work: UUID,
    key: str,
    task: str,
    queue: bool = True,
) -> Request:
    """Put a call to the gate. One that may run on an earned freedom is queued under `task`.

    A harmless one is left for the caller to run, since it is waiting for the answer. Without `queue`, so
    is an earned one.
    """
    request = Request(employee_id=employee_id, fingerprint=fingerprint, work=work, key=key, task=task)
    _fill_in(request, proposal)
    with transaction.atomic():
        wait, earlier = ask_for_lock(employee_id), _made(key)
        freedom, refusals = _freedom(employee_id, request.tool), refusals_of(request)
        request.employee = wait()
        if made := earlier.first():
            return made
        _store(request, proposal.findings, freedom.first(), refusals, by=None)
        if queue and request.reason == Reason.EARNED:
            wake(request)
        return request


def admit(request: Request, proposal: Proposal, *, by: Person | None = None) -> None:
    """Fill in a new request of a locked agent, and store it with the gate's answer."""
    _fill_in(request, proposal)
    freedom, refusals = (
        _freedom(request.employee_id, request.tool),
        NO_REFUSALS if by else refusals_of(request),
    )
    _store(request, proposal.findings, freedom.first(), refusals, by)


def _fill_in(request: Request, proposal: Proposal) -> None:
    request.tool, request.sentence = proposal.tool, storable(proposal.sentence)
    request.payload = proposal.payload
    request.salt = secrets.token_hex(16)
    request.digest = digest_of(request)
    request.likeness = likeness_of(request.employee_id, request.tool, request.payload)
    request.stranger, request.caution = proposal.findings.stranger, proposal.findings.caution


def _store(
    request: Request, findings: Findings, freedom: Freedom | None, refusals: Refusals, by: Person | None
) -> None:
    employee, request.freedom, request.term = request.employee, freedom, freedom.term if freedom else 0
    seen = look(request, findings, refusals)
    request.reason, request.state = seen.reason, _FIRST_STATE[seen.reason.answer]
    if by and request.state == State.ALLOWED:
        request.state = State.WAITING  # a person's edit runs on their approval, never on the agent's freedom
    insert(request)
    enter(
        employee,
        "call.proposed",
        by=by,
        subject=request.pk,
        facts={
            # A name that is not in the job file is the model's own text, so it belongs in the details.
            "tool": request.tool if request.tool in employee.tools else None,
            "fingerprint": request.fingerprint,
            "work": request.work,
            "digest": request.digest,
            "replaces": request.replaces_id,
            **seen.as_facts(),
        },
        details={
            "tool": request.tool,
            "sentence": request.sentence,
            "arguments": request.arguments,
            "salt": request.salt,
        },
    )


def refusals_of(request: Request) -> Refusals:
    return Refusals(_turned_down(request.likeness), _refused_in(request.work))


def look(request: Request, findings: Findings, refusals: Refusals) -> Look:
    """Ask the rules about a request whose agent is locked."""
    employee, freedom, office = request.employee, request.freedom, request.employee.house
    same_call, same_work = (list(refusals.same_call), refusals.same_work) if freedom else ([], ())
    today = office.date_at(timezone.now())
    call = Call(
        kind=_kind(employee, request.tool),
        valid=not findings.invalid,
        stranger=findings.stranger,
        covered=not findings.not_covered,
        refused_here=(request.work,) in same_call,
        refusals_here=sum(tool == request.tool for (tool,) in same_work),
        refusals_ever=len(same_call),
    )
    standing = Standing(
        cleared=employee.is_cleared_as(request.fingerprint),
        paused=employee.paused or office.is_stopped,
        earned=bool(freedom and freedom.earned_at),
        used_today=freedom.usage.as_of(today).calls if freedom else 0,
        daily_cap=office.daily_cap,
    )
    return Look(call, gate(call, standing), today, office.policy)


def digest_of(request: Request) -> str:
    return sha256(f"{request.salt}\n{request.tool}\n{request.payload}".encode()).hexdigest()


def likeness_of(employee_id: UUID, tool: str, payload: str) -> str:
    return sha256(f"{employee_id}\n{tool}\n{payload}".encode()).hexdigest()


def storable(text: str) -> str:
    """A model or a document can supply a null character, which PostgreSQL would refuse to record."""
    return text.replace("\0", "\\0")


def _kind(employee: Employee, tool: str) -> Kind | None:
    return Kind(employee.tools[tool]) if tool in employee.tools else None
