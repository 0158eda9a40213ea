"""A freedom's counters, and starting its probation again. Callers hold the agent's lock."""

from datetime import UTC
from uuid import UUID

from django.db.models import QuerySet

from ledger.prepared import save
from probation.endings import send_back_queued
from probation.models import Employee, Freedom, Request
from probation.rules import counters
from probation.rules.counters import Approval, Counters
from probation.rules.gate import Reason


def count_approval(freedom: Freedom, request: Request, *, in_turn: bool) -> None:
    """The request has been saved as one that counts."""
    if in_turn:
        freedom.counters = counters.add(freedom.counters, _approval(request))
        save(freedom, *vars(freedom.counters))
    else:
        recount(freedom)


def recount(freedom: Freedom) -> None:
    clicks = _counted(freedom.pk, freedom.term).only("decided_at", "decided_on", "batch", "freedom")
    freedom.counters = counters.count(map(_approval, clicks))
    freedom.save()


def start_again(employee: Employee, freedom: Freedom) -> None:
    """Back on probation with every counter at zero. Calls that have not started go back to waiting."""
    freedom.term += 1
    freedom.counters = Counters()
    freedom.earned_at = freedom.signed_by = freedom.declined_at_sitting = None
    freedom.save()
    send_back_queued(employee, freedom.requests.all(), Reason.ON_PROBATION)


def _counted(freedom: UUID, term: int) -> QuerySet[Request]:
    return Request.objects.filter(freedom=freedom, term=term, counts=True)


def _approval(request: Request) -> Approval:
    if request.decided_at is None or request.decided_on is None:
        raise ValueError("Only an approved request can count.")
    return Approval(request.decided_at.astimezone(UTC), request.decided_on, str(request.batch))
