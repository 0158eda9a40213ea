"""Changing what a person may do."""

from django.db import transaction
from django.db.models import Q, QuerySet

from ledger.entries import record
from office import tokens
from office.access import JUDGES, OWNERS, require
from office.errors import RefusedError
from office.models import Invitation, Person, Role
from office.people import sessions


def judges() -> QuerySet[Person]:
    """The people who can sign and decide."""
    return Person.objects.filter(is_active=True, role__in=JUDGES)


@transaction.atomic
def change_role(person: Person, role: Role | None, *, by: Person) -> None:
    """Give a person another role, or with None take away their access. Their record stays."""
    # Locking every owner stops two of them from removing each other at the same moment.
    owners = list(Person.objects.select_for_update(no_key=True).filter(role=Role.OWNER, is_active=True))
    require(by, OWNERS)
    if owners == [person] and role != Role.OWNER:
        raise RefusedError("An office needs an owner. Make someone else an owner first.")
    if role is None:
        # For good: giving them a role again later must not bring these back.
        sessions.end_all(person)
        for token in person.tokens.filter(revoked_at=None):
            tokens.revoke(token, by=by)
    person.role, person.is_active = role or person.role, role is not None
    person.save(update_fields=["role", "is_active"])
    Invitation.objects.filter(Q(invited_by=person) | Q(person=person)).delete()
    record(
        "person.role_changed",
        actor=by.id,
        subject=person.id,
        facts={"role": role},
        details={"name": person.name},
    )
