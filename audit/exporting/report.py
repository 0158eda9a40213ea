"""The short report in a pack. People's words reach Typst as data, never as markup."""

from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

from django.utils import timezone

from agents.models import Agent
from agents.tools.catalogue import TOOLS
from audit.exporting.lists import Totals
from audit.pack.period import Period, spell
from audit.telling.masking import mask
from ledger.entry_format import Record
from office.models import Business
from office.typesetting import typeset
from office.wording import count
from probation.rules.gate import Answer, Reason

JOBS, EXAMS, FREEDOMS = "Appointments and changes of job", "Exams, and who signed them", "Freedoms"
CORRECTIONS, REFUSALS = "Corrections", "Refusals"
ERASURES, RESTORES, KEYS = "Erasures", "Restores from a backup", "Changes of signing key"
LINKS = "Passwords replaced by a one-time link"  # whoever held it could then sign as that person
# The report stays short, except about what touches the record itself.
MOST_LINES = {
    **dict.fromkeys((JOBS, EXAMS, FREEDOMS, CORRECTIONS, REFUSALS), 40),
    **dict.fromkeys((ERASURES, RESTORES, KEYS, LINKS), 1000),
}
# Authority granted before the period, or after it for a late invoice, bears on it too.
_WHENEVER = {
    "agent.hired": JOBS,
    "job.written": JOBS,
    "agent.signer_named": JOBS,
    "agent.dismissed": JOBS,
    "exam.signed": EXAMS,
    "exam.verdict": EXAMS,
    "freedom.promoted": FREEDOMS,
    "freedom.declined": FREEDOMS,
    "freedom.withdrawn": FREEDOMS,
    "policy.changed": FREEDOMS,
    "freedom.corrected": CORRECTIONS,
    "request.ruled_wrong": CORRECTIONS,
    "details.erased": ERASURES,
    "office.restored": RESTORES,
    "office.resumed": RESTORES,
    "key.rotated": KEYS,
    "key.replaced": KEYS,
    "person.chose_password": LINKS,
}
APPROVED, ALONE, EDITED = "Ran on a person’s approval", "Ran on an earned freedom", "Edited by a person"
REFUSED, STOPPED = "Refused by a person", "Stopped by the gate"
ELSEWHERE = (
    "At work, on an exam that was answered elsewhere. Only what it did through this office is recorded."
)


class Report:
    """Gathers what it needs as the entries stream past."""

    def __init__(self, period: Period) -> None:
        self.period = period
        self.tally: Counter[str] = Counter()
        self.lines: defaultdict[str, list[list[str]]] = defaultdict(list)
        self.left_off: Counter[str] = Counter()

    def is_listed_whenever(self, record: Record) -> bool:
        return record.kind in _WHENEVER

    def note(self, record: Record, sentence: str) -> None:
        fate = _fate(record)
        self.tally[fate] += 1
        section = REFUSALS if fate in (REFUSED, STOPPED) else _WHENEVER.get(record.kind)
        if section:
            lines = self.lines[section]
            lines.append([spell(record.at.astimezone(self.period.zone).date()), sentence])
            if len(lines) > MOST_LINES[section]:
                del lines[0]
                self.left_off[section] += 1

    def typeset(self, business: Business, totals: list[Totals], *, key: str, checkpoint: str) -> bytes:
        data = {
            "business": business.name,
            "is_sample": business.is_sample,
            "period": str(self.period),
            "made": spell(timezone.localdate(timezone=business.zone)),
            "zone": business.time_zone,
            "lists": [_list(each) for each in totals],
            "tally": [
                [fate, f"{self.tally[fate]:,}"] for fate in (APPROVED, ALONE, EDITED, REFUSED, STOPPED)
            ],
            "agents": [
                _agent(agent)
                for agent in Agent.objects.select_related("employee__signer", "working__connection")
            ],
            "sections": [
                {"title": title, "lines": self.lines[title], "left_off": self.left_off[title]}
                for title in MOST_LINES
            ],
            "key": key,
            "checkpoint": checkpoint,
        }
        return typeset(Path(__file__).with_name("report.typ"), data)


def _fate(record: Record) -> str:
    match record.kind:
        case "call.started" if record.facts["approved"]:
            return APPROVED
        case "call.started" if record.facts["reason"] == Reason.EARNED:
            return ALONE
        case "request.edited":
            return EDITED
        case "request.refused":
            return REFUSED
        case "request.blocked" | "call.proposed" if record.facts["reason"] == Reason.PAUSED:
            return ""  # a person paused the agent, which had done nothing wrong
        case "request.blocked" | "call.proposed" if Reason(record.facts["reason"]).answer is Answer.REFUSE:
            return STOPPED
    return ""


def _list(totals: Totals) -> dict[str, object]:
    lines = [[f"{cell:,}" if isinstance(cell, Decimal) else cell for cell in line] for line in totals.lines]
    return {
        "name": totals.name,
        "rows": count(totals.rows, "row"),
        "headings": totals.headings,
        "lines": lines,
    }


def _agent(agent: Agent) -> dict[str, str]:
    job = agent.current.job
    return {
        "name": str(agent),
        "job": mask(job.job),
        "tools": "; ".join(TOOLS[name].label if name in TOOLS else name for name in job.tools),
        "signer": agent.employee.signer.name,
        "standing": agent.hindrance or (ELSEWHERE if agent.current.connection.runs_elsewhere else "At work."),
    }
