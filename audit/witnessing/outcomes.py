from django.db import transaction

from audit.models import Sending
from ledger.entries import record


@transaction.atomic
def conclude(sending: Sending, state: Sending.State, problem: str = "") -> None:
    """Record how a sending ended, once."""
    problem = f"{problem} {sending.problem}".strip()
    if not Sending.objects.filter(pk=sending.pk, state__in=Sending.UNFINISHED).update(
        state=state, problem=problem
    ):
        return
    record(
        "checkpoint.sent" if state == Sending.State.SENT else "checkpoint.not_sent",
        actor=sending.asked_by_id,
        subject=sending.pk,
        facts={"state": state, "size": sending.entries, "stamp": sending.stamp and sending.stamp.sha256},
        details={"to": ", ".join(sending.addresses), "problem": problem},
    )
