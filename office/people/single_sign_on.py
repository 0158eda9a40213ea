"""Signing in through an OpenID Connect provider, for someone who has linked their account there.

An email address here is whatever a person typed when they joined, so none is ever matched with the
provider's. Nobody is created and no role is changed.
"""

from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction

from ledger.entries import record
from office.access import EVERYONE, require
from office.errors import RefusedError
from office.models import Person
from office.people import sessions
from office.people.signatures import digest


def provider_name() -> str:
    """Empty when the office has no provider."""
    return _provider().get("name") or ""


def find(subject: str) -> Person | None:
    return Person.objects.filter(provider_account=_account(subject)).first()


@transaction.atomic
def link(subject: str, *, by: Person) -> None:
    require(by, EVERYONE)
    by.provider_account = _account(subject)
    try:
        by.save(update_fields=["provider_account"])
    except IntegrityError:
        raise RefusedError("That account is already linked to someone else in this office.") from None
    record("person.linked_provider", actor=by.id, subject=by.id)


@transaction.atomic
def unlink(*, by: Person) -> None:
    require(by, EVERYONE)
    if Person.objects.filter(pk=by.pk, provider_account__isnull=False).update(provider_account=None):
        record("person.unlinked_provider", actor=by.id, subject=by.id)
        sessions.end_all(by)


def _account(subject: str) -> str:
    """Another provider may give the same subject to someone else."""
    return digest([_provider()["settings"]["server_url"], subject])


def _provider() -> dict[str, Any]:
    providers: dict[str, Any] = settings.SOCIALACCOUNT_PROVIDERS
    return providers["openid_connect"]["APP"] or {}
