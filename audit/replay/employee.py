"""One agent's authority: what it is cleared for, and which freedoms it has earned."""

from collections import defaultdict
from uuid import UUID

from audit.replay.exams import Exams
from audit.replay.faults import insist
from audit.replay.house import OWNERS, House
from audit.replay.state import Freedom, Request
from ledger.entry_format import Record
from probation.rules.counters import days, is_ready
from probation.rules.gate import Kind, can_be_earned


class Employee:
    def __init__(self, house: House) -> None:
        self.house = house
        self.exams = Exams()
        self.signer: UUID | None = None
        self.fingerprint = ""
        self.tools: dict[str | None, Kind] = {}
        self.paused = self.dismissed = False
        self.freedoms: defaultdict[str | None, Freedom] = defaultdict(Freedom)
        self.requests: dict[UUID | None, Request] = {}

    def is_cleared_as(self, fingerprint: str) -> bool:
        return bool(fingerprint) and fingerprint == self.fingerprint and not self.dismissed

    def name_signer(self, record: Record) -> None:
        self.signer = UUID(record.facts["signer"])

    def sign_exam(self, record: Record) -> None:
        self.exams.sign(record)

    def take_verdict(self, record: Record) -> None:
        self.exams.mark(record)

    def clear(self, record: Record) -> None:
        if record.actor:
            self.house.require(record, OWNERS)
        facts = record.facts
        insist(
            self.exams.was_passed(UUID(facts["attempt"]), facts["fingerprint"]),
            "An agent was put to work on a job for which it had not passed a signed exam.",
        )
        self._start_everything_again()
        self.fingerprint = facts["fingerprint"]
        self.tools = {tool: Kind(kind) for tool, kind in facts["tools"].items()}

    def pause(self, record: Record) -> None:
        self.paused = True
        self.send_back_queued()

    def send_back_queued(self) -> None:
        for request in self.requests.values():
            if request.freedom:
                request.send_back()

    def forfeit_freedoms(self) -> None:
        for freedom in self.freedoms.values():
            freedom.start_again()

    def resume(self, record: Record) -> None:
        self.paused = False

    def dismiss(self, record: Record) -> None:
        self._start_everything_again()
        self.dismissed = True

    def promote(self, record: Record) -> None:
        tool = record.facts["tool"]
        insist(record.actor == self.signer, "A freedom was granted by someone other than the named signer.")
        insist(
            tool in self.tools and can_be_earned(self.tools[tool]),
            "A freedom was granted that is not in the job, or that can never be earned.",
        )
        freedom, needs = self.freedoms[tool], self.house.numbers(record)
        has = freedom.counters
        insist(
            is_ready(has, needs, record.at),
            f"A freedom was granted too early, with {has.approvals} of {needs.approvals} clean approvals, "
            f"{has.sittings} of {needs.sittings} sittings and {days(has, record.at)} of {needs.days} days.",
        )
        freedom.earned = True

    def put_back_on_probation(self, record: Record) -> None:
        freedom = self.freedoms[record.facts["tool"]]
        freedom.start_again()
        for request in self.requests.values():
            if request.freedom is freedom:
                request.send_back()

    def stop_counting(self, record: Record) -> None:
        for freedom in self.freedoms.values():
            freedom.clean.pop(record.subject, None)

    def _start_everything_again(self) -> None:
        self.requests = {id_: request for id_, request in self.requests.items() if request.has_started}
        self.forfeit_freedoms()
