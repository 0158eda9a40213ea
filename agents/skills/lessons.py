"""What a reader can be taught about a field. Each lesson is kept among the field's `also_called`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from agents.fields import Field


class Place(StrEnum):
    """These do duty as labels, for values that have none."""

    SENDER = "whoever sent it"
    SIGNER = "whoever signed it"
    DATELINE = "the date at the top"


@dataclass(frozen=True)
class Lesson:
    name: str  # of the field
    label: str

    def said(self, fields: Sequence[Field]) -> str:
        """As it would follow "It will"."""
        field = next(field for field in fields if field.name == self.name)
        if self.label in tuple(Place):
            return f"take {field.label} to be {self.label}"
        return f"look for {field.label} {'under' if field.per_line else 'beside'} “{self.label}”"


def lessons_in(fields: Iterable[Field]) -> list[Lesson]:
    return [Lesson(field.name, label) for field in fields for label in field.also_called]


def knowing(fields: Sequence[Field], lessons: Sequence[Lesson]) -> tuple[Field, ...]:
    """The fields with these lessons, and no others."""

    def labels(field: Field) -> tuple[str, ...]:
        return tuple(dict.fromkeys(lesson.label for lesson in lessons if lesson.name == field.name))

    return tuple(field.model_copy(update={"also_called": labels(field)}) for field in fields)


def taught(fields: Sequence[Field], lessons: Sequence[Lesson]) -> tuple[Field, ...]:
    return knowing(fields, [*lessons_in(fields), *lessons])
