"""Which details an accountant sees. Pages, the exporter and the verifier all ask here.

Details are committed byte for byte, so they cannot be masked and still be checked. The choice therefore
rests on an entry's kind and facts alone, which lets a verifier make it too. A kind not named is withheld.
"""

from collections.abc import Mapping
from datetime import date
from enum import Enum, auto
from typing import Any

from audit.pack.period import Period
from ledger.entry_format import Record


class Disclosure(Enum):
    EXACT = auto()  # a pack holds the committed bytes
    MASKED = auto()  # free text about approved work: only ever shown with personal identifiers masked
    WITHHELD = auto()


# Who is who. Without these the ids in every other entry mean nothing, so every pack holds them.
NAMES = {"agent.hired", "agent.renamed", "business.described", "person.joined"}
EXACT = NAMES | {
    "agent.signer_named",
    "freedom.promoted",
    "model.chosen",
    "model.connected",
    "model.key_replaced",
    "person.role_changed",
    "person.sent_link",
    "row.added",
    "row.changed",
    "row.corrected",
    "row.deleted",
    "row.put_back",
    "row.ruled_out",
}
_MASKED = {
    "details.erased",
    "file.deleted",
    "file.saved",
    "job.written",
    "mail.sent",
    "page.published",
    "page.taken_down",
    "payment.cancelled",
    "payment.changed",
    "payment.ordered",
    "period.frozen",
    "period.reopened",
    "request.approved",
    "request.looked_at",
    "request.settled",
}


def disclosure(kind: str, facts: Mapping[str, Any]) -> Disclosure:
    if kind in EXACT:
        return Disclosure.MASKED if facts.get("personal") else Disclosure.EXACT
    # A call that had no effect may have been a read, whose result quotes what it read.
    if kind in _MASKED or (kind == "call.finished" and facts.get("had_effect")):
        return Disclosure.MASKED
    return Disclosure.WITHHELD


def must_hold(record: Record, period: Period) -> bool:
    """Whether a pack for the period is at fault if it lacks this entry's details, unless they were erased."""
    if disclosure(record.kind, record.facts) is not Disclosure.EXACT:
        return False
    dated = record.facts.get("dated")
    return (
        record.kind in NAMES
        or period.has_time(record.at)
        or (dated is not None and period.has_day(date.fromisoformat(dated)))
    )
