"""Fields that code works out from others, so that a model never does a sum."""

from collections.abc import Mapping, Sequence
from datetime import date, time
from decimal import Decimal
from math import prod

from agents.fields import Field, FieldType, Values
from agents.values import amounts, numbers

FIGURES = (FieldType.MONEY, FieldType.NUMBER)
MEASURABLE = (*FIGURES, FieldType.DATE, FieldType.TIME)


def check_formulas(fields: Sequence[Field]) -> None:
    """A formula may use only earlier fields, so none can depend on itself."""
    earlier: dict[str, Field] = {}
    for field in fields:
        if field.formula and not _can_be_worked_out(field, earlier):
            raise ValueError(f"“{field.label}” cannot be worked out from the things listed before it.")
        earlier[field.name] = field


def measure(field: Field, value: str) -> Decimal:
    """A value as a number: a date counts in days, and a time in hours."""
    if field.type is FieldType.DATE:
        return Decimal(date.fromisoformat(value).toordinal())
    if field.type is FieldType.TIME:
        moment = time.fromisoformat(value)
        return moment.hour + Decimal(moment.minute) / 60
    return Decimal(value)


def work_out(field: Field, fields: Mapping[str, Field], rows: Sequence[Values]) -> str | None:
    """From one row or, for a total of a document's lines, from all of them. None if a part is missing."""
    assert field.formula  # noqa: S101
    parts = [(fields[name], row.get(name)) for row in rows for name in field.formula.of]
    if not parts or any(value is None for _, value in parts):
        return None
    first, *rest = (measure(part, str(value)) for part, value in parts)
    match field.formula.how:
        case "sum":
            result = sum(rest, first)
        case "product":
            result = prod(rest, start=first)
        case "difference":
            result = first - sum(rest)
    if parts[0][0].type is FieldType.TIME:
        result = round(result + 24 * (result < 0), 2)  # a shift can run past midnight
    return amounts.canonical(result) if field.type is FieldType.MONEY else numbers.canonical(result)


def reworked(fields: Sequence[Field], before: Values, after: Values) -> Values:
    """A row that a person has corrected, with its sums done again. A result that they typed stands."""
    by_name, values = {field.name: field for field in fields}, dict(after)
    for field in fields:
        parts = field.formula.of if field.formula and not totals_its_lines(field, by_name) else ()
        is_stale = any(values.get(name) != before.get(name) for name in parts)
        if is_stale and values.get(field.name) == before.get(field.name):
            values[field.name] = work_out(field, by_name, [values])
    return values


def totals_its_lines(field: Field, fields: Mapping[str, Field]) -> bool:
    parts = field.formula.of if field.formula else ()
    return not field.per_line and any(fields[name].per_line for name in parts)


def _can_be_worked_out(field: Field, earlier: Mapping[str, Field]) -> bool:
    assert field.formula  # noqa: S101
    how, names = field.formula.how, field.formula.of
    if field.type not in FIGURES or not set(names) <= earlier.keys():
        return False
    types = {earlier[name].type for name in names}
    if totals_its_lines(field, earlier):
        return how == "sum" and len(names) == 1 and types <= set(FIGURES)
    is_a_gap = how == "difference" and len(names) == 2 and types in ({FieldType.DATE}, {FieldType.TIME})
    return is_a_gap or (len(names) > 1 and types <= set(FIGURES))
