"""A row in a few words, by the fields of the jobs that write to its list."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from agents.fields import Field, FieldType, Values
from agents.models import JobVersion
from office.wording import listed

MOST_ROWS_NAMED = 5

_NAMING = (FieldType.NAME, FieldType.TEXT)
_SELF_EVIDENT = (*_NAMING, FieldType.DATE, FieldType.CURRENCY, FieldType.CHOICE)


@dataclass(frozen=True)
class RowTeller:
    fields: dict[str, dict[str, Field]]  # by list, then by name, in an order that canonical JSON loses

    @classmethod
    def load(cls, list_names: Collection[str] | None = None) -> Self:
        """For these lists, or for them all."""
        versions = JobVersion.objects.order_by("written_at")
        fields: defaultdict[str, dict[str, Field]] = defaultdict(dict)
        for version in (versions if list_names is None else versions.defining(list_names)).only("text"):
            fields[version.job.list_name] |= {field.name: field for field in version.job.fields}
        return cls(dict(fields))

    def tell(self, list_name: str, values: Values) -> str:
        fields = self.fields.get(list_name, {})
        brief = (field for field in fields.values() if not field.is_prose)
        known = [_said(field, value) for field in brief if (value := values.get(field.name))]
        return ", ".join([*known, *(value for name, value in values.items() if value and name not in fields)])

    def which(self, rows: list[tuple[str, Values]]) -> str:
        """Rows by who they are from and their number."""
        named = [self._name(*row) for row in rows[:MOST_ROWS_NAMED]]
        if len(rows) > MOST_ROWS_NAMED:
            named.append(f"{len(rows) - MOST_ROWS_NAMED:,} more")
        return f" ({listed(named)})" if named else ""

    def _name(self, list_name: str, values: Values) -> str:
        naming = (name for name, field in self.fields.get(list_name, {}).items() if field.type in _NAMING)
        return " ".join(filter(None, map(values.get, naming))) or "a row with no name"


def _said(field: Field, value: str) -> str:
    try:
        shown = field.show(value)
    except (ArithmeticError, ValueError):  # the field had another type when this row was made
        shown = value
    return shown if field.type in _SELF_EVIDENT else f"{field.label} {shown}"
