"""A job file in plain words, line by line, and what differs between two of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from agents.models import Connection, ImportedSkill
from agents.post.rota import WHEN
from agents.tools.catalogue import TOOLS
from hiring.roles import DESCRIBED, replies
from office.models import Person
from office.wording import count, listed
from probation.models import Employee
from probation.rules.gate import HARMLESS, Kind

TITLES = {
    "name": "Name",
    "job": "The job",
    "reads": "Its documents",
    "fields": "It notes down",
    "only": "Lists only if",
    "priorities": "What matters",
    "voice": "Its voice",
    "fallback": "Fallback reply",
    "instructions": "Your rules",
    "list_name": "Its list",
    "sources": "It reads",
    "schedule": "It works",
    "tools": "Allowed to",
    "reports_to": "Emails its report to",
    "passes_to": "Passes work to",
    "budget": "Cost",
    "model": "Model",
    "signer": "Signer",
}

SOURCES = {
    "uploads": "The files that you give it",
    "mailboxes": "Your connected mailboxes",
}
MAIL_NOTE = (
    "It sees all new mail if it works to a timetable, and all the mail within a month of any period that you "
    "name. It changes none of it."
)
ELSEWHERE_NOTE = (
    "Documents are sent to it. The office’s own model helps to set and mark its exam, and to sort its post."
)
TYPES = {
    FieldType.TEXT: "a few words or a reference",
    FieldType.NAME: "a name",
    FieldType.DATE: "a date",
    FieldType.TIME: "a time of day",
    FieldType.MONEY: "an amount of money",
    FieldType.NUMBER: "a number",
    FieldType.YES_NO: "yes or no",
    FieldType.CHOICE: "one of a few answers",
    FieldType.CURRENCY: "a currency",
    FieldType.NI_NUMBER: "a National Insurance number",
    FieldType.VAT_NUMBER: "a VAT number",
    FieldType.TAX_NUMBER: "a US tax number",
    FieldType.PASSAGE: "a passage, copied word for word",
    FieldType.COMMENT: "a comment, written for you",
    FieldType.REPLY: "a reply, written to the sender",
}
SIGNS = {"difference": "minus", "sum": "plus", "product": "times"}
FALLBACK_NOTE = "Used word for word when it cannot write a reply that passes its checks."

ALWAYS_ASKS = {
    Kind.MESSAGE: "Always asks before writing to anyone who is not on your contact list.",
    Kind.DELETE: "Always asks first, because it deletes.",
    Kind.PUBLISH: "Always asks first, because it publishes.",
    Kind.SPEND: "Always asks first, because it spends money.",
    Kind.UNCLASSIFIED: "Always asks first, because nobody has said what it does.",
}


@dataclass(frozen=True)
class Item:
    text: str
    note: str = ""


@dataclass(frozen=True)
class Line:
    key: str
    items: list[Item]

    @property
    def title(self) -> str:
        return TITLES[self.key]


class Change(TypedDict):
    title: str
    was: list[str]
    now: list[str]
    adds: bool  # `now` is beside others that stay


def describe(job: JobFile, *, with_cap: bool = False) -> list[Line]:
    """A free model never reaches the cap on spending, which is then left out unless it is asked for."""
    budget = job.budget
    model = Connection.objects.get(pk=job.model)
    limits = f"A batch stops after {count(budget.turns, 'step')} or {count(budget.minutes, 'minute')}."
    cap = f"Up to ${budget.dollars:,.2f} for each batch of work"
    cost = cap if model.is_remote or with_cap else "Nothing: its model runs on this computer"
    whereabouts = "Documents are sent to it." if model.is_remote else ""
    if model.runs_elsewhere:
        cost, whereabouts = "Whatever you pay for it elsewhere, which Staffroom cannot limit", ELSEWHERE_NOTE
    items = {
        "name": [Item(job.name)],
        "job": [Item(job.job)],
        "priorities": [Item(field.label) for field in job.what_matters],
        "instructions": [Item(rule) for rule in job.instructions],
        "reads": [Item(job.reads)],
        "fields": field_items(job),
        "only": condition_items(job),
        "voice": [Item(str(job.voice or "").capitalize())],
        "fallback": [Item(job.fallback, FALLBACK_NOTE)],
        "schedule": [Item(WHEN[job.schedule])],
        "list_name": [Item(job.list_name)],
        "sources": [Item(SOURCES[name], MAIL_NOTE if name == "mailboxes" else "") for name in job.sources],
        "tools": [*tool_items(job.tools), *_skills(job)],
        "reports_to": [Item(address) for address in job.reports_to],
        "passes_to": _colleagues(job),
        "budget": [Item(cost, limits)],
        "model": [Item(model.label, whereabouts)],
        "signer": [Item(Person.objects.get(pk=job.signer).name)],
    }
    return [Line(key, [item for item in items[key] if item.text]) for key in TITLES]


def applies(line: str, job: JobFile) -> bool:
    """Whether this job has any use for the line."""
    uses = {
        "reads": job.skill == DESCRIBED,
        "voice": job.writes,
        "fallback": replies(job),
        "passes_to": job.passes_to,
    }
    return bool(uses.get(line, True))


def field_items(job: JobFile) -> list[Item]:
    return [Item(field.label, _about(field, job)) for field in job.fields]


def condition_items(job: JobFile) -> list[Item]:
    fields = {field.name: field for field in job.fields}
    return [Item(condition.sentence(fields)) for condition in job.only]


def _skills(job: JobFile) -> list[Item]:
    skills = ImportedSkill.objects.filter(pk__in=job.skills).defer("body")
    return [Item(f"Use the skill “{skill.name}”, version {skill.version}") for skill in skills]


def _colleagues(job: JobFile) -> list[Item]:
    when = {"not_its_work": "Documents that are not its work", "done": "Documents that it has done"}
    colleagues = Employee.objects.in_bulk([each.colleague for each in job.passes_to])
    return [Item(colleagues[each.colleague].name, when[each.when]) for each in job.passes_to]


def _about(field: Field, job: JobFile) -> str:
    parts = [" or ".join(map(field.show, field.choices)).lower() or TYPES[field.type]]
    if field.per_line:
        parts.append("one for each line")
    if field.formula:
        labels = {other.name: other.label for other in job.fields}
        sum_ = f" {SIGNS[field.formula.how]} ".join(labels[name] for name in field.formula.of)
        parts.append(f"worked out as {sum_}{'' if field.formula.of[1:] else ', added up'}")
    if field.also_called and job.skill == DESCRIBED:
        parts.append(f"also called {listed([f'“{other}”' for other in field.also_called])}")
    if job.writes:
        parts.append("free to vary" if field.varies else "fixed")
    return "; ".join(parts)


def changes(before: JobFile, after: JobFile) -> list[Change]:
    return [
        _change(was, now)
        for was, now in zip(describe(before, with_cap=True), describe(after, with_cap=True), strict=True)
        if getattr(before, now.key) != getattr(after, now.key)
    ]


def tool_items(names: Iterable[str]) -> list[Item]:
    return [Item(TOOLS[name].label, when_it_asks(TOOLS[name].kind)) for name in names]


def when_it_asks(kind: Kind) -> str:
    earned = "Asks first, until it has earned this freedom."
    if kind in HARMLESS:
        return ""
    return f"{earned} {ALWAYS_ASKS[kind]}" if kind is Kind.MESSAGE else ALWAYS_ASKS.get(kind, earned)


def always_asks(job: JobFile) -> list[Item]:
    tools = [TOOLS[name] for name in job.tools]
    return [Item(tool.label, ALWAYS_ASKS[tool.kind]) for tool in tools if tool.kind in ALWAYS_ASKS]


def _fields_not_in(line: Line, other: Line) -> list[str]:
    return [f"{item.text} ({item.note})" for item in line.items if item not in other.items]


def _change(before: Line, after: Line) -> Change:
    """Only what came or went, unless the order is what changed or the order is the point."""
    was, now = ([item.text for item in line.items] for line in (before, after))
    if after.key == "fields":
        was, now = (_fields_not_in(one, other) for one, other in ((before, after), (after, before)))
        return Change(title=after.title, was=was, now=now, adds=not was and bool(before.items))
    if was == now:  # such as the budget's smaller limits
        was, now = ([item.note or item.text for item in line.items] for line in (before, after))
    kept = set() if after.key == "priorities" or set(was) == set(now) else set(was) & set(now)
    return Change(
        title=after.title,
        was=[text for text in was if text not in kept],
        now=[text for text in now if text not in kept],
        adds=bool(kept),
    )
