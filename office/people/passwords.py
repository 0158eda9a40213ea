"""Changing a password. Everyone who can sign in has one, since entering it again is their signature."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ledger.entries import record
from office import tokens
from office.access import EVERYONE, require
from office.models import Invitation, Person, Token


def own_tokens(person: Person) -> QuerySet[Token]:
    """Those that act as the person. An outside agent's token does not, whoever made it."""
    return person.tokens.filter(agent=None, revoked_at=None, expires_at__gt=timezone.now())


@transaction.atomic
def change_password(password: str, *, revoke_tokens: bool, by: Person) -> None:
    require(by, EVERYONE)
    record("person.changed_password", actor=by.id, subject=by.id)
    replace(by, password, revoke_tokens=revoke_tokens)


def replace(person: Person, password: str, *, revoke_tokens: bool) -> None:
    """Every session that began under the old password ends with it, and so does every unused link."""
    person.set_password(password)
    person.save(update_fields=["password"])
    Invitation.objects.filter(person=person).delete()
    for token in own_tokens(person) if revoke_tokens else ():
        tokens.revoke(token, by=person)
