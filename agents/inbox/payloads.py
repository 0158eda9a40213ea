"""A request's arguments laid out for a person. Nothing is left out or cut short."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from agents.extending.faults import fault_in_job
from agents.fields import Field, Values
from agents.jobs.job_file import JobFile
from agents.lists.rows import totals
from agents.servers.arguments import lines_of
from agents.servers.tool import ServerTool
from agents.tools.add_rows import AddRows, NewRows
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Action
from probation.models import Request
from probation.rules.gate import Answer, Reason

ON_A_PAGE = 200  # rows
MOST_BOXES = 10_000  # in one form


@dataclass(frozen=True)
class Shown:
    """One value of one row."""

    field: Field
    text: str
    unsure: bool = False
    whole: str = ""  # the amount that this is a share of


def shown(
    fields: Sequence[Field], values: Values, unsure: Sequence[str] = (), whole: Values | None = None
) -> list[Shown]:
    return [
        Shown(
            field,
            field.show(values.get(field.name)),
            field.name in unsure,
            field.show((whole or {}).get(field.name)),
        )
        for field in fields
    ]


@dataclass(frozen=True)
class Payload:
    request: Request
    job: JobFile

    @property
    def is_well_formed(self) -> bool:
        """A call that the gate refused may hold anything that a model wrote."""
        is_whole = self.request.tool in TOOLS and not self.request.erased
        return is_whole and Reason(self.request.reason).answer is not Answer.REFUSE

    @property
    def is_editable(self) -> bool:
        tool = TOOLS.get(self.request.tool)
        if self.new_rows:  # a longer list is ruled on row by row
            return len(self.new_rows.rows) * (len(self.job.fields) + 1) <= MOST_BOXES
        if isinstance(tool, ServerTool) and fault_in_job(self.job):
            return False  # it may no longer take what was asked for
        return isinstance(tool, Action) and bool(tool.editable)

    @property
    def is_long(self) -> bool:
        """Too long for the inbox to show, so it is decided on its own page."""
        return bool(self.new_rows and len(self.new_rows.rows) > ON_A_PAGE)

    @property
    def is_batchable(self) -> bool:
        return not (self.request.is_permanent or self.is_long)

    @cached_property
    def new_rows(self) -> NewRows | None:
        is_list = self.request.tool == AddRows.name and self.is_well_formed
        return NewRows.model_validate(self.request.arguments) if is_list else None

    @property
    def rows(self) -> list[list[Shown]]:
        rows = self.new_rows.rows if self.new_rows else ()
        in_order = sorted(rows, key=lambda row: not row.unsure)
        return [shown(self.job.fields, row.values, row.unsure, row.whole) for row in in_order]

    @property
    def totals(self) -> list[list[Shown]]:
        rows = self.new_rows.rows if self.new_rows else ()
        sums = totals(self.job.fields, (row.values for row in rows)) if len(rows) > 1 else []
        return [shown(self.job.fields, values) for values in sums]

    @property
    def lines(self) -> Iterator[tuple[str, str]]:
        """Each argument's plain name and its text."""
        tool = TOOLS.get(self.request.tool)
        if isinstance(tool, ServerTool) and self.is_well_formed:
            yield from lines_of(self.request.arguments, tool.Input.shape)
            return
        declared = tool.Input.model_fields if tool else {}
        arguments = self.request.arguments
        for name in [
            *(name for name in declared if name in arguments),
            *(n for n in arguments if n not in declared),
        ]:
            title = (name in declared and declared[name].title) or name.replace("_", " ").capitalize()
            if isinstance(value := arguments[name], dict) and self.is_well_formed:
                fields = [field for field in self.job.fields if field.name in value]
                yield from ((f"{title}: {cell.field.label}", cell.text) for cell in shown(fields, value))
            else:
                yield title, _text(value)


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
