"""A freedom's card: where each counter stands, what is still missing, and the earliest date."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from office.models import Person
from office.wording import count, listed
from probation import policy, promotions
from probation.explanations import REASONS
from probation.models import Freedom
from probation.rules import counters
from probation.rules.counters import Numbers
from probation.rules.gate import PERMANENT, Kind, can_be_earned


@dataclass(frozen=True)
class Meter:
    noun: str
    have: int
    need: int

    @property
    def shown(self) -> int:
        return min(self.have, self.need)


@dataclass(frozen=True)
class Card:
    freedom: Freedom
    numbers: Numbers
    now: datetime

    @property
    def always_asks(self) -> str:
        """Why this freedom can never be earned; empty when it can."""
        reason = PERMANENT.get(Kind(self.freedom.kind))
        return REASONS[reason] if reason else ""

    @property
    def meters(self) -> list[Meter]:
        freedom, numbers = self.freedom, self.numbers
        return [
            Meter("clean approval", freedom.approvals, numbers.approvals),
            Meter("sitting", freedom.sittings, numbers.sittings),
            Meter("day", counters.days(freedom.counters, self.now), numbers.days),
        ]

    @property
    def is_ready(self) -> bool:
        return promotions.is_ready(self.freedom, self.numbers, self.now)

    @property
    def missing(self) -> str:
        short = [
            count(meter.need - meter.have, f"more {meter.noun}")
            for meter in self.meters
            if meter.have < meter.need
        ]
        return listed([*short, f"{self.freedom.employee.signer}’s signature"])

    @property
    def earliest(self) -> date:
        """The first date on which it could be ready, if there were a sitting every day until then."""
        freedom, today = self.freedom, timezone.localdate(self.now)
        old_enough = timezone.localdate((freedom.first_at or self.now) + self.numbers.days * counters.DAY)
        to_come = self.numbers.sittings - freedom.sittings
        one_is_possible_today = freedom.sitting_on != today
        return max(today, old_enough, today + timedelta(days=to_come - one_is_possible_today))


def ready_for(signer: Person) -> QuerySet[Freedom]:
    """What to tell a signer about. After they decline, that waits for one more sitting."""
    numbers = policy.current().numbers
    return (
        Freedom.objects.filter(employee__signer=signer, in_job=True, earned_at=None)
        .filter(kind__in=[kind for kind in Kind if can_be_earned(kind)])
        .filter(approvals__gte=numbers.approvals, sittings__gte=numbers.sittings)
        .filter(first_at__lte=timezone.now() - numbers.days * counters.DAY)
        .exclude(declined_at_sitting__gte=F("sittings"))
        .order_by("first_at", "pk")
    )


def cards(freedoms: Iterable[Freedom]) -> list[Card]:
    numbers, now = policy.current().numbers, timezone.now()
    return [Card(freedom, numbers, now) for freedom in freedoms]
