"""A person's decision. It binds to one request and the digest of its arguments."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from ledger.prepared import save
from office.access import JUDGES, ask_to_require
from office.business import STOPPED
from office.errors import RefusedError
from office.models import Person
from probation.endings import end, wake
from probation.explanations import RESTORED, became_of, why
from probation.gate import Proposal, admit
from probation.locking import ask_for_request, enter
from probation.models import Request, State
from probation.precedents import last_counted_at


@dataclass(frozen=True)
class Click:
    """However many requests one click approves, it counts once for each freedom."""

    batch: uuid.UUID = field(default_factory=uuid.uuid4)
    at: datetime = field(default_factory=timezone.now)


def approve(request: Request, digest: str, *, by: Person) -> Request:
    with _deciding(request, digest, by) as (request, floor):
        _approve(request, by, Click(), floor)
        return request


def approve_many(shown: Sequence[tuple[Request, str]], *, by: Person) -> list[tuple[Request, str]]:
    """Approve each on its own. Returns each request with why it was not approved, or with nothing."""
    click, report = Click(), []
    for request, digest in shown:
        try:
            with _deciding(request, digest, by) as (current, floor):
                if current.is_permanent:
                    raise RefusedError("This kind of request is approved on its own page, one at a time.")
                if current.restored:
                    raise RefusedError(f"{RESTORED} Then approve it on its own page.")
                _approve(current, by, click, floor)
        except RefusedError as refusal:
            report.append((request, str(refusal)))
        else:
            report.append((current, ""))
    return report


def refuse(request: Request, digest: str, *, reason: str, by: Person) -> None:
    with _deciding(request, digest, by) as (request, _):
        turn_down(request, State.REFUSED, reason, by)


def edit(request: Request, digest: str, proposal: Proposal, *, by: Person) -> Request:
    """Replace a request with the person's own version, which meets the gate as any call does.

    The edit is approved too, unless it has become a permanent kind: then they are first shown why.
    """
    with _deciding(request, digest, by) as (original, floor):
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
            _approve(edited, by, Click(), floor)
        return edited


def turn_down(request: Request, state: State, comment: str, by: Person) -> None:
    request.decided_by, request.decided_at, request.comment = by, timezone.now(), comment
    end(request, state, by=by, facts={"role": by.role})


def _approve(request: Request, by: Person, click: Click, floor: datetime | None) -> None:
    office = request.employee.house
    if office.is_stopped:
        raise RefusedError(STOPPED)
    if request.employee.paused:
        raise RefusedError(f"{request.employee} is paused. Resume it before you approve this.")
    request.state, request.decided_by = State.APPROVED, by
    at = max(click.at, floor or click.at)  # so a clock set back gains no day and no sitting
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


@contextmanager
def _deciding(shown: Request, digest: str, by: Person) -> Iterator[tuple[Request, datetime | None]]:
    """The request, locked and still open, and the time of the last approval that counts for its freedom."""
    with transaction.atomic():
        wait = ask_for_request(shown, with_freedom=False)
        check_role, last = ask_to_require(by, JUDGES), last_counted_at(shown.pk)
        request, (floor,) = wait(), last.get()
        check_role()
        _must_be_open(request, digest)
        yield request, floor


def _must_be_open(request: Request, digest: str) -> None:
    if request.state != State.WAITING:
        raise RefusedError(f"Your click changed nothing. {became_of(request)}")
    if timezone.now() >= request.expires_at:
        raise RefusedError("Your click changed nothing. This request has expired.")
    if digest != request.digest:
        raise RefusedError("That button belongs to a different request. Read this one, then decide.")
