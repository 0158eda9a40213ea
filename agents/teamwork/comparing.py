"""Setting one agent's values beside another's."""

from collections.abc import Iterator, Sequence

from agents.fields import Field, FieldType, Values
from agents.jobs.job_file import JobFile
from agents.skills.skill import Reading
from office.wording import count

_WORDS = {FieldType.TEXT, FieldType.NAME}


def in_common(job: JobFile, checkers: JobFile) -> list[tuple[Field, Field]]:
    """Each of the job's fields that the checker hands back too, with the checker's. Prose is not compared."""
    pairs = ((own, next((f for f in checkers.fields if _is_same(own, f)), None)) for own in job.fields)
    return [(own, theirs) for own, theirs in pairs if theirs and not own.is_prose]


def lined_up(pairs: Sequence[tuple[Field, Field]], lines: int, reading: Reading) -> list[tuple[Values, str]]:
    """For each line that the first reader found: the checker's values, or else its objection."""
    if not pairs:
        return [({}, "hands back nothing that can be compared with this.")] * lines
    if reading.left_out:
        return [({}, f"would leave this out. {reading.left_out}")] * lines
    rows = reading.rows
    if not any(own.per_line or theirs.per_line for own, theirs in pairs):
        rows = rows[:1] * lines
    if len(rows) != lines:
        return [({}, f"found {count(len(rows), 'line')} in this document, not {lines}.")] * lines
    return [({own.name: row.values.get(theirs.name) for own, theirs in pairs}, "") for row in rows]


def differences(fields: Sequence[Field], first: Values, second: Values) -> Iterator[str]:
    for field in fields:
        own, theirs = first.get(field.name), second.get(field.name)
        if field.name not in second or field.essence(own) == field.essence(theirs):
            continue
        if field.is_personal:
            yield f"read “{field.label}” differently."
        else:
            found, instead = (field.show(value) or "blank" for value in (theirs, own))
            yield f"read “{field.label}” as {found}, not {instead}."


def _is_same(one: Field, other: Field) -> bool:
    is_comparable = one.type == other.type or {one.type, other.type} <= _WORDS
    return is_comparable and bool(_names(one) & _names(other))


def _names(field: Field) -> set[str]:
    return {name.casefold() for name in (field.name, field.label)}
