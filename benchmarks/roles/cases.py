"""A role's documents and their true answers, from cases/<role>.toml.

A row is its values in the order of `columns`, between bars. `-` is "not stated", and `?` is not scored.
"""

import tomllib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from agents.fields import Field, Values

HERE = Path(__file__).parent
TODAY = datetime(2026, 10, 5, 7, 30, tzinfo=UTC)  # a Monday; the answers count from it

Figure = tuple[str, float, str]  # its name, itself and its unit


class File(BaseModel, frozen=True):
    name: str
    text: str
    rows: tuple[str, ...] = ()


class Cases(BaseModel, frozen=True):
    columns: tuple[str, ...]
    samples: tuple[tuple[str, ...], ...]  # the rows of each of the skill's two exam documents
    references: dict[str, File] = {}  # they replace the skill's own, once the exam is over
    work: tuple[File, ...]

    @classmethod
    def of(cls, role: str) -> Self:
        return cls.model_validate(tomllib.loads((HERE / "cases" / f"{role}.toml").read_text("utf-8")))

    def answers(self, rows: Sequence[str]) -> list[Values]:
        each = (zip(self.columns, map(str.strip, row.split("|")), strict=True) for row in rows)
        return [
            {name: None if value == "-" else value for name, value in row if value != "?"} for row in each
        ]


def agrees(fields: Sequence[Field], right: Values, given: Values) -> bool:
    scored = (field for field in fields if field.name in right)
    return all(field.essence(right[field.name]) == field.essence(given.get(field.name)) for field in scored)


def all_agree(fields: Sequence[Field], right: Sequence[Values], given: Sequence[Values]) -> bool:
    """In any order."""
    return len(right) == len(given) and all(any(agrees(fields, row, g) for g in given) for row in right)
