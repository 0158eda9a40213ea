"""The one gate that every tool call passes: gathering the facts, and recording the rules' answer."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date
from hashlib import sha256
from typing import Any
from uuid import UUID

import rfc8785
from django.utils import timezone

from office import business
from office.models import Person
from probation import policy
from probation.endings import wake
from probation.locking import enter, locked
from probation.models import Employee, Request, State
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


@dataclass(frozen=True)
class Look:
    """One look at the gate: what it saw, and its answer."""

    call: Call
    reason: Reason
    today: date
    policy: int

    def as_facts(self) -> dict[str, Any]:
        return {"call": asdict(self.call), "reason": self.reason, "date": self.today, "policy": self.policy}


def propose(
    employee_id: UUID, proposal: Proposal, *, fingerprint: str, work: UUID, key: str, task: str
) -> Request:
    """Put a call to the gate. One that may run on an earned freedom is queued under `task`.

    A harmless one is left for the caller to run, since it is waiting for the answer.
    """
    with locked(employee_id) as employee:
        if made := Request.objects.filter(key=key).first():
            return made
        request = Request(employee=employee, fingerprint=fingerprint, work=work, key=key, task=task)
        admit(request, proposal)
        if request.reason == Reason.EARNED:
            wake(request)
        return request


def admit(request: Request, proposal: Proposal, *, by: Person | None = None) -> None:
    """Fill in a new request of a locked agent, and store it with the gate's answer."""
    employee, findings = request.employee, proposal.findings
    request.tool, request.sentence = proposal.tool, storable(proposal.sentence)
    request.payload = rfc8785.dumps(dict(proposal.arguments)).decode()
    request.salt = secrets.token_hex(16)
    request.digest = digest_of(request)
    request.likeness = sha256(f"{employee.pk}\n{request.tool}\n{request.payload}".encode()).hexdigest()
    request.stranger, request.caution = findings.stranger, findings.caution
    request.freedom = employee.freedoms.filter(tool=request.tool, in_job=True).first()
    request.term = request.freedom.term if request.freedom else 0

    seen = look(request, findings, by_agent=by is None)
    request.reason, request.state = seen.reason, _FIRST_STATE[seen.reason.answer]
    if by and request.state == State.ALLOWED:
        request.state = State.WAITING  # a person's edit runs on their approval, never on the agent's freedom
    request.save(force_insert=True)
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


def look(request: Request, findings: Findings, *, by_agent: bool) -> Look:
    """Ask the rules about a request whose agent is locked. Past refusals bind the agent, not a person."""
    employee, freedom = request.employee, request.freedom
    office = business.current()
    today = timezone.localdate(timezone=office.zone)
    in_force = policy.current()
    call = Call(
        kind=_kind(employee, request.tool),
        valid=not findings.invalid,
        stranger=findings.stranger,
        covered=not findings.not_covered,
        **(_refusals(request) if by_agent and freedom else {}),
    )
    standing = Standing(
        cleared=employee.is_cleared_as(request.fingerprint),
        paused=employee.paused or office.stopped_at is not None,
        earned=bool(freedom and freedom.earned_at),
        used_today=freedom.usage.as_of(today).calls if freedom else 0,
        daily_cap=in_force.daily_cap,
    )
    return Look(call, gate(call, standing), today, in_force.pk)


def digest_of(request: Request) -> str:
    return sha256(f"{request.salt}\n{request.tool}\n{request.payload}".encode()).hexdigest()


def storable(text: str) -> str:
    """A model or a document can supply a null character, which PostgreSQL would refuse to record."""
    return text.replace("\0", "\\0")


def _kind(employee: Employee, tool: str) -> Kind | None:
    return Kind(employee.tools[tool]) if tool in employee.tools else None


def _refusals(request: Request) -> dict[str, Any]:
    turned_down = Request.objects.filter(state__in=(State.REFUSED, State.EDITED))
    same_call = list(turned_down.filter(likeness=request.likeness).values_list("work", flat=True))
    same_work = turned_down.filter(work=request.work, tool=request.tool, state=State.REFUSED)
    return {
        "refused_here": request.work in same_call,
        "refusals_here": same_work.count(),
        "refusals_ever": len(same_call),
    }
