"""Ending a person's sessions."""

import secrets

from django.db import transaction

from ledger.entries import record
from office.access import EVERYONE, require
from office.models import Person


def end_all(person: Person) -> None:
    """A view keeps its own session alive with `update_session_auth_hash`."""
    person.session_salt = secrets.token_hex(16)
    person.save(update_fields=["session_salt"])


@transaction.atomic
def sign_out_elsewhere(*, by: Person) -> None:
    require(by, EVERYONE)
    end_all(by)
    record("person.signed_out_elsewhere", actor=by.id, subject=by.id)
