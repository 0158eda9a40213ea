"""What an owner can do to a channel and to a webhook alike, and what a restore does to both."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from api.alerts.models import Channel, Delivery, Off, Outlet, Webhook
from ledger.entries import record
from ledger.models import Entry
from office import secrets
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person

MOST = 20  # of each kind, since each may take a thread


def enter(outlet: Outlet, change: str, *, by: Person | None, **facts: Any) -> None:
    record(
        f"{outlet.noun}.{change}",
        actor=by.id if by else None,
        subject=outlet.pk,
        facts=facts,
        details={"name": outlet.name, "where": outlet.where},
    )


@transaction.atomic
def add(outlet: Outlet, address: str, *, by: Person, **facts: Any) -> None:
    require(by, OWNERS)
    if type(outlet)._default_manager.count() >= MOST:
        raise RefusedError(f"An office has at most {MOST} {outlet.noun}s. Remove one first.")
    outlet.encrypted_address, outlet.restores = secrets.encrypt(address), _restores()
    outlet.save(force_insert=True)
    enter(outlet, "added", by=by, **facts)


@transaction.atomic
def remove(outlet: Outlet, *, by: Person) -> None:
    require(by, OWNERS)
    if stored := _stored(outlet).select_for_update().first():  # or a worker could add a delivery meanwhile
        stored.delete()
        enter(outlet, "removed", by=by)


@transaction.atomic
def switch_on(outlet: Outlet, *, by: Person) -> None:
    require(by, OWNERS)
    afresh = {"failures": 0, "failing_since": None, "rests_until": None, "restores": _restores()}
    if _stored(outlet).exclude(off="").update(off="", **afresh):
        enter(outlet, "switched_on", by=by)


@transaction.atomic
def switch_off(outlet: Outlet, why: Off = Off.BY_OWNER, *, by: Person | None) -> None:
    if by:
        require(by, OWNERS)
    if _stored(outlet).filter(off="").update(off=why):
        enter(outlet, "switched_off", by=by, why=why)


def heed_restores() -> None:
    """An old copy may hold an address that has been removed since, so nothing goes there unasked."""
    restores = _restores()
    for kind in (Channel, Webhook):
        for outlet in kind.objects.filter(off="", restores__lt=restores):
            with transaction.atomic():
                switch_off(outlet, Off.RESTORED, by=None)
                Delivery.objects.filter(webhook=outlet.pk, state=Delivery.State.WAITING).update(
                    state=Delivery.State.FAILED, failure="It may have been sent after the copy was made."
                )


def _restores() -> int:
    return Entry.objects.filter(kind="office.restored").count()


def _stored(outlet: Outlet) -> QuerySet[Outlet]:
    return type(outlet)._default_manager.filter(pk=outlet.pk)
