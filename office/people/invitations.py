"""One-time links: the only way to get an account, or a new password without the old one."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from ledger.entries import record
from office import business
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Invitation, Person, Role
from office.people import passwords, second_steps, single_sign_on
from office.tasks import enqueue

LIFETIME = timedelta(days=7)
MAILED_LIFETIME = timedelta(hours=1)


def live() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("expires_at")


def find(token: str) -> Invitation:
    """Raises Invitation.DoesNotExist if the link is used, expired or made up."""
    return live().get(token_hash=_hashed(token))


def path(token: str) -> str:
    return reverse("join", args=[token])


@transaction.atomic
def invite_founder() -> str:
    """The link that creates the first owner. Only the newest one works."""
    if Person.objects.exists():
        raise RefusedError("This office already has an owner.")
    Invitation.objects.all().delete()
    return _issue(Invitation(role=Role.OWNER))


@transaction.atomic
def invite(role: Role, *, by: Person) -> str:
    require(by, OWNERS)
    invitation = Invitation(role=role, invited_by=by)
    record("person.invited", actor=by.id, subject=invitation.id, facts={"role": role})
    return _issue(invitation)


@transaction.atomic
def invite_back(person: Person, *, lost_phone: bool = False) -> str:
    """A link for choosing a new password, made at the server's command line."""
    Invitation.objects.filter(person=person).delete()
    facts = {"lost_phone": lost_phone}
    record("person.sent_link", subject=person.id, facts=facts, details={"name": person.name})
    return _issue(Invitation(role=person.role, person=person, lost_phone=lost_phone))


@transaction.atomic
def give_link(person: Person, *, lost_phone: bool = False, by: Person) -> str:
    """The same, made by an owner. They could use it themselves, so its use is recorded as their link's."""
    require(by, OWNERS)
    if person == by:
        raise RefusedError("Change your own password under Account.")
    if not Person.objects.filter(pk=person.pk, is_active=True).exists():
        raise RefusedError(f"{person} has no access. Give them a role first.")
    Invitation.objects.filter(person=person).delete()
    record("person.given_link", actor=by.id, subject=person.id, facts={"lost_phone": lost_phone})
    enqueue("office.tell_of_link", person_id=str(person.pk), owner_id=str(by.pk))
    return _issue(Invitation(role=person.role, person=person, invited_by=by, lost_phone=lost_phone))


@transaction.atomic
def invite_back_by_mail(person: Person) -> str:
    """Anyone can ask for this, so it cancels no link that was made by hand, and removes no second step."""
    Invitation.objects.filter(person=person, by_mail=True).delete()
    record("person.mailed_link", subject=person.id)
    return _issue(Invitation(role=person.role, person=person, by_mail=True))


@transaction.atomic
def cancel(invitation: Invitation, *, by: Person) -> None:
    require(by, OWNERS)
    if invitation.person_id:
        record("person.link_cancelled", actor=by.id, subject=invitation.person_id)
    else:
        record("invitation.cancelled", actor=by.id, subject=invitation.id, facts={"role": invitation.role})
    invitation.delete()


@transaction.atomic
def accept(invitation: Invitation, *, name: str, email: str, password: str | None) -> Person:
    _use(invitation)
    if Person.objects.filter(email=email.lower()).exists():
        raise RefusedError("Someone in this office already uses that email address.")
    person = Person(name=name, email=email.lower(), role=invitation.role)
    person.set_password(password)
    person.save()
    record(
        "person.joined",
        actor=person.id,
        subject=person.id,
        facts={"role": person.role, "invited_by": invitation.invited_by_id},
        details={"name": name},
    )
    return person


@transaction.atomic
def found_office(
    invitation: Invitation, *, name: str, email: str, password: str | None, company: str, time_zone: str
) -> Person:
    owner = accept(invitation, name=name, email=email, password=password)
    business.describe(name=company, time_zone=time_zone, by=owner)
    return owner


@transaction.atomic
def choose_password(invitation: Invitation, *, password: str) -> Person:
    _use(invitation)
    person = Person.objects.get(pk=str(invitation.person_id))
    facts = {
        "made_by": invitation.invited_by_id,
        "by_mail": invitation.by_mail,
        "lost_phone": invitation.lost_phone,
    }
    record("person.chose_password", actor=person.id, subject=person.id, facts=facts)
    passwords.replace(person, password, revoke_tokens=True)
    if invitation.lost_phone:
        second_steps.forget_all(person)
        single_sign_on.unlink(by=person)
    return person


def _issue(invitation: Invitation) -> str:
    token = secrets.token_urlsafe(24)
    invitation.token_hash = _hashed(token)
    invitation.expires_at = timezone.now() + (MAILED_LIFETIME if invitation.by_mail else LIFETIME)
    invitation.save()
    return token


def _use(invitation: Invitation) -> None:
    deleted, _ = live().filter(pk=invitation.pk).delete()
    if not deleted:
        raise RefusedError("This link has already been used, or has expired. Ask for a new one.")


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()
