"""Granting a freedom. Only its agent's named signer does, and nothing is promoted automatically."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from office.people.signatures import Signature, digest
from probation import policy
from probation.locking import enter, locked
from probation.models import Freedom, Request
from probation.rules import counters
from probation.rules.counters import Numbers


def is_ready(freedom: Freedom, numbers: Numbers, now: datetime) -> bool:
    on_probation = freedom.in_job and freedom.can_be_earned and not freedom.earned_at
    return on_probation and counters.is_ready(freedom.counters, numbers, now)


def whole_record(freedom: Freedom) -> QuerySet[Request]:
    """Every request ever made for this freedom: edits, refusals and earlier probations included."""
    return freedom.requests.order_by("-made_at", "pk")


def record_digest(freedom: Freedom) -> str:
    requests = whole_record(freedom).values_list("digest", "state", "ruled_wrong")
    numbers = asdict(policy.current().numbers)
    return digest([str(freedom.pk), freedom.term, numbers, list(requests)])


def promote(freedom: Freedom, signature: Signature) -> None:
    signer = signature.person
    with _before_its_signer(freedom, signer) as freedom:
        in_force, now = policy.current(), timezone.now()
        if not is_ready(freedom, in_force.numbers, now):
            raise RefusedError("This freedom is not ready to sign. Its card says what is missing.")
        signature.must_cover(record_digest(freedom))
        freedom.earned_at, freedom.signed_by = now, signer
        freedom.save()
        enter(
            freedom.employee,
            "freedom.promoted",
            by=signer,
            subject=freedom.pk,
            facts={
                "tool": freedom.tool,
                "role": signer.role,
                "digest": signature.digest,
                "policy": in_force.pk,
                "approvals": freedom.approvals,
                "sittings": freedom.sittings,
                "days": counters.days(freedom.counters, now),
            },
            details={"label": freedom.label},
            at=now,
        )


def decline(freedom: Freedom, *, reason: str, by: Person) -> None:
    """Not yet. The counters stay, and the signer can still sign later."""
    with _before_its_signer(freedom, by) as freedom:
        if not is_ready(freedom, policy.current().numbers, timezone.now()):
            raise RefusedError("This freedom is not waiting for a signature.")
        freedom.declined_at_sitting = freedom.sittings
        freedom.save()
        enter(
            freedom.employee,
            "freedom.declined",
            by=by,
            subject=freedom.pk,
            facts={"tool": freedom.tool, "role": by.role},
            details={"label": freedom.label, "reason": reason},
        )


@contextmanager
def _before_its_signer(freedom: Freedom, person: Person) -> Iterator[Freedom]:
    with locked(freedom.employee_id) as employee:
        require(person, JUDGES)
        if person.pk != employee.signer_id:
            raise RefusedError(f"Only {employee.signer}, who is {employee}'s named signer, can decide this.")
        yield employee.freedoms.get(pk=freedom.pk)
