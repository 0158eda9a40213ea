"""What holds for the whole office: who has which role, the policy and the time zone."""

from collections import Counter, defaultdict
from dataclasses import fields
from datetime import date, datetime, timedelta
from typing import Generic, TypeVar
from uuid import UUID
from zoneinfo import ZoneInfo

from audit.replay.faults import insist
from ledger import handovers
from ledger.entry_format import Record
from probation.rules.counters import Numbers

# These are read without a lock. A change that was already under way can therefore land just after the
# role or policy that it saw was replaced, and is honest all the same.
IN_FLIGHT = timedelta(minutes=1)
# Two computers may disagree on when a zone's clocks change.
ZONE_DOUBT = timedelta(hours=1)

OWNERS = ("owner",)
JUDGES = ("owner", "reviewer")

_NEEDS_OWNER = {
    "agent.dismissed",
    "agent.hired",
    "agent.renamed",
    "agent.resumed",
    "agent.signer_named",
    "business.described",
    "business.required_second_step",
    "business.waived_second_step",
    "checkpoints.arranged",
    "contact.added",
    "contacts.imported",
    "details.erased",
    "freedom.withdrawn",
    "hook.given_up",
    "office.repaired",
    "office.resumed",
    "period.reopened",
    "person.given_link",
    "person.invited",
    "person.role_changed",
    "policy.changed",
    "skill.imported",
    "tool.classified",
    "tool.secret_replaced",
    "tool.server_connected",
    "tool.server_disconnected",
}
_NEEDS_JUDGE = {
    "agent.paused",
    "exam.signed",
    "freedom.corrected",
    "freedom.declined",
    "freedom.promoted",
    "job.written",
    "period.frozen",
    "request.approved",
    "request.edited",
    "request.looked_at",
    "request.refused",
    "request.ruled_wrong",
    "request.settled",
    "row.corrected",
    "row.put_back",
    "row.ruled_out",
    "rule.made",
    "rule.retired",
    "ruling.made",
}

T = TypeVar("T")


class Succession(Generic[T]):
    """A value that is replaced from time to time, and when each earlier one ended."""

    def __init__(self, current: T) -> None:
        self.current = current
        self.ended: dict[T, datetime] = {}

    def become(self, value: T, at: datetime) -> None:
        self.ended[self.current] = at
        self.current = value

    def in_force(self, at: datetime) -> list[T]:
        return [self.current, *(value for value, end in self.ended.items() if at - end <= IN_FLIGHT)]


class House:
    def __init__(self) -> None:
        self._roles: defaultdict[UUID | None, Succession[str | None]] = defaultdict(lambda: Succession(None))
        self._invitations: Counter[tuple[str, str]] = Counter()
        self._founded = False
        self.stopped = False
        self._policies = {0: Numbers()}
        self._policy = Succession(0)
        self._zone = Succession(ZoneInfo("UTC"))

    def apply(self, record: Record) -> None:
        # Nobody signs at the server's command line, where a key can be changed too.
        if record.kind in _NEEDS_OWNER or (record.kind in handovers.KINDS and record.actor):
            self.require(record, OWNERS)
        elif record.kind in _NEEDS_JUDGE:
            self.require(record, JUDGES)

        facts = record.facts
        match record.kind:
            case "person.invited":
                self._invitations[str(record.actor), facts["role"]] += 1
            case "person.joined":
                self._join(record)
            case "person.role_changed":
                insist(record.subject in self._roles, "A role was given to someone who had never joined.")
                self._roles[record.subject].become(facts["role"], record.at)
            case "policy.changed":
                self._change_policy(record)
            case "business.described":
                self._zone.become(ZoneInfo(facts["time_zone"]), record.at)
            case "office.stopped":
                self.stopped = True
            case "office.restored":
                self.stopped = True
                self._invitations.clear()
            case "office.resumed":
                insist(self.stopped, "The office was resumed when it had not been stopped.")
                insist(facts["digest"], "The office was resumed without a signature.")
                self.stopped = False

    def require(self, record: Record, roles: tuple[str, ...]) -> None:
        """The role that an entry claims for its actor is never believed."""
        held = self._roles[record.actor].in_force(record.at)
        insist(
            any(role in roles for role in held),
            f"Only an {' or a '.join(roles)} may do this, and whoever did it was not one at the time.",
        )

    def numbers(self, record: Record) -> Numbers:
        policy = record.facts["policy"]
        insist(policy in self._policy.in_force(record.at), "It relies on a policy that was not in force.")
        return self._policies[policy]

    def date_of(self, record: Record) -> date:
        """The business's own date, on which sittings and the daily cap depend."""
        stated = date.fromisoformat(record.facts["date"])
        possible = (
            (record.at + doubt).astimezone(zone).date()
            for zone in self._zone.in_force(record.at)
            for doubt in (-ZONE_DOUBT, ZONE_DOUBT)
        )
        insist(stated in possible, "The date that it states is not the date on which it was made.")
        return stated

    def _join(self, record: Record) -> None:
        invitation = inviter, role = record.facts["invited_by"], record.facts["role"]
        insist(record.subject and record.subject not in self._roles, "The same person joined twice.")
        if self._founded or inviter:
            insist(self._invitations[invitation], "Someone joined in a role that no owner invited them to.")
            self._invitations[invitation] -= 1
        self._founded = True
        self._roles[record.subject].become(role, record.at)

    def _change_policy(self, record: Record) -> None:
        policy, numbers = record.facts["policy"], [record.facts[field.name] for field in fields(Numbers)]
        insist(policy not in self._policies, "Two policies have the same number.")
        insist(min(numbers) >= 1, "A policy's numbers may never be below one.")
        self._policies[policy] = Numbers(*numbers)
        # Of two changes made at once, the higher number holds, whichever was recorded first.
        newest = max(policy, self._policy.current)
        self._policy.become(policy, record.at)
        self._policy.become(newest, record.at)
