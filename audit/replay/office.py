"""Putting entries in the order of cause, and handing each to its rule."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from uuid import UUID

from audit.replay import calls
from audit.replay.employee import Employee
from audit.replay.faults import BreachError, FaultError, insist
from audit.replay.house import House
from ledger.entry_format import Record
from probation.rules.counters import Counters

# Far more than can be overtaken by concurrent writers. Past it, the entry they wait for is not coming.
MOST_EARLY = 10_000

Rule = Callable[[Employee, Record], None]

# An entry of one of these kinds must carry its agent's sequence number.
_AUTHORITY: dict[str, Rule] = {
    "agent.hired": Employee.name_signer,
    "agent.signer_named": Employee.name_signer,
    "agent.cleared": Employee.clear,
    "agent.paused": Employee.pause,
    "agent.resumed": Employee.resume,
    "agent.dismissed": Employee.dismiss,
    "freedom.promoted": Employee.promote,
    "freedom.corrected": Employee.put_back_on_probation,
    "freedom.withdrawn": Employee.put_back_on_probation,
    "request.ruled_wrong": Employee.stop_counting,
    "call.proposed": calls.propose,
    "call.started": calls.start,
    "call.finished": calls.finish,
    "request.approved": calls.approve,
    "request.returned": calls.send_back,
    "request.blocked": calls.block,
    "request.refused": calls.end,
    "request.edited": calls.end,
    "request.expired": calls.end,
    "request.superseded": calls.end,
    "request.settled": calls.settle,
}
# What a tool changes. Each names the request that made the change.
EFFECTS = (
    "file.deleted",
    "file.saved",
    "mail.sent",
    "page.published",
    "page.taken_down",
    "payment.changed",
    "payment.ordered",
    "row.added",
    "row.changed",
    "row.deleted",
)
_RULES: dict[str, Rule] = {
    **_AUTHORITY,
    **dict.fromkeys(EFFECTS, calls.take_effect),
    "exam.signed": Employee.sign_exam,
    "exam.verdict": Employee.take_verdict,
}
_STOPS_AND_STARTS = ("office.stopped", "office.restored", "office.resumed")


@dataclass(slots=True)
class _Sequence:
    """An agent's entries that came before their turn. One with no number goes with the one before it."""

    done: int = 0
    last_seen: int = 0
    early: dict[int, list[tuple[int, Record]]] = field(default_factory=dict)


class Office:
    """The office as its entries alone describe it."""

    def __init__(self) -> None:
        self.kinds: Counter[str] = Counter()
        self._house = House()
        self._employees: dict[UUID | None, Employee] = {}
        self._sequences: dict[UUID, _Sequence] = {}
        self._early = 0

    @property
    def passes_elsewhere(self) -> int:
        return sum(employee.exams.passes_elsewhere for employee in self._employees.values())

    def counters(self, agent_id: UUID, tool: str) -> Counters:
        return self._employees[agent_id].freedoms[tool].counters

    def is_earned(self, agent_id: UUID, tool: str) -> bool:
        return self._employees[agent_id].freedoms[tool].earned

    def take(self, number: int, record: Record) -> None:
        if record.kind in _STOPS_AND_STARTS:
            # Written under every agent's lock, so here position is the order of cause for them all.
            if record.agent:
                raise FaultError(number, record, "It concerns the whole office, yet names one agent.")
            self.must_have_no_gap()
        if record.agent is None:
            self._apply(number, record)
            return
        sequence = self._sequences.get(record.agent) or self._sequences.setdefault(record.agent, _Sequence())
        seq = record.facts.get("seq")
        if seq is not None:
            if type(seq) is not int or seq <= sequence.done or seq in sequence.early:
                raise FaultError(number, record, "It repeats a number in its agent's own sequence.")
            sequence.last_seen = seq
        if sequence.last_seen <= sequence.done:
            self._apply(number, record)
            return
        sequence.early.setdefault(sequence.last_seen, []).append((number, record))
        self._early += 1
        while due := sequence.early.pop(sequence.done + 1, None):
            sequence.done += 1
            self._early -= len(due)
            for entry in due:
                self._apply(*entry)
        if self._early > MOST_EARLY:
            self.must_have_no_gap()

    def must_have_no_gap(self) -> None:
        if early := [entries[0] for each in self._sequences.values() for entries in each.early.values()]:
            number, record = min(early, key=lambda entry: entry[0])
            raise FaultError(number, record, "An entry before it in its agent's own sequence is missing.")

    def _apply(self, number: int, record: Record) -> None:
        self.kinds[record.kind] += 1
        try:
            self._house.apply(record)
            self._apply_to_agent(record)
            self._apply_to_everyone(record)
        except BreachError as breach:
            raise FaultError(number, record, str(breach)) from None
        except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError) as error:
            raise FaultError(number, record, "A fact that the rules need is missing or garbled.") from error

    def _apply_to_agent(self, record: Record) -> None:
        kind = record.kind
        if kind in _AUTHORITY:
            insist(record.agent and record.facts.get("seq"), "It has no place in an agent's own sequence.")
        if kind == "agent.hired":
            insist(record.agent not in self._employees, "The same agent was hired twice.")
            self._employees[record.agent] = Employee(self._house)
        if rule := _RULES.get(kind):
            insist(record.agent in self._employees, "It speaks of an agent that was never hired.")
            rule(self._employees[record.agent], record)

    def _apply_to_everyone(self, record: Record) -> None:
        if record.kind in ("office.stopped", "office.restored"):
            for employee in self._employees.values():
                employee.send_back_queued()
                if record.kind == "office.restored":
                    employee.forfeit_freedoms()


def replay(records: Iterable[Record]) -> Office:
    """Raises `FaultError` at the first entry that breaks a rule."""
    office = Office()
    for number, record in enumerate(records, 1):
        office.take(number, record)
    office.must_have_no_gap()
    return office
