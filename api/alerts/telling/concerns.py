"""What needs a person now. It is read from the office's state, so no change has to report itself."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from django.db.models import Exists, OuterRef, QuerySet, Sum

from agents.costs import budgets
from agents.inbox import contents
from agents.models import MonthlyBudget, Spending
from api.alerts.models import Channel, Concern, Off, Webhook
from api.alerts.telling.topics import STOPPED
from exams.models import Attempt
from office import business
from office.people.roles import judges
from probation.cards import ready_for
from probation.models import Employee, Request, State

NEARLY_SPENT = Decimal("0.8")
MAILBOX_FAILURES = 2  # one is often only a dropped connection


def _stop() -> Iterator[Concern]:
    if at := business.current().stopped_at:
        yield Concern(subject=_known_by(at))


def _ready_freedoms() -> Iterator[Concern]:
    for signer in judges().filter(pk__in=Employee.objects.values("signer")):
        for freedom in ready_for(signer):
            subject = _known_by(freedom.pk, freedom.term, signer.pk)
            yield Concern(subject=subject, person=signer, path=freedom.get_absolute_url())


def _attempts(*states: Attempt.State) -> Iterator[Concern]:
    """Each agent's last, if it is in one of these states."""
    later = Attempt.objects.filter(
        version__agent=OuterRef("version__agent"), started_at__gt=OuterRef("started_at")
    )
    last = Attempt.objects.filter(~Exists(later), version__agent__employee__dismissed=False)
    for attempt in last.filter(state__in=states).only("pk"):
        yield Concern(subject=attempt.pk, path=attempt.get_absolute_url())


def _budgets() -> Iterator[Concern]:
    month = budgets.this_month()
    spent = dict(Spending.objects.filter(month=month).values_list("agent").annotate(Sum("dollars")))
    spent[None] = sum(spent.values(), Decimal(0))
    limits = dict(MonthlyBudget.objects.values_list("agent", "dollars")) | {None: budgets.office_budget()}
    # Spending dips whenever money that was set aside is given back, and must not be announced at each rise.
    noticed = set(Concern.objects.filter(topic="budget").values_list("subject", flat=True))
    for whose, dollars in limits.items():
        subject = _known_by(month, whose, dollars)
        if subject in noticed or (dollars and spent.get(whose, 0) >= dollars * NEARLY_SPENT):
            yield Concern(subject=subject)


def _outlets() -> Iterator[Concern]:
    for kind in (Channel, Webhook):
        for outlet in kind.objects.exclude(off=Off.BY_OWNER):
            if outlet.off or outlet.has_failed_for_long:
                yield Concern(subject=outlet.pk, path=outlet.get_absolute_url())


def _known_by(*parts: object) -> UUID:
    return uuid5(NAMESPACE_URL, " ".join(map(str, parts)))


# There can be very many of these, so the database works out which are new.
ROWS: dict[str, Callable[[], QuerySet[Any]]] = {
    "unknown": lambda: Request.objects.filter(state=State.UNKNOWN),
    "waiting": contents.waiting,
    "handed_back": contents.handed_back,
    "unsorted": contents.unclear,
    "mailbox": lambda: contents.troubled().filter(failures__gte=MAILBOX_FAILURES),
}
WORKED_OUT: dict[str, Callable[[], Iterator[Concern]]] = {
    STOPPED: _stop,
    "ready": _ready_freedoms,
    "exam_failed": lambda: _attempts(Attempt.State.FAILED),
    "exam_held": lambda: _attempts(Attempt.State.HELD, Attempt.State.MARKING),
    "budget": _budgets,
    "outlet": _outlets,
}
