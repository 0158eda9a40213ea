"""The business that the office works for."""

from django.db import transaction
from django.http import HttpRequest

from ledger.entries import record
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Business, Person

STOPPED = "The whole office is stopped. An owner must first sign to resume it."


def current() -> Business:
    return Business.objects.get()


def is_stopped() -> bool:
    return Business.objects.filter(stopped_at__isnull=False).exists()


def must_not_be_stopped() -> None:
    if is_stopped():
        raise RefusedError(STOPPED)


def context(request: HttpRequest) -> dict[str, Business | None]:
    return {"business": getattr(request, "business", None)}


@transaction.atomic
def describe(*, name: str, time_zone: str, separate_signers: bool = False, by: Person) -> Business:
    require(by, OWNERS)
    facts = {"time_zone": time_zone, "separate_signers": separate_signers}
    business, _ = Business.objects.update_or_create(id=1, defaults={"name": name, **facts})
    record("business.described", actor=by.id, facts=facts, details={"name": name})
    return business


@transaction.atomic
def mark_as_sample(*, by: Person) -> None:
    require(by, OWNERS)
    Business.objects.update(is_sample=True)
    record("business.marked_sample", actor=by.id)
