"""What a row's typed fields say about it: whose it is, when it is dated, and whether it is another's copy."""

from collections.abc import Sequence
from datetime import date

from agents.fields import Field, FieldType, Values
from office.people.signatures import digest


def first_of(fields: Sequence[Field], kind: FieldType) -> Field | None:
    return next((field for field in fields if field.type == kind), None)


def party(fields: Sequence[Field], values: Values) -> str:
    """Whose row it is, such as an invoice's supplier, however the name is spelt. Empty if nobody is named."""
    field = first_of(fields, FieldType.NAME)
    return party_named(fields, values.get(field.name)) if field else ""


def party_named(fields: Sequence[Field], name: str | None) -> str:
    field = first_of(fields, FieldType.NAME)
    return (field and field.essence(name)) or ""


def party_key(whose: str) -> str:
    """What an index holds in place of a party."""
    return whose and digest(whose)[:16]


def dated(fields: Sequence[Field], values: Values) -> date | None:
    """Its first date decides its period."""
    field = first_of(fields, FieldType.DATE)
    day = field and values.get(field.name)
    return date.fromisoformat(day) if day else None


def identity(fields: Sequence[Field], values: Values) -> str:
    """The same only for rows that agree in every fact."""
    return digest({f.name: f.essence(values.get(f.name)) for f in fields if not f.is_prose})


def likeness(fields: Sequence[Field], values: Values) -> str:
    """The same for rows with one name and reference. A row that lacks either is like only its exact copy."""
    names = [field for field in fields if field.type in (FieldType.NAME, FieldType.TEXT)]
    is_named = first_of(names, FieldType.TEXT) and all(values.get(field.name) for field in names)
    return identity(names if is_named else fields, values)


def covers(fields: Sequence[Field], fuller: Values, other: Values) -> bool:
    """Whether one says all that the other does."""
    stated = [field for field in fields if other.get(field.name)]
    return identity(stated, fuller) == identity(stated, other)


def day_and_total(fields: Sequence[Field], values: Values) -> tuple[date, str] | None:
    """Its last sum of money is the total, where there are several."""
    sums = [values.get(field.name) for field in fields if field.type == FieldType.MONEY]
    day = dated(fields, values)
    return (day, sums[-1]) if day and sums and sums[-1] else None


def may_be_one(fields: Sequence[Field], one: Values, other: Values) -> bool:
    """One day and total, with one reference, or with one name where a reference is lacking."""
    if not (shared := day_and_total(fields, one)) or shared != day_and_total(fields, other):
        return False
    field = first_of(fields, FieldType.TEXT)
    ours, theirs = (field and field.essence(values.get(field.name)) for values in (one, other))
    return ours == theirs if ours and theirs else party(fields, one) == party(fields, other)
