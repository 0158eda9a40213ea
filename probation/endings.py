"""Moves that several changes make on requests whose agent they have locked."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from office.models import Person
from office.tasks import enqueue
from probation.locking import enter
from probation.models import QUEUED, Employee, Request, State
from probation.rules.gate import Answer, Reason


def wake(request: Request) -> None:
    """Queue the request's task, in the same transaction as whatever it is to act on."""
    enqueue(request.task, request_id=str(request.pk))


def end(
    request: Request, state: State, *, by: Person | None = None, facts: Mapping[str, Any] | None = None
) -> None:
    """End a request that never started, and let its agent know."""
    request.state = state
    request.save()
    enter(
        request.employee,
        f"request.{state}",
        by=by,
        subject=request.pk,
        facts={"digest": request.digest, **(facts or {})},
        details={"sentence": request.sentence, "comment": request.comment},
    )
    wake(request)


def send_back(request: Request, reason: Reason) -> None:
    """Take away a queued call's authority, so that it waits for a person."""
    request.state, request.reason = State.WAITING, reason
    request.decided_by = request.decided_at = request.decided_on = request.batch = None
    request.save()
    enter(
        request.employee,
        "request.returned",
        subject=request.pk,
        facts={"reason": reason},
        details={"sentence": request.sentence},
    )


def send_back_queued(employee: Employee, requests: QuerySet[Request], reason: Reason) -> None:
    """A call that had a reason of its own to wait keeps it."""
    # Few in the whole office are ever queued. Asked together, SQLite would read all this agent's requests.
    queued = list(Request.objects.filter(state__in=QUEUED).values_list("pk", "employee"))
    theirs = [pk for pk, whose in queued if whose == employee.pk]
    for request in requests.filter(pk__in=theirs, freedom__isnull=False).order_by("made_at"):
        request.employee = employee
        own = Reason(request.reason)
        send_back(request, own if own.answer is Answer.WAIT else reason)
