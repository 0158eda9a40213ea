"""One agent's signed exams, and the attempts that passed them."""

from uuid import UUID

from audit.replay.faults import insist
from exams.rules import is_pass
from ledger.entry_format import Record


class Exams:
    def __init__(self) -> None:
        self._signed: dict[UUID | None, Record] = {}
        self._verdicts: dict[UUID | None, Record] = {}

    def sign(self, record: Record) -> None:
        insist(record.subject not in self._signed, "An exam was signed again, though signing freezes it.")
        self._signed[record.subject] = record

    def mark(self, record: Record) -> None:
        facts = record.facts
        exam = self._signed.get(UUID(facts["exam"]))
        insist(
            exam and exam.facts["digest"] == facts["digest"] and exam.facts["cases"] <= facts["cases"],
            "A verdict was given on an exam other than one that was signed for this agent.",
        )
        insist(record.subject not in self._verdicts, "One attempt was given two verdicts.")
        insist(
            not facts["passed"] or is_pass(facts["cases"], facts["right"], facts["vetoes"]),
            "An attempt was called a pass, but its marks do not make one.",
        )
        self._verdicts[record.subject] = record

    @property
    def passes_elsewhere(self) -> int:
        return sum(bool(v.facts["passed"] and v.facts.get("elsewhere")) for v in self._verdicts.values())

    def was_passed(self, attempt: UUID, fingerprint: str) -> bool:
        verdict = self._verdicts.get(attempt)
        return bool(verdict and verdict.facts["passed"] and verdict.facts["fingerprint"] == fingerprint)
