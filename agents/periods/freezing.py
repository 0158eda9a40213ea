"""Freezing a period once a person approves it, and reopening it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from agents.loop.exits import Exit
from agents.models import Period, Row, Work
from agents.periods.spans import Span
from agents.periods.strays import FINISHED, waiting_for, work_touching
from ledger.entries import record
from office.access import JUDGES, OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.people.signatures import digest
from office.planner import Unindexed
from office.wording import count


def period_of(list_name: str, span: Span) -> Period:
    """An open period is only a way of looking at the list, so making one is not a ledger entry."""
    return Period.objects.get_or_create(list_name=list_name, first=span.first, last=span.last)[0]


def rows_in(period: Period) -> QuerySet[Row]:
    rows = Row.objects.current().filter(list_name=period.list_name)
    return rows.filter(dated__range=(period.first, period.last)).order_by("dated", "added_at", "pk")


def undated(period: Period) -> QuerySet[Row]:
    return Row.objects.current().filter(list_name=period.list_name, dated=None).order_by("added_at")


def handed_back(period: Period) -> QuerySet[Work]:
    """Work that may be hiding a row, and that nobody has marked as dealt with. The latest comes first."""
    return work_touching(period).filter(state=Work.State.HANDED_BACK).order_by("-given_at")


def digest_of(period: Period) -> str:
    """A row never changes but by a new version, so the ids say everything."""
    return digest([str(row_id) for row_id in rows_in(period).values_list("pk", flat=True)])


def hindrance(period: Period) -> str:
    """Why it cannot be frozen yet; empty when it can."""
    if timezone.localdate() <= period.last:
        return "It has not ended yet, so more may come."
    work = period.work.alias(its_state=Unindexed("state"))
    if waiting_for(period) or work.exclude(state__in=(*FINISHED, Work.State.ASKING)).exists():
        return "Some of its work is still in hand, or waiting for your decision."
    if work.filter(its_state=Work.State.HANDED_BACK).exclude(runs__exit=Exit.ANSWERED).exists():
        return "Some of its work did not finish. Try that again, or mark it as dealt with."
    if dateless := undated(period).count():
        return (
            f"The list has {count(dateless, 'row')} with no date, which may belong here. Rule on each first."
        )
    return ""


@transaction.atomic
def freeze(period: Period, shown: str, *, by: Person) -> None:
    require(by, JUDGES)
    period = Period.objects.select_for_update().get(pk=period.pk)
    if period.frozen_at:
        raise RefusedError(f"{period} is already frozen.")
    if why := hindrance(period):
        raise RefusedError(f"{period} cannot be frozen. {why}")
    if shown != digest_of(period):
        raise RefusedError("Its rows have changed since you opened the page. Read them, then decide.")
    period.frozen_at, period.frozen_by = timezone.now(), by
    period.save()
    rows = rows_in(period).count()
    record(
        "period.frozen",
        actor=by.id,
        subject=period.pk,
        facts={"first": period.first, "last": period.last, "rows": rows, "digest": shown},
        details={"sentence": f"“{period.list_name}”, with {count(rows, 'row')}"},
    )


@transaction.atomic
def reopen(period: Period, *, reason: str, by: Person) -> None:
    require(by, OWNERS)
    if not Period.objects.filter(pk=period.pk).exclude(frozen_at=None).update(frozen_at=None, frozen_by=None):
        raise RefusedError(f"{period} is not frozen.")
    record(
        "period.reopened",
        actor=by.id,
        subject=period.pk,
        facts={"first": period.first, "last": period.last},
        details={"sentence": f"“{period.list_name}”, because “{reason}”"},
    )
