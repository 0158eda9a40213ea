"""A freedom's counters, and starting its probation again. Callers hold the agent's lock."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from ledger.prepared import Select, save
from probation.endings import send_back_queued
from probation.models import Employee, Freedom, Request
from probation.rules import counters
from probation.rules.counters import Approval, Counters
from probation.rules.gate import Reason


@Select
def _last_two(freedom: UUID, term: int) -> QuerySet[Request, tuple[Any]]:
    return _counted(freedom, term).order_by("-decided_at").values_list("decided_at")[:2]


@Select
def _counted_in(batch: UUID) -> QuerySet[Request, tuple[UUID]]:
    return Request.objects.filter(batch=batch, counts=True).values_list("freedom")


def approval_time(freedom: Freedom, now: datetime) -> datetime:
    """Never before an approval that already counts, so a clock set back gains no day and no sitting."""
    return max([now, *(at for (at,) in _last_two(freedom.pk, freedom.term))])


def count_approval(freedom: Freedom, request: Request) -> None:
    """The request has been saved as one that counts."""
    approval = _approval(request)
    same_click, last_two = _counted_in(UUID(approval.batch)), _last_two(freedom.pk, freedom.term)
    if sum(pk == freedom.pk for (pk,) in same_click) > 1 or sum(at >= approval.at for (at,) in last_two) > 1:
        recount(freedom)  # it shares a click with another, or finished out of turn
    else:
        freedom.counters = counters.add(freedom.counters, approval)
        save(freedom, *vars(freedom.counters))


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
