"""Writing an entry."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.transaction import TransactionManagementError
from django.utils import timezone

from ledger.entry_format import SALT_BYTES, Record, canonical, commitment, encode
from ledger.models import Detail, Entry
from ledger.prepared import insert_companion, insert_row


def record(
    kind: str,
    *,
    actor: UUID | None = None,
    agent: UUID | None = None,
    subject: UUID | None = None,
    facts: Mapping[str, Any] | None = None,
    details: Mapping[str, Any] | None = None,
    at: datetime | None = None,
) -> None:
    """Add an entry, in the transaction that makes the change it describes.

    `facts` are what a replay of the rules needs, and are kept for ever. Names and content go in `details`.
    """
    if not connection.in_atomic_block:
        raise TransactionManagementError(f"Record {kind} in the transaction that makes the change.")
    at = at or timezone.now()
    salt, detail_body = secrets.token_bytes(SALT_BYTES), canonical(details or {})
    body = encode(
        Record(
            v=1,
            kind=kind,
            at=at,
            actor=actor,
            agent=agent,
            subject=subject,
            facts=dict(facts or {}),
            details=commitment(salt, detail_body),
        )
    )
    insert_row(Entry, body=body, kind=kind, at=at, actor=actor, agent=agent, subject=subject)
    insert_companion(Detail, salt=salt, body=detail_body)
