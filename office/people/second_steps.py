"""A second step at sign-in: an authenticator app or a passkey, with recovery codes for when it is lost.

django-allauth does the cryptography. Its own flows announce a change only after committing it, which is too
late for a ledger entry, so the changes are made here.
"""

from typing import Any

from allauth.mfa import app_settings
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from allauth.mfa.webauthn.internal.auth import WebAuthn
from django.db import transaction
from django.db.models import QuerySet

from ledger.entries import record
from office import business
from office.access import EVERYONE, OWNERS, require
from office.errors import RefusedError
from office.models import Business, Person
from office.people import sessions

APP, PASSKEY, CODES = Authenticator.Type.TOTP, Authenticator.Type.WEBAUTHN, Authenticator.Type.RECOVERY_CODES
MOST_PASSKEYS = 20


def everyones() -> QuerySet[Authenticator]:
    steps: QuerySet[Authenticator] = Authenticator.objects.exclude(type=CODES).order_by("created_at")
    return steps


def of(person: Person) -> QuerySet[Authenticator]:
    return everyones().filter(user=person)


def recovery_codes(person: Person) -> RecoveryCodes | None:
    stored = Authenticator.objects.filter(user=person, type=CODES).first()
    return stored and stored.wrap()


def codes_left(person: Person) -> int:
    """Counted without opening them, which cannot be done if the data folder's key has changed."""
    codes = recovery_codes(person)
    return (
        int(app_settings.RECOVERY_CODE_COUNT - codes.instance.data["used_mask"].bit_count()) if codes else 0
    )


@transaction.atomic
def add_app(secret: str, code: str, *, by: Person) -> None:
    _lock(by)
    if of(by).filter(type=APP).exists():
        raise RefusedError("You already have an authenticator app. Remove it before you add another.")
    if not TOTP.activate(by, secret).validate_code(code):
        raise RefusedError("That is not the code that the app shows now. Check the phone’s clock too.")
    _added("person.added_app", by)


@transaction.atomic
def add_passkey(name: str, credential: dict[str, Any], *, by: Person) -> None:
    """`credential` has passed allauth's checks."""
    _lock(by)
    if of(by).filter(type=PASSKEY).count() >= MOST_PASSKEYS:
        raise RefusedError(f"You have {MOST_PASSKEYS} passkeys, which is the most. Remove one first.")
    WebAuthn.add(by, name, credential)
    _added("person.added_passkey", by)


@transaction.atomic
def remove(step_id: int, *, by: Person) -> None:
    _lock(by)
    if (step := of(by).filter(pk=step_id).first()) is None:
        return
    step.delete()
    if not of(by).exists():
        if business.current().requires_second_step:
            raise RefusedError("This office requires a second step. Add another before you remove this one.")
        forget_all(by)
    record("person.removed_app" if step.type == APP else "person.removed_passkey", actor=by.id, subject=by.id)
    sessions.end_all(by)  # one of them may be on the device that was lost


@transaction.atomic
def make_recovery_codes(*, by: Person) -> None:
    _lock(by)
    if not of(by).exists():
        raise RefusedError("Add an authenticator app or a passkey first.")
    Authenticator.objects.filter(user=by, type=CODES).delete()
    RecoveryCodes.activate(by)
    record("person.made_recovery_codes", actor=by.id, subject=by.id)


@transaction.atomic
def require_of_everyone(required: bool, *, by: Person) -> None:
    require(by, OWNERS)
    if required and not of(by).exists():
        raise RefusedError("Add a second step to your own account first.")
    if Business.objects.exclude(requires_second_step=required).update(requires_second_step=required):
        record("business.required_second_step" if required else "business.waived_second_step", actor=by.id)


def forget_all(person: Person) -> None:
    Authenticator.objects.filter(user=person).delete()


def _lock(person: Person) -> None:
    """So that two of a person's tabs take turns."""
    Person.objects.select_for_update(no_key=True).get(pk=person.pk)
    require(person, EVERYONE)


def _added(kind: str, person: Person) -> None:
    RecoveryCodes.activate(person)  # keeps any that they have
    record(kind, actor=person.id, subject=person.id)
    sessions.end_all(person)  # the others may have got in with the password alone
