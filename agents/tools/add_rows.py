from collections import Counter
from typing import Self
from uuid import UUID

from pydantic import BaseModel, Field

from agents.fields import Values
from agents.handbook.citing import needing_a_look
from agents.lists.copies import LISTED
from agents.lists.findings import Finding, Heap
from agents.lists.identity import party
from agents.lists.writing import FrozenError, OvertakenError, RepeatError, add_row, has_gained_its_like
from agents.loop.desk import Desk
from agents.models import Item, Rule
from agents.models.work import found
from agents.rulings.standing import citation
from agents.tools.tool import Action, Arguments, No, Offer, Output, Setting
from agents.work.vouching import unvouched
from office.wording import count
from probation.gate import Findings
from probation.models import Request
from probation.rules.gate import Kind

OVERTAKEN = "A row very like it was added while this one was waiting. It may be a copy."


class NewRow(Arguments, frozen=True):
    document: UUID
    values: Values
    unsure: tuple[str, ...] = ()
    warning: str = ""
    share: str = ""
    whole: Values = {}
    cited: tuple[str, ...] = ()

    @classmethod
    def of(cls, document: UUID, finding: Finding) -> Self:
        return cls(document=document, **finding.model_dump(include=set(cls.model_fields)))

    @property
    def finding(self) -> Finding:
        return Finding(**self.model_dump(exclude={"document"}))


class NewRows(Arguments, frozen=True):
    list_name: str
    rows: tuple[NewRow, ...] = Field(min_length=1)


class Added(Output, frozen=True):
    rows: int
    already_there: int
    held: int

    @property
    def told(self) -> str:
        parts = [f"Added {count(self.rows, 'row')}."]
        if self.already_there:
            parts.append(f"It passed over {self.already_there:,} already in the list.")
        if self.held:
            parts.append(f"It held back {self.held:,} for a person to look at.")
        return " ".join(parts)

    @property
    def had_effect(self) -> bool:
        return bool(self.rows)


class AddRows(Action[NewRows, Added]):
    """The model decides to ask. The rows are copied from its readings by code, never retyped."""

    name = "add_rows"
    label = "Add rows to its list"
    kind = Kind.CHANGE
    Input = NewRows
    editable = ("rows",)

    def offer(self, desk: Desk) -> Offer | None:
        rows = self._unlisted(desk)
        if not rows or any(paper.is_unread for paper in desk.papers):
            return None
        return Offer(f"add the {count(len(rows), 'row')} found to the list", owed=True)

    def prepare(self, choice: BaseModel, desk: Desk) -> NewRows:
        return NewRows(list_name=desk.job.list_name, rows=self._unlisted(desk))

    def sentence(self, arguments: NewRows) -> str:
        return f"Add {count(len(arguments.rows), 'row')} to “{arguments.list_name}”"

    def inspect(self, arguments: NewRows, setting: Setting) -> Findings:
        job = setting.version.job
        documents = set(setting.work.items.values_list("pk", flat=True))
        names = {field.name for field in job.fields}
        if arguments.list_name != job.list_name:
            return Findings(invalid="That is not this agent's list.")
        if any(row.document not in documents or set(row.values) != names for row in arguments.rows):
            return Findings(invalid="Each row must come from a document in this work, with the job's fields.")
        if unsure := sum(bool(row.unsure) for row in arguments.rows):
            return Findings(not_covered=f"It is unsure of {count(unsure, 'row')}.")
        if missed := _missed_a_rule(arguments, setting):
            return Findings(
                not_covered=f"A rule was made after it read {count(missed, 'row')}. Check each against it."
            )
        return Findings(not_covered=needing_a_look(setting.work.pk) or unvouched(setting.work))

    def carry_out(self, arguments: NewRows, setting: Setting, request: Request) -> Added | No:
        heaps = Counter(_add(row, setting, request) for row in arguments.rows)
        added, already_there = heaps.pop(None, 0), heaps.pop(Heap.DUPLICATE, 0)
        if not (added or heaps):
            return No(because="Every one of those rows is already in the list.")
        return Added(rows=added, already_there=already_there, held=heaps.total())

    def _unlisted(self, desk: Desk) -> tuple[NewRow, ...]:
        asked = {row["document"] for arguments in desk.dealt_with(self.name) for row in arguments["rows"]}
        return tuple(
            NewRow.of(paper.id, paper.reading)
            for paper in sorted(desk.papers, key=lambda paper: paper.number)
            if paper.reading and not (paper.reading.left_out or paper.has_row or str(paper.id) in asked)
        )


def _missed_a_rule(arguments: NewRows, setting: Setting) -> int:
    """A rule changes rows that are waiting or listed. Those that were still in hand slip between."""
    new = Rule.objects.filter(list_name=arguments.list_name, retired_at=None, at__gt=setting.work.given_at)
    rules, fields = list(new), setting.version.job.fields
    return sum(
        any(rule.party == party(fields, row.values) and citation(rule) not in row.cited for rule in rules)
        for row in arguments.rows
    )


def _add(row: NewRow, setting: Setting, request: Request) -> Heap | None:
    """The list may have moved on while the row waited. If it cannot be added, it is left out with why."""
    source = Item.objects.select_related("file").defer("document_json").get(pk=row.document)
    finding = row.finding
    try:
        if not has_gained_its_like(setting.version, finding, source, request):
            add_row(setting.version, finding, source, request)
            return None
        finding = finding.set_aside(Heap.DOUBTFUL, OVERTAKEN)
    except RepeatError:
        finding = finding.set_aside(Heap.DUPLICATE, LISTED)
    except OvertakenError as refusal:
        finding = finding.set_aside(Heap.DOUBTFUL, str(refusal))
    except FrozenError as refusal:
        finding = finding.set_aside(Heap.HELD, str(refusal))
    Item.objects.filter(pk=source.pk).update(**found(finding, setting.version.job))
    return finding.heap
