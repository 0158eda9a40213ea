"""The short lists that a model chooses from.

A document's own words must not reach the step prompt, and a name is such words. So a document goes by its
number, and a file, page or person is offered only when the owner's own words name it.
"""

import re
from collections.abc import Collection, Iterable
from types import GenericAlias
from typing import Annotated, Any, Literal, TypeVar

import pydantic
from django.db.models import F, Model, QuerySet, Value
from django.db.models.lookups import IContains
from pydantic import BaseModel, create_model

from agents.fields import Field, FieldType, Values
from agents.loop.desk import Desk, Paper
from agents.tools.tool import Arguments

MOST_CHOICES = 10

_WRAPPED = re.compile(r'^\{?"([^"]+)"\}?$')
_QUOTED = (FieldType.TEXT, FieldType.NAME, FieldType.PASSAGE)

M = TypeVar("M", bound=Model)


def one_of(names: Iterable[str]) -> Any:
    return Literal[tuple(names)]


def some_of(names: Collection[str], *, at_least: int = 0) -> Any:
    several: Any = GenericAlias(tuple, (one_of(names), ...))
    return Annotated[several, pydantic.Field(min_length=at_least, max_length=len(names))]


def prose(longest: int) -> Any:
    """Words for a person to read. A small model often wraps the whole of them in quotes or braces."""
    unwrapped = pydantic.AfterValidator(lambda text: _WRAPPED.sub(r"\1", text))
    return Annotated[str, pydantic.Field(min_length=1, max_length=longest), unwrapped]


def form(**fields: Any) -> type[BaseModel]:
    """What the model fills in."""
    return create_model("Choice", __base__=Arguments, **fields)


def named_by_owner(desk: Desk, among: QuerySet[M], *, by: str) -> list[M]:
    said = desk.owners_words
    likely = among.filter(IContains(Value(said), F(by))).exclude(**{by: ""}).order_by(by)
    named = [
        thing
        for thing in likely
        if re.search(rf"(?<!\w){re.escape(getattr(thing, by))}(?!\w)", said, re.IGNORECASE)
    ]
    return named[:MOST_CHOICES]


def documents(desk: Desk, *, without: Iterable[str] = ()) -> dict[str, Paper]:
    """The first few that can be used, less those whose labels are given."""
    used = set(without)
    usable = [paper for paper in desk.papers if not paper.problem and paper.label not in used]
    first_lines = {paper.handle: paper for paper in reversed(usable)}
    return dict(sorted(first_lines.items(), key=lambda each: each[1].number)[:MOST_CHOICES])


def figures(fields: Iterable[Field], values: Values) -> str:
    """The values whose every character code has written: all but names, free text and identifiers."""
    typed = (field for field in fields if not (field.type in _QUOTED or field.is_prose or field.is_personal))
    return ", ".join(f"{f.label} {f.show(values[f.name])}" for f in typed if values.get(f.name))
