"""The agent's lock, and its own sequence of entries.

Position in the ledger's tree is not the order of cause. This sequence is, and a replay follows it.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Case, F, QuerySet, When

from ledger.entries import record
from ledger.prepared import Change, Select, Update
from office.models import Person
from probation import house
from probation.models import Employee, Request


@Select
def _lock(pk: UUID) -> QuerySet[Employee]:
    return Employee.objects.select_for_update(no_key=True).filter(pk=pk)


@Select
def _request(pk: UUID) -> QuerySet[Request]:
    return Request.objects.filter(pk=pk)


@Select
def _request_and_freedom(pk: UUID) -> QuerySet[Request]:
    return Request.objects.select_related("freedom").filter(pk=pk)


@Update
def _move_on(pk: UUID, seen: int) -> Change:
    """If anyone else has moved it, this sets a null, which the database refuses."""
    return Employee.objects.filter(pk=pk), {"sequence": Case(When(sequence=seen, then=F("sequence") + 1))}


@contextmanager
def locked(employee_id: UUID) -> Iterator[Employee]:
    """A transaction that holds the agent's row. SQLite's own write lock does the same there."""
    with transaction.atomic():
        yield ask_for_lock(employee_id)()


@contextmanager
def locked_request(request: Request) -> Iterator[Request]:
    """The request as it stands once its agent is locked, which may not be how the caller last saw it."""
    with transaction.atomic():
        yield ask_for_request(request)()


def ask_for_lock(employee_id: UUID) -> Callable[[], Employee]:
    """Call the answer to wait for it. What is asked in between runs under the lock, on the same trip."""
    found = _lock(employee_id)

    def wait() -> Employee:
        office, employee = house.current(), found.get()
        employee.house = office  # nobody can stop or resume it without every agent's lock
        return employee

    return wait


def ask_for_request(request: Request, *, with_freedom: bool = True) -> Callable[[], Request]:
    lock = ask_for_lock(request.employee_id)
    found = (_request_and_freedom if with_freedom else _request)(request.pk)

    def wait() -> Request:
        employee, current = lock(), found.get()
        current.employee = employee
        return current

    return wait


def enter(
    employee: Employee,
    kind: str,
    *,
    by: Person | None = None,
    subject: UUID | None = None,
    facts: Mapping[str, Any] | None = None,
    details: Mapping[str, Any] | None = None,
    at: datetime | None = None,
) -> None:
    """Record the next entry in a locked agent's sequence."""
    _move_on(employee.pk, employee.sequence)
    employee.sequence += 1
    record(
        kind,
        actor=by.id if by else None,
        agent=employee.id,
        subject=subject,
        facts={"seq": employee.sequence, **(facts or {})},
        details=details,
        at=at,
    )
