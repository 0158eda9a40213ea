"""Stopping every agent at once, and letting them work again.

Each of these takes every agent's lock before it writes its entry. So whatever an agent did is in the ledger
either wholly before that entry or wholly after it, and a replay can go by position.
"""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from ledger.entries import record
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Business
from office.people.signatures import Signature
from probation.calls import Outcome, finish
from probation.endings import send_back_queued, wake
from probation.freedoms import start_again
from probation.models import Employee, Request, State
from probation.rules.gate import Reason

_CUT_OFF = Outcome(State.UNKNOWN, "It was under way when the copy that the office came back from was made.")


@transaction.atomic
def stop(*, facts: Mapping[str, Any], details: Mapping[str, Any]) -> None:
    """No call starts until an owner signs to resume. What agents have earned, they keep."""
    employees = lock_everyone()
    record("office.stopped", facts=facts, details=details)
    _hold(employees)


@transaction.atomic
def stop_after_restore(*, facts: Mapping[str, Any]) -> None:
    """Any authority in an old copy may have been used or taken away since, so none of it comes back."""
    employees = lock_everyone()
    record("office.restored", facts=facts)
    _hold(employees)
    for employee in employees:
        for freedom in employee.freedoms.all():
            start_again(employee, freedom)
    Request.objects.filter(state=State.WAITING).update(restored=True)
    for request in Request.objects.filter(state=State.RUNNING, freedom__isnull=False):
        finish(request, _CUT_OFF)
        wake(request)


@transaction.atomic
def resume(signature: Signature, *, facts: Mapping[str, Any], details: Mapping[str, Any]) -> None:
    """Agents that a person paused stay paused."""
    lock_everyone()
    require(signature.person, OWNERS)
    if not Business.objects.filter(stopped_at__isnull=False).update(stopped_at=None):
        raise RefusedError("The office is not stopped.")
    Employee.objects.filter(held=True).update(paused=False, held=False)
    facts = {"digest": signature.digest, "role": signature.person.role, **facts}
    record("office.resumed", actor=signature.person.id, facts=facts, details=details)


def lock_everyone() -> list[Employee]:
    Business.objects.select_for_update(no_key=True).get()
    return list(Employee.objects.select_for_update(no_key=True).order_by("pk"))


def _hold(employees: list[Employee]) -> None:
    Business.objects.filter(stopped_at=None).update(stopped_at=timezone.now())
    Employee.objects.filter(paused=False, dismissed=False).update(paused=True, held=True)
    for employee in employees:
        send_back_queued(employee, employee.requests.all(), Reason.WAS_PAUSED)
