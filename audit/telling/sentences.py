"""An entry as a sentence, for a reader who may see everything or only approved work."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Self
from uuid import UUID

from agents.loop.exits import Exit
from agents.tools.catalogue import TOOLS
from audit.pack.disclosure import Disclosure, disclosure
from audit.pack.period import describe
from audit.telling.faults import FAULTINGS, Faulted, faulted_requests
from audit.telling.masking import mask
from audit.telling.rows import RowTeller
from audit.telling.wording import WORDING
from ledger.entry_format import Record
from office.models import Person
from office.wording import count
from probation.models import Employee
from probation.rules.gate import Answer, Reason

_ROLES = {"owner": "an owner", "reviewer": "a reviewer", "accountant": "an accountant"}
_OUTCOMES = {
    "done": "finished a step",
    "failed": "failed at a step",
    "unknown": "was interrupted in a step, so its outcome is unknown",
}


@dataclass(frozen=True)
class Teller:
    names: Mapping[str, str]  # of people and agents, by id
    sees_all: bool
    faulted: Mapping[UUID | None, Faulted]
    rows: RowTeller

    @classmethod
    def load(cls, *, sees_all: bool) -> Self:
        named = [*Person.objects.values_list("pk", "name"), *Employee.objects.values_list("pk", "name")]
        return cls({str(id_): name for id_, name in named}, sees_all, faulted_requests(), RowTeller.load())

    def name(self, id_: object, otherwise: str = "Someone") -> str:
        return self.names.get(str(id_), otherwise)

    def fault(self, record: Record) -> Faulted:
        return self.faulted.get(record.subject, Faulted())

    def may_read(self, record: Record) -> bool:
        if record.kind in FAULTINGS and self.fault(record).carried_out:
            return True  # it is in the books, so an accountant needs to know what was wrong with it
        return self.sees_all or disclosure(record.kind, record.facts) is not Disclosure.WITHHELD

    def quote(self, text: str, *, personal: bool = False) -> str:
        return text if self.sees_all else mask(text, personal=personal)

    def tell(self, record: Record, details: Mapping[str, Any] | None) -> str:
        """`details` are None once erased."""
        words = _Words(self, record, details if details and self.may_read(record) else {})
        head, tail = WORDING.get(record.kind, ("", ": {sentence}"))
        sentence = words.fill(head) or words.fallback()
        sentence += self.quote(words.fill(tail), personal=bool(record.facts.get("personal")))
        return sentence if sentence.endswith((".", "!", "?", ".”")) else f"{sentence}."


@dataclass(frozen=True)
class _Words:
    teller: Teller
    record: Record
    details: Mapping[str, Any]

    def fill(self, wording: str) -> str:
        """Empty when a word is not to be had."""
        try:
            return wording.format_map(self)
        except (LookupError, TypeError, ValueError):
            return ""

    def fallback(self) -> str:
        """For a kind that this version has no wording for: "Ivy: holiday booked"."""
        return f"{self['doer']}: {self.record.kind.replace('.', ' ').replace('_', ' ')}"

    def __getitem__(self, word: str) -> Any:
        record, facts, name = self.record, self.record.facts, self.teller.name
        match word:
            case "who":
                return name(record.actor, "Staffroom")
            case "agent":
                return name(record.agent, "An agent")
            case "doer":
                return name(record.actor or record.agent, "Staffroom")
            case "person":
                return name(record.subject)
            case "signer":
                return name(facts["signer"])
            case "colleague":
                return name(facts["colleague"], "another agent")
            case "the_link":
                if maker := facts.get("made_by"):
                    return f"a link that {name(maker)} made"
                return "an emailed link" if facts.get("by_mail") else "a link made at the server"
            case "and_second_step":
                return " and took away their second step" if facts.get("lost_phone") else ""
            case "lost_phone":
                return ", which also takes away their second step" if facts.get("lost_phone") else ""
            case "opinion":
                return "agreed" if facts["agrees"] else "disagreed"
            case "a_role":
                return _ROLES.get(facts["role"], "a former member, with no access")
            case "version":
                return facts["version"]
            case "cases":
                return count(facts["cases"], "case")
            case "files":
                files, mail = count(facts["files"], "file"), ["mail"] if facts.get("mailboxes") else []
                return " and ".join([files, *mail] if facts["files"] else mail)
            case "orders":
                return count(len(facts["orders"]), "payment order")
            case "contacts_added":
                return count(facts["added"], "contact")
            case "entries_erased":
                return count(len(facts["entries"]), "ledger line")
            case "rows_erased":
                return _rows_erased(facts)
            case "again":
                return " again" if facts["again"] else ""
            case "tool":
                return _tool(facts["tool"])
            case "counters":
                return _counters(facts)
            case "policy":
                return f"{_counters(facts)}, and allows {count(facts['daily_cap'], 'action')} a day"
            case "period":
                return describe(*(facts[end] and date.fromisoformat(facts[end]) for end in ("first", "last")))
            case "verdict":
                result = "passed" if facts["passed"] else "did not pass"
                veto = ", and a veto" if facts["vetoes"] else ""
                where = " (answered elsewhere)" if facts.get("elsewhere") else ""
                return f"{result} its exam, with {facts['right']} of {facts['cases']} right{veto}{where}"
            case "exit":
                return Exit(facts["exit"]).label.lower()
            case "proposal":
                return self._proposal()
            case "blocked":
                if facts["reason"] == Reason.PAUSED:
                    return f"{self['agent']} was paused, so its request did not run"
                return f"The gate stopped {self['agent']}’s request at the last look"
            case "whose_work":
                if editor := self.teller.fault(record).editor:
                    return f"{name(editor)}’s edit of {self['agent']}’s request"
                return f"{self['agent']}’s work"
            case "which_rows":
                return self.teller.rows.which(self.teller.fault(record).rows)
            case "because":
                return f". The reason given: “{self.details['reason']}”" if self.details["reason"] else ""
            case "authority":
                if facts["approved"]:
                    return "on a person’s approval"
                return (
                    "on its earned freedom" if facts["reason"] == Reason.EARNED else "which needs no approval"
                )
            case "outcome":
                return _OUTCOMES[facts["state"]]
            case "happened":
                return "did happen" if facts["state"] == "done" else "did not happen"
            case "row":
                return self.teller.rows.tell(self.details["list"], self.details["values"])
            case _:
                if self.details[word] in ("", None):
                    raise KeyError(word)
                return self.details[word]

    def _proposal(self) -> str:
        facts, agent = self.record.facts, self["agent"]
        if self.record.actor:
            return f"{self['who']} put an edit of {agent}’s request to the gate"
        if facts["reason"] == Reason.PAUSED:
            return f"{agent} was paused, so it did not use {_tool(facts['tool'])}"
        match Reason(facts["reason"]).answer:
            case Answer.REFUSE:
                return f"The gate stopped {agent} from using {_tool(facts['tool'])}"
            case Answer.WAIT:
                return f"{agent} asked a person before using {_tool(facts['tool'])}"
            case Answer.RUN:
                return f"The gate let {agent} use {_tool(facts['tool'])}"


def _tool(name: str | None) -> str:
    if name is None:
        return "a tool outside its job"
    return f"“{TOOLS[name].label if name in TOOLS else name.replace('_', ' ')}”"


def _rows_erased(facts: Mapping[str, Any]) -> str:
    rows, frozen = facts.get("rows"), facts.get("frozen")
    changed = f", which changed {count(len(frozen), 'frozen period')}" if frozen else ""
    return f" and took {count(rows, 'row')} out of the lists{changed}" if rows else ""


def _counters(facts: Mapping[str, Any]) -> str:
    approvals, sittings = count(facts["approvals"], "clean approval"), count(facts["sittings"], "sitting")
    return f"{approvals} in {sittings} over {count(facts['days'], 'day')}"
