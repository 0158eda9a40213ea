"""The way forward for a stopped office: repairing what can be repaired, and signing to resume."""

from dataclasses import dataclass
from typing import Self

from django.db import transaction

from audit.backups.restores import Restore, restores
from audit.models import Check
from audit.watching import checks, guards
from audit.watching.findings import ACCEPTABLE, REPAIRABLE, Finding
from ledger.entries import record
from ledger.models import Position, Unsealed
from office import business
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.people.signatures import Signature, digest
from probation import stopping
from probation.models import Employee


@dataclass(frozen=True)
class Situation:
    """All that an owner is shown before signing."""

    check: Check | None
    earlier: list[Finding]  # found since the office stopped, and put right since
    restores: list[Restore]
    people: list[Person]
    agents: list[Employee]
    alert: str = ""

    @classmethod
    def now(cls) -> Self:
        check, since = Check.objects.first(), business.current().stopped_at
        if since is None:
            return cls(check, [], [], [], [])
        last_resumed = Check.objects.filter(accepted=True).first()
        since_then = Check.objects.filter(pk__gt=last_resumed.pk if last_resumed else 0).exclude(found=[])
        found = dict.fromkeys(finding for each in since_then for finding in each.findings)
        return cls(
            check,
            [finding for finding in found if check and finding not in check.findings],
            [restore for restore in restores() if restore.is_unanswered],
            list(Person.objects.filter(is_active=True)),
            list(Employee.objects.filter(held=True, dismissed=False).order_by("name", "pk")),
            next((each.alert for each in since_then if each.alert), ""),
        )

    @property
    def findings(self) -> list[Finding]:
        return self.check.findings if self.check else []

    @property
    def needs_repair(self) -> bool:
        return any(finding.fault in REPAIRABLE for finding in self.findings)

    @property
    def can_resume(self) -> bool:
        is_full = self.check is not None and self.check.is_full
        return is_full and all(finding.fault in ACCEPTABLE for finding in self.findings)

    @property
    def digest(self) -> str:
        return digest(
            {
                "findings": [*self.findings, *self.earlier],
                "restores": [restore.at.isoformat() for restore in self.restores],
                "people": sorted((str(person.pk), person.role) for person in self.people),
                "agents": [str(agent.pk) for agent in self.agents],
            }
        )


def check_now(*, by: Person) -> None:
    require(by, OWNERS)
    checks.check_quickly()
    checks.order_full_check()


@transaction.atomic
def repair(*, by: Person) -> None:
    """Put back the triggers and the queue. No entry is touched, and the office stays stopped."""
    require(by, OWNERS)
    if not Situation.now().needs_repair:
        raise RefusedError("The last check found nothing that can be repaired.")
    guards.put_back()
    Unsealed.objects.filter(entry__in=Position.objects.values("entry")).delete()
    queued = Unsealed.objects.bulk_create(
        Unsealed(entry_id=pk) for pk in checks.unqueued().values_list("pk", flat=True)
    )
    record("office.repaired", actor=by.id, facts={"queued": len(queued)})
    checks.order_full_check()


def resume(signature: Signature) -> None:
    require(signature.person, OWNERS)
    checks.check_quickly()
    with checks.one_at_a_time(), transaction.atomic():
        situation = Situation.now()
        if not (situation.check and situation.can_resume):
            raise RefusedError("The office cannot resume yet. This page says what must happen first.")
        signature.must_cover(situation.digest)
        situation.check.accepted = True
        situation.check.save(update_fields=["accepted"])
        stopping.resume(
            signature,
            facts={"accepted": [finding.fault for finding in situation.findings]},
            details={"sentence": ". ".join(finding.headline for finding in situation.findings)},
        )
