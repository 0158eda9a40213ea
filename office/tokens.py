"""Tokens for programs. None can decide, sign or classify: those take a person in a browser."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ledger.entries import record
from ledger.prepared import Select
from office.access import EVERYONE, OWNERS, require
from office.errors import RefusedError
from office.models import Person, Token

PREFIX = "stf_"  # so that a secret scanner can know one
LONGEST_LIFE = timedelta(days=366)
MOST_EACH = 50  # each has a rate limit of its own


def live() -> QuerySet[Token]:
    """A token stops working when the person who made it is removed."""
    return Token.objects.filter(revoked_at=None, expires_at__gt=timezone.now(), person__is_active=True)


@transaction.atomic
def make(
    name: str, *, life: timedelta, by: Person, scopes: Collection[str] = (), agent: UUID | None = None
) -> tuple[Token, str]:
    """Returns it with its secret, which is never shown again."""
    require(by, OWNERS if agent else EVERYONE)
    if life > LONGEST_LIFE:
        raise RefusedError("A token lasts a year at most.")
    if not agent and live().filter(person=by, agent=None).count() >= MOST_EACH:
        raise RefusedError(f"You have {MOST_EACH} tokens already. Revoke one that you no longer use.")
    secret = PREFIX + secrets.token_urlsafe(32)
    token = by.tokens.create(
        name=name,
        digest=_digest(secret),
        agent=agent,
        scopes=sorted(scopes),
        expires_at=timezone.now() + life,
    )
    facts = {"scopes": token.scopes, "for_agent": agent, "expires_at": token.expires_at, "role": by.role}
    record("token.made", actor=by.id, subject=token.pk, facts=facts, details={"name": name})
    return token, secret


@transaction.atomic
def revoke(token: Token, *, by: Person) -> None:
    require(by, EVERYONE if token.person_id == by.pk else OWNERS)
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        record("token.revoked", actor=by.id, subject=token.pk, details={"name": token.name})


@Select
def _held(digest: str) -> QuerySet[Token]:
    return Token.objects.select_related("person").filter(digest=digest, person__is_active=True).order_by()


def bearer_of(authorization: str) -> Token | None:
    """The live token in an Authorization header."""
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    token = _held.first(_digest(secret.strip()))
    if not token or token.revoked_at or token.expires_at <= timezone.now():
        return None
    if token.used_on != (today := timezone.now().date()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
    return token


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
