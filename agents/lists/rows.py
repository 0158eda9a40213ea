"""A list's columns and totals, whichever jobs wrote its rows."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.db.models import QuerySet

from agents.fields import Field, FieldType, Values
from agents.models import JobVersion, Row

# A document's lines stay together and in order, even once one has been corrected.
AS_GIVEN = ("source__work__given_at", "source__position", "source__line", "pk")

_A_RATE = re.compile(r"\b(?:unit|each|per|rate|balance)\b", re.IGNORECASE)


def fields_of(rows: QuerySet[Row]) -> list[Field]:
    """Several jobs, and versions of a job, can write to one list. Each field is as it was last defined."""
    return list({field.name: field for field in _every_field(rows)}.values())


def columns_of(rows: QuerySet[Row]) -> list[Field]:
    """Fields that can show every row. One that has had two types is shown as text."""
    columns: dict[str, Field] = {}
    for field in _every_field(rows):
        is_mixed = columns.get(field.name, field).type is not field.type
        columns[field.name] = field.model_copy(update={"type": FieldType.TEXT}) if is_mixed else field
    return list(columns.values())


def _every_field(rows: QuerySet[Row]) -> list[Field]:
    versions = JobVersion.objects.filter(pk__in=rows.values("version")).order_by("written_at")
    return [field for version in versions for field in version.job.fields]


def totals(fields: Sequence[Field], rows: Iterable[Values]) -> list[Values]:
    """Each sum of money, once for each currency. Currencies are never added together."""
    money = [field.name for field in fields if adds_up(field, fields)]
    currency = next((field.name for field in fields if field.type == FieldType.CURRENCY), "")
    sums: dict[str | None, dict[str, Decimal]] = {}
    for values in rows if money else ():
        running = sums.setdefault(values.get(currency), dict.fromkeys(money, Decimal("0.00")))
        for name in money:
            running[name] += Decimal(values.get(name) or 0)
    return [
        {currency: code, **{name: str(total) for name, total in sums[code].items()}}
        for code in sorted(sums, key=lambda code: code or "~")
    ]


def adds_up(field: Field, fields: Sequence[Field]) -> bool:
    """A price for each one does not, and nor does a document's own amount when every line repeats it."""
    factors = {name for f in fields if f.formula and f.formula.how == "product" for name in f.formula.of}
    is_repeated = not field.per_line and any(other.per_line for other in fields)
    is_a_rate = field.name in factors or _A_RATE.search(field.label)
    return field.type == FieldType.MONEY and not (is_repeated or is_a_rate)
