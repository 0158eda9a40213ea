"""Changing or deleting a row that the agent has looked at. Either way the old version is kept."""

from contextlib import suppress
from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import BaseModel, Field

from agents import fields
from agents.fields import Values
from agents.lists import writing
from agents.loop.desk import Desk
from agents.models import Row
from agents.tools.choices import form, one_of
from agents.tools.look_at_list import rows_seen
from agents.tools.text import FILLED, Line
from agents.tools.tool import Action, Arguments, No, Offer, Output, Setting
from office.errors import RefusedError
from probation.gate import Findings
from probation.models import Request
from probation.rules.gate import Kind

MOVED_ON = No(because="That row has been changed or deleted since this was asked for.")


class NamedRow(Arguments, frozen=True):
    list_name: Annotated[str, Field(title="List", max_length=100)]
    row: Annotated[UUID, Field(title="Row")]
    before: Annotated[Values, Field(title="Before")]


class RowChange(NamedRow, frozen=True):
    values: Annotated[Values, Field(title="After")]

    @property
    def changed(self) -> list[str]:
        return [name for name, value in self.values.items() if value != self.before.get(name)]


class RowChanged(Output, frozen=True):
    @property
    def told(self) -> str:
        return "Changed the row, and kept its old version."


class RowDeleted(Output, frozen=True):
    @property
    def told(self) -> str:
        return "Deleted the row."


class ChangeRow(Action[RowChange, RowChanged]):
    """The model gives one new value. Code copies the rest."""

    name = "change_row"
    label = "Change a row in its list"
    kind = Kind.CHANGE
    Input = RowChange
    editable = ("values",)

    def offer(self, desk: Desk) -> Offer | None:
        if not (seen := rows_seen(desk)):
            return None
        choice = form(
            row=one_of(seen),
            field=one_of(field.name for field in desk.job.fields),
            value=Annotated[Line, Field(max_length=fields.LONGEST_VALUE), FILLED],
        )
        return Offer("give one field of a row that you found a new value", choice)

    def prepare(self, choice: BaseModel, desk: Desk) -> RowChange:
        chosen = choice.model_dump()
        row = rows_seen(desk)[chosen["row"]]
        field = next(field for field in desk.job.fields if field.name == chosen["field"])
        values = {**row.values, field.name: chosen["value"]}
        with suppress(ValueError):  # left as it was typed, for `inspect` to refuse with the reason
            values[field.name] = field.parse(chosen["value"])
        return RowChange(list_name=row.list_name, row=row.pk, before=row.values, values=values)

    def sentence(self, arguments: RowChange) -> str:
        changes = " and ".join(
            f"“{arguments.before.get(name) or ''}” to “{arguments.values[name] or ''}”"
            for name in arguments.changed
        )
        return f"Change {changes or 'nothing'} in a row of “{arguments.list_name}”"

    def inspect(self, arguments: RowChange, setting: Setting) -> Findings:
        if not _named(arguments, setting):
            return Findings(invalid="That is not a row in this agent's list.")
        by_name = {field.name: field for field in setting.version.job.fields}
        if set(arguments.values) != set(arguments.before) or not set(arguments.changed) <= set(by_name):
            return Findings(invalid="Only the job's own fields can be changed.")
        if not arguments.changed:
            return Findings(invalid="That would leave the row as it is.")
        for name in arguments.changed:
            if wrong := _wrong_with(arguments.values[name], by_name[name]):
                return Findings(invalid=f"{by_name[name].label}: {wrong}")
        return Findings()

    def carry_out(self, arguments: RowChange, setting: Setting, request: Request) -> RowChanged | No:
        row = Row.objects.get(pk=arguments.row)
        try:
            with transaction.atomic():
                return RowChanged() if writing.change_row(row, arguments.values, request) else MOVED_ON
        except RefusedError as refusal:
            return No(because=str(refusal))


class DeleteRow(Action[NamedRow, RowDeleted]):
    name = "delete_row"
    label = "Delete a row from its list"
    kind = Kind.DELETE
    Input = NamedRow

    def offer(self, desk: Desk) -> Offer | None:
        seen = rows_seen(desk)
        return Offer("delete a row that you found", form(row=one_of(seen))) if seen else None

    def prepare(self, choice: BaseModel, desk: Desk) -> NamedRow:
        row = rows_seen(desk)[choice.model_dump()["row"]]
        in_order = {field.name: row.values[field.name] for field in desk.job.fields} | row.values
        return NamedRow(list_name=row.list_name, row=row.pk, before=in_order)

    def sentence(self, arguments: NamedRow) -> str:
        return (
            f"Delete a row from “{arguments.list_name}”: {', '.join(filter(None, arguments.before.values()))}"
        )

    def inspect(self, arguments: NamedRow, setting: Setting) -> Findings:
        return Findings(
            invalid="" if _named(arguments, setting) else "That is not a row in this agent's list."
        )

    def carry_out(self, arguments: NamedRow, setting: Setting, request: Request) -> RowDeleted | No:
        try:
            return (
                RowDeleted() if writing.delete_row(Row.objects.get(pk=arguments.row), request) else MOVED_ON
            )
        except RefusedError as refusal:
            return No(because=str(refusal))


def _named(arguments: NamedRow, setting: Setting) -> bool:
    """Whether the request shows the very row that it would act on, in the agent's own list."""
    row = Row.objects.filter(pk=arguments.row, list_name=setting.version.job.list_name).first()
    return row is not None and (row.list_name, row.values) == (arguments.list_name, arguments.before)


def _wrong_with(value: str | None, field: fields.Field) -> str:
    try:
        return "" if field.parse(value or "") == value else "That is not how the list writes it."
    except ValueError as error:
        return str(error)
