"""Which entries a webhook can get, and the message that each becomes. It never holds an entry's details."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.urls import reverse
from django.utils import timezone

from api.alerts.models import Delivery
from ledger.entry_format import EntryFormatError, Record, canonical, parse
from office import site
from probation.rules.gate import Answer, Reason


@dataclass(frozen=True)
class Group:
    label: str
    events: str  # with spaces between


# An event is named after its entry's kind. Only "request.waiting" is not: it is a proposal that must wait.
GROUPS = {
    "waiting": Group("A request is waiting", "request.waiting request.returned"),
    "decisions": Group(
        "A request is decided, or lapses",
        "request.approved request.refused request.edited request.expired request.superseded request.blocked",
    ),
    "outcomes": Group("An agent finishes a step", "call.finished request.settled"),
    "work": Group("An agent stops on a piece of work", "run.stopped"),
    "rows": Group(
        "A row in a list changes",
        "row.added row.changed row.deleted row.corrected row.put_back row.ruled_out",
    ),
    "periods": Group("A period is frozen or reopened", "period.frozen period.reopened"),
    "payments": Group("A payment order changes", "payment.ordered payment.changed payment.cancelled"),
    "exams": Group("An exam gets its verdict", "exam.verdict"),
    "freedoms": Group(
        "A freedom is granted, declined or taken away",
        "freedom.promoted freedom.declined freedom.withdrawn freedom.corrected",
    ),
    "agents": Group(
        "An agent is hired, starts, pauses or leaves",
        "agent.hired agent.cleared agent.paused agent.resumed agent.dismissed",
    ),
    "office": Group("The office stops or resumes", "office.stopped office.restored office.resumed"),
}
_WAITS = {reason for reason in Reason if reason.answer is Answer.WAIT}


def in_groups(groups: Collection[str]) -> set[str]:
    return {event for name in groups for event in GROUPS[name].events.split()}


def delivery_of(body: bytes, *, entry_id: int, position: int, wanted: Collection[str]) -> Delivery | None:
    try:
        record = parse(body)
    except EntryFormatError:
        return None  # the office's own check reports that
    if (event := _event(record)) not in wanted:
        return None
    data = {
        "position": position,
        "actor": record.actor,
        "agent": record.agent,
        "subject": record.subject,
        "facts": record.facts,
        "url": site.address() + reverse("story", args=[entry_id]),
    }
    # A restore can give a position to another entry, but the id of these bytes is theirs for ever.
    return _delivery(event, sha256(body).hexdigest()[:32], record.at, data)


def ping() -> Delivery:
    return _delivery("ping", uuid4().hex, timezone.now(), {})


def _event(record: Record) -> str:
    waits = record.kind == "call.proposed" and record.facts.get("reason") in _WAITS
    return "request.waiting" if waits else record.kind


def _delivery(event: str, id_: str, at: datetime, data: dict[str, Any]) -> Delivery:
    body = canonical({"type": event, "timestamp": at, "data": data}).decode()
    return Delivery(event=event, message_id=f"msg_{id_}", body=body)
