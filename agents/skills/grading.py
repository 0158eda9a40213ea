"""How well code alone reads a document whose answer a person has given."""

from collections.abc import Iterable
from decimal import Decimal
from enum import IntEnum

from pydantic import BaseModel

from agents.fields import Field
from agents.llm.prompt import Prompt, Reply, StoppedShortError
from agents.skills.skill import Reading


class Grade(IntEnum):
    WRONG = 0
    ASKS = 1
    RIGHT = 2


class NoModel:
    """What is read without a model is quick to prove, and holds under any."""

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        raise StoppedShortError

    def quote(self, prompt: Prompt[BaseModel]) -> Decimal:
        return Decimal(0)


def grades(fields: Iterable[Field], reading: Reading, answer: Reading) -> dict[str, Grade]:
    rows, right = reading.rows, answer.rows

    def column(field: Field, rows: list[Reading]) -> list[str | None]:
        return [field.essence(row.values.get(field.name)) for row in rows[: None if field.per_line else 1]]

    def grade(field: Field) -> Grade:
        if any(field.name in row.unsure for row in rows):
            return Grade.ASKS
        return Grade.RIGHT if column(field, rows) == column(field, right) else Grade.WRONG

    return {field.name: grade(field) for field in fields}
