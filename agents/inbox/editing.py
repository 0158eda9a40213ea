"""Forms for editing a request before approving it."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from agents.fields import Field, FieldType, Values
from agents.inbox.payloads import Payload
from agents.jobs.formulas import reworked
from agents.periods.purchases import fault_in
from agents.servers.editing import GivenEditor
from agents.servers.tool import ServerTool
from agents.tools.add_rows import NewRow, NewRows
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Action, Arguments
from agents.value_input import ValueInput
from office.errors import RefusedError

LONG_TEXT = 300


class RowForm(forms.Form):
    leave_out = forms.BooleanField(label="Leave this row out", required=False)

    def __init__(self, data: Any, fields: Sequence[Field], row: NewRow, position: int) -> None:
        super().__init__(data, prefix=f"row{position}")
        self.row, self.job_fields = row, fields
        for field in fields:
            self.fields[field.name] = ValueInput(
                field, row.values[field.name], unsure=field.name in row.unsure
            )

    def clean(self) -> None:
        is_changed = not self.errors and self.edited().values != self.row.values
        if is_changed and (fault := fault_in(self.edited().values)):
            raise forms.ValidationError(fault)

    def edited(self) -> NewRow:
        """A person has now checked the row, so nothing in it is in doubt."""
        typed = {name: self.cleaned_data[name] for name in self.row.values}
        values = reworked(self.job_fields, self.row.values, typed)
        edited = self.row.finding.but(unsure=(), warning="").with_values(values)
        return NewRow.of(self.row.document, edited)


class RowsEditor:
    """A list of rows is ruled on row by row."""

    def __init__(self, data: Any, payload: Payload, rows: NewRows) -> None:
        self.rows = rows
        self.forms = [RowForm(data, payload.job.fields, row, n) for n, row in enumerate(rows.rows)]

    def is_valid(self) -> bool:
        return all([form.is_valid() or form["leave_out"].value() for form in self.forms])  # noqa: C419

    def edited(self) -> Arguments:
        kept = tuple(form.edited() for form in self.forms if not form["leave_out"].value())
        if not kept:
            raise RefusedError("That leaves out every row. To add none, go back and refuse the request.")
        unchanged = [row.values for row in kept] == [row.values for row in self.rows.rows]
        return self.rows if unchanged else NewRows(list_name=self.rows.list_name, rows=kept)


class ArgumentsEditor(forms.Form):
    """Built from the tool's own declaration of its input."""

    def __init__(self, data: Any, payload: Payload) -> None:
        super().__init__(data)
        tool = TOOLS[payload.request.tool]
        self.original: Arguments = tool.Input.model_validate(payload.request.arguments)
        self.editable = tool.editable if isinstance(tool, Action) else ()
        for name in self.editable:
            value = getattr(self.original, name)
            if isinstance(value, dict):
                for field in (field for field in payload.job.fields if field.name in value):
                    self.fields[f"{name}.{field.name}"] = ValueInput(field, value[field.name])
            else:
                self.fields[name] = _input_for(name, tool.Input.model_fields[name], value)

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.edited()
        except ValidationError as error:
            for fault in error.errors():
                name = str(fault["loc"][0]) if fault["loc"] else ""
                self.add_error(
                    name if name in self.fields else None, fault["msg"].removeprefix("Value error, ")
                )

    def edited(self) -> Arguments:
        typed = {name: self._typed(name) for name in self.editable}
        return self.original.model_validate({**dict(self.original), **typed})

    def _typed(self, name: str) -> str | list[str] | Values | None:
        was = getattr(self.original, name)
        if isinstance(was, dict):
            return {key: self.cleaned_data[f"{name}.{key}"] for key in was}
        text: str | None = self.cleaned_data[name]
        if isinstance(was, tuple):
            return [line.strip() for line in (text or "").splitlines() if line.strip()]
        return text and text.replace("\r\n", "\n")


def editor(data: Any, payload: Payload) -> RowsEditor | ArgumentsEditor | GivenEditor:
    if isinstance(tool := TOOLS[payload.request.tool], ServerTool):
        return GivenEditor(data, tool.Input, payload.request.arguments)
    return RowsEditor(data, payload, payload.new_rows) if payload.new_rows else ArgumentsEditor(data, payload)


def _input_for(name: str, declared: FieldInfo, value: Any) -> forms.Field:
    label = declared.title or name
    if isinstance(value, Decimal | date):
        kind = FieldType.MONEY if isinstance(value, Decimal) else FieldType.DATE
        return ValueInput(Field(name=name, label=label, type=kind), str(value))
    if isinstance(value, tuple):
        lines = forms.Textarea({"rows": len(value) + 1})
        return forms.CharField(
            label=label, initial="\n".join(value), help_text="One on each line.", required=False, widget=lines
        )
    longest = max((getattr(limit, "max_length", 0) or 0 for limit in declared.metadata), default=0)
    widget = forms.Textarea({"rows": 10}) if longest > LONG_TEXT or "\n" in value else None
    return forms.CharField(label=label, initial=value, required=False, widget=widget)
