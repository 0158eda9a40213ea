"""What earlier requests mean for this one. Ask once its agent's lock has been asked for."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from ledger.prepared import Select
from probation.models import Request, State


class Precedents(NamedTuple):
    is_repeat: bool  # the same call has been done before
    shares_a_click: bool  # with an approval of the same tool that counts
    last_counted_at: datetime | None  # in the same probation

    def is_next_to_count(self, request: Request) -> bool:
        last, own = self.last_counted_at, request.decided_at
        return not self.shares_a_click and not (last and own and last >= own)


@Select
def last_counted_at(pk: UUID) -> QuerySet[Request, tuple[Any]]:
    return Request.objects.filter(pk=pk).values_list(_last_counted_at())


@Select
def precedents(pk: UUID) -> QuerySet[Request, Any]:
    done = Request.objects.filter(likeness=OuterRef("likeness"), state=State.DONE)
    # By tool and not by freedom, or the planner could read all that the freedom has ever counted.
    same_click = Request.objects.filter(batch=OuterRef("batch"), tool=OuterRef("tool"), counts=True)
    return Request.objects.filter(pk=pk).values_list(Exists(done), Exists(same_click), _last_counted_at())


def _last_counted_at() -> Subquery:
    counted = Request.objects.filter(freedom=OuterRef("freedom"), term=OuterRef("term"), counts=True)
    return Subquery(counted.order_by("-decided_at").values("decided_at")[:1])
