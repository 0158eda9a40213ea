"""Who is cleared for what: joining, being put to work, pausing and leaving."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from office import business
from office.access import JUDGES, OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.people.roles import judges
from probation.endings import end, send_back_queued
from probation.freedoms import start_again
from probation.locking import enter, locked
from probation.models import UNSTARTED, Employee, State
from probation.rules.gate import HARMLESS, Kind, Reason


@dataclass(frozen=True)
class Grant:
    """One tool in a job file."""

    tool: str
    label: str
    kind: Kind


@transaction.atomic
def enrol(*, name: str, signer: Person, by: Person) -> Employee:
    require(by, OWNERS)
    _must_be_able_to_sign(signer)
    stopped = business.is_stopped()
    employee = Employee.objects.create(name=name, signer=signer, paused=stopped, held=stopped)
    enter(employee, "agent.hired", by=by, facts={"signer": signer.id}, details={"name": name})
    return employee


def rename(employee_id: UUID, name: str, *, by: Person) -> None:
    with locked(employee_id) as employee:
        require(by, OWNERS)
        if name != employee.name:
            enter(employee, "agent.renamed", by=by, details={"name": name, "was": employee.name})
            employee.name = name
            employee.save(update_fields=["name"])


def name_signer(employee_id: UUID, signer: Person, *, by: Person) -> None:
    with locked(employee_id) as employee:
        require(by, OWNERS)
        if signer.id != employee.signer_id:
            _must_be_able_to_sign(signer)
            employee.signer = signer
            employee.save(update_fields=["signer"])
            enter(
                employee,
                "agent.signer_named",
                by=by,
                facts={"signer": signer.id},
                details={"name": signer.name},
            )


def clear(
    employee_id: UUID, *, fingerprint: str, grants: Sequence[Grant], attempt: UUID, by: Person | None
) -> None:
    """Put a fingerprint to work, on the strength of a passed attempt. All its freedoms start from nothing."""
    with locked(employee_id) as employee:
        if by:
            require(by, OWNERS)
        _must_be_employed(employee)
        if fingerprint == employee.fingerprint:
            return
        _supersede_unstarted(employee)
        employee.fingerprint = fingerprint
        employee.tools = {grant.tool: grant.kind for grant in grants}
        employee.save(update_fields=["fingerprint", "tools"])
        for freedom in employee.freedoms.all():
            freedom.in_job = False
            start_again(employee, freedom)
        for grant in grants:
            if grant.kind not in HARMLESS:
                employee.freedoms.update_or_create(
                    tool=grant.tool, defaults={"label": grant.label, "kind": grant.kind, "in_job": True}
                )
        facts = {"fingerprint": fingerprint, "tools": employee.tools, "attempt": attempt}
        enter(employee, "agent.cleared", by=by, facts=facts)


def pause(employee_id: UUID, *, by: Person) -> None:
    """Stop an agent. Anyone who may judge its work may stop it; only an owner starts it again."""
    with locked(employee_id) as employee:
        require(by, JUDGES)
        if (employee.held or not employee.paused) and not employee.dismissed:
            employee.paused, employee.held = True, False
            employee.save(update_fields=["paused", "held"])
            enter(employee, "agent.paused", by=by)
            send_back_queued(employee, employee.requests.all(), Reason.WAS_PAUSED)


@transaction.atomic
def pause_all(*, by: Person) -> None:
    require(by, OWNERS)
    # Always in the same order, so that two of these cannot each hold a lock that the other needs.
    for employee_id in Employee.objects.filter(dismissed=False).order_by("pk").values_list("pk", flat=True):
        pause(employee_id, by=by)


def resume(employee_id: UUID, *, by: Person) -> None:
    with locked(employee_id) as employee:
        require(by, OWNERS)
        _must_be_employed(employee)
        business.must_not_be_stopped()
        if employee.paused:
            employee.paused = False
            employee.save(update_fields=["paused"])
            enter(employee, "agent.resumed", by=by)


def dismiss(employee_id: UUID, *, reason: str, by: Person) -> None:
    """End an agent's employment for good. Its record stays."""
    with locked(employee_id) as employee:
        require(by, OWNERS)
        _must_be_employed(employee)
        _supersede_unstarted(employee)
        for freedom in employee.freedoms.all():
            start_again(employee, freedom)
        employee.dismissed = True
        employee.save(update_fields=["dismissed"])
        enter(employee, "agent.dismissed", by=by, details={"reason": reason})


def _supersede_unstarted(employee: Employee) -> None:
    for request in employee.requests.filter(state__in=UNSTARTED).order_by("made_at"):
        end(request, State.SUPERSEDED)


def _must_be_employed(employee: Employee) -> None:
    if employee.dismissed:
        raise RefusedError(f"{employee} has been dismissed.")


def _must_be_able_to_sign(signer: Person) -> None:
    if not judges().filter(pk=signer.pk).exists():
        raise RefusedError(f"{signer} cannot be a signer. Choose an owner or a reviewer.")
