"""A person's decision. It binds to one request and the digest of its arguments."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from ledger.prepared import save
from office.access import JUDGES, require
from office.business import STOPPED
from office.errors import RefusedError
from office.models import Person
from probation import house
from probation.endings import end, wake
from probation.explanations import RESTORED, became_of, why
from probation.freedoms import approval_time
from probation.gate import Proposal, admit
from probation.locking import enter, locked_request
from probation.models import Request, State


@dataclass(frozen=True)
class Click:
    """However many requests one click approves, it counts once for each freedom."""

    batch: uuid.UUID = field(default_factory=uuid.uuid4)
    at: datetime = field(default_factory=timezone.now)


def approve(request: Request, digest: str, *, by: Person) -> Request:
    with locked_request(request) as request:
        _must_be_open(request, digest, by)
        _approve(request, by, Click())
        return request


def approve_many(shown: Sequence[tuple[Request, str]], *, by: Person) -> list[tuple[Request, str]]:
    """Approve each on its own. Returns each request with why it was not approved, or with nothing."""
    click, report = Click(), []
    for request, digest in shown:
        try:
            with locked_request(request) as current:
                _must_be_open(current, digest, by)
                if current.is_permanent:
                    raise RefusedError("This kind of request is approved on its own page, one at a time.")
                if current.restored:
                    raise RefusedError(f"{RESTORED} Then approve it on its own page.")
                _approve(current, by, click)
        except RefusedError as refusal:
            report.append((request, str(refusal)))
        else:
            report.append((current, ""))
    return report


def refuse(request: Request, digest: str, *, reason: str, by: Person) -> None:
    with locked_request(request) as request:
        _must_be_open(request, digest, by)
        turn_down(request, State.REFUSED, reason, by)


def edit(request: Request, digest: str, proposal: Proposal, *, by: Person) -> Request:
    """Replace a request with the person's own version, which meets the gate as any call does.

    The edit is approved too, unless it has become a permanent kind: then they are first shown why.
    """
    with locked_request(request) as original:
        _must_be_open(original, digest, by)
        if proposal.tool != original.tool:
            raise RefusedError("An edit cannot change which tool is used.")
        turn_down(original, State.EDITED, "", by)
        edited = Request(
            employee=original.employee,
            fingerprint=original.fingerprint,
            work=original.work,
            key=f"edit of {original.pk}",
            task=original.task,
            replaces=original,
        )
        admit(edited, proposal, by=by)
        if edited.state == State.BLOCKED:
            raise RefusedError(why(edited))
        if original.is_permanent or not edited.is_permanent:
            _approve(edited, by, Click())
        return edited


def turn_down(request: Request, state: State, comment: str, by: Person) -> None:
    request.decided_by, request.decided_at, request.comment = by, timezone.now(), comment
    end(request, state, by=by, facts={"role": by.role})


def _approve(request: Request, by: Person, click: Click) -> None:
    office = house.current()
    if office.is_stopped:
        raise RefusedError(STOPPED)
    if request.employee.paused:
        raise RefusedError(f"{request.employee} is paused. Resume it before you approve this.")
    request.state, request.decided_by = State.APPROVED, by
    at = approval_time(request.freedom, click.at) if request.freedom else click.at
    request.batch, request.decided_at = click.batch, at
    request.decided_on = office.date_at(at)
    save(request, "state", "decided_by_id", "batch", "decided_at", "decided_on")
    enter(
        request.employee,
        "request.approved",
        by=by,
        subject=request.pk,
        facts={"digest": request.digest, "role": by.role, "batch": click.batch, "date": request.decided_on},
        details={"sentence": request.sentence},
        at=at,
    )
    wake(request)


def _must_be_open(request: Request, digest: str, by: Person) -> None:
    require(by, JUDGES)
    if request.state != State.WAITING:
        raise RefusedError(f"Your click changed nothing. {became_of(request)}")
    if timezone.now() >= request.expires_at:
        raise RefusedError("Your click changed nothing. This request has expired.")
    if digest != request.digest:
        raise RefusedError("That button belongs to a different request. Read this one, then decide.")
