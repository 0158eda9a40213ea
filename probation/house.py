"""What holds for the whole office, as the gate needs it at every call."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet, Subquery

from ledger.prepared import Select
from office.models import Business
from probation.models import Policy
from probation.rules.counters import Numbers


@dataclass(frozen=True, slots=True)
class House:
    zone: ZoneInfo
    is_stopped: bool
    policy: int
    daily_cap: int

    def date_at(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()


@Select
def _house() -> QuerySet[Business, Any]:
    newest = Policy.objects.order_by("-pk")[:1]
    policy, cap = Subquery(newest.values("pk")), Subquery(newest.values("daily_cap"))
    return Business.objects.values_list("time_zone", "stopped_at", policy, cap)


def current() -> House:
    zone, stopped_at, policy, daily_cap = _house.get()
    return House(ZoneInfo(zone), stopped_at is not None, policy or 0, daily_cap or Numbers.daily_cap)
