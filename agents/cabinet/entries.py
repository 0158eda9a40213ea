from collections.abc import Mapping
from typing import Any
from uuid import UUID

from ledger.entries import record
from probation.models import Request


def record_change(
    kind: str, subject: UUID, request: Request, *, facts: Mapping[str, Any] | None = None, **details: Any
) -> None:
    """The entry for something that an agent did, which names the request that gave it the authority."""
    record(
        kind,
        agent=request.employee_id,
        subject=subject,
        facts={"request": request.pk, **(facts or {})},
        details={"sentence": request.sentence, **details},
    )
