"""How Staffroom's own loop uses a server's tool: once for each row that the agent has read.

An argument named after one of the job's fields is filled in by code, and the model gives the others that are
needed. It is shown their names and choices, and nothing else that the server wrote.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from types import GenericAlias
from typing import Annotated, Any

from pydantic import BaseModel, Field

from agents.loop.desk import Desk, Paper
from agents.models import ListedTool
from agents.servers.arguments import Given
from agents.servers.definitions import in_words
from agents.servers.schemas import Shape
from agents.tools.choices import figures, form, one_of
from agents.tools.tool import Offer
from agents.values.stems import english_stem

DEEPEST = 3
MOST_ASKED = 12  # arguments in one group
MOST_ITEMS = 10
LONGEST_TEXT = 1000
SENDER = "sender"

_PLAIN: dict[str, Any] = {"integer": int, "number": float, "boolean": bool}
_FILLER = {"a", "an", "the", "of", "to", "name", "value"}
_HEDGED = re.compile(r"\b(?:if|when|unless|only|except|never|not|no)\b|n['’]t\b", re.IGNORECASE)
_STAND_IN = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class _Turn:
    paper: Paper
    values: dict[str, str]  # what was read, by field
    filled: dict[str, Any]  # by argument


def offer(name: str, takes: type[Given], desk: Desk) -> Offer | None:
    """A small model takes whatever it is offered. So once the owner has named a tool, only those are."""
    naming = _sentences_naming(name, desk)
    others = (each for each in desk.job.tools if each.startswith(ListedTool.PREFIX))
    if not naming and any(_sentences_naming(other, desk) for other in others):
        return None
    if desk.has_unread or not (turn := _next(name, takes.shape, desk)):
        return None
    said, action = _words(desk.owners_words), in_words(takes.definition.name).lower()
    shape = takes.shape
    wanted = [key for key in shape.properties if key in shape.required or _words(in_words(key)) <= said]
    asked = [key for key in wanted if key not in _matched(shape, desk)][:MOST_ASKED]
    hint = f"{action}, for {turn.paper.handle}"
    if asked:
        stand_ins = " ".join(f"{{{field}}}" for field in turn.values)
        hint += (
            f" ({figures(desk.job.fields, dict(turn.values))}). "
            f"Give: {', '.join(in_words(key).lower() for key in asked)}. "
            f"In text, these stand for what was read: {stand_ins}"
        )
    return Offer(hint, _form(shape, asked, 0), owed=bool(naming) and not any(map(_HEDGED.search, naming)))


def prepare(name: str, takes: type[Given], choice: BaseModel, desk: Desk) -> Given:
    turn = _next(name, takes.shape, desk)
    assert turn  # noqa: S101 (or it would not have been offered)
    return takes.model_validate(_with_values(choice.model_dump(by_alias=True), turn.values) | turn.filled)


def _sentences_naming(tool: str, desk: Desk) -> list[str]:
    theirs = re.sub(r"(_[0-9a-f]{6})+$", "", tool.removeprefix(ListedTool.PREFIX))
    sentences = re.split(r"\n|[.!?] ", desk.owners_words)
    return [sentence for sentence in sentences if _words(in_words(theirs)) <= _words(sentence)]


def _next(name: str, shape: Shape, desk: Desk) -> _Turn | None:
    """Each row has one try, whatever came of it. What code filled in says which row a call was for."""
    if len(desk.dealt_with(name)) >= sum(paper.is_its_work for paper in desk.papers):
        return None  # a ruling may since have changed a row, which does not make it a new one
    made, matched = [step.arguments for step in desk.steps if step.tool == name], _matched(shape, desk)
    tries = Counter(repr([_plain(arguments.get(key)) for key in matched]) for arguments in made)
    for paper in desk.papers:
        if not paper.reading or paper.reading.left_out:
            continue
        values = {field: value for field, value in paper.reading.values.items() if value is not None}
        filled = {k: _as(shape.properties[k], values[f]) for k, f in matched.items() if f in values}
        if (shape.required & matched.keys()) - filled.keys():
            continue  # the model must not make up what the document does not say
        tries[mark := repr([_plain(filled.get(key)) for key in matched])] -= 1
        if tries[mark] < 0:
            return _Turn(paper, ({SENDER: paper.sender} if paper.sender else {}) | values, filled)
    return None


def _matched(shape: Shape, desk: Desk) -> dict[str, str]:
    """The field that each argument is named after."""
    fields = {_words(in_words(said)): f.name for f in desk.job.fields for said in (f.label, f.name)}
    return {key: fields[words] for key in shape.properties if (words := _words(in_words(key))) in fields}


def _plain(value: Any) -> Any:
    """A stored request keeps 3.0 as 3."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _as(shape: Shape, value: str) -> Any:
    """One that will not convert is left as it is, for the schema to refuse."""
    if "string" in shape.types:
        return value
    if "boolean" in shape.types:
        return {"yes": True, "no": False}.get(value, value)
    if {"number", "integer"} & set(shape.types):
        with suppress(InvalidOperation):
            return _plain(float(Decimal(value)))
    return [_as(shape.items, value)] if "array" in shape.types and "array" not in shape.items.types else value


def _form(shape: Shape, keys: list[str], depth: int) -> type[BaseModel]:
    """A key can be any text at all, so each goes by an alias. “tool” is taken by the step itself."""
    return form(
        **{
            f"argument_{n}": (
                _type_of(shape.properties[key], depth),
                Field(validation_alias="tool_" if key == "tool" else key, serialization_alias=key, title=""),
            )
            for n, key in enumerate(keys)
        }
    )


def _type_of(shape: Shape, depth: int) -> Any:
    kind = next(iter(shape.types), "object" if shape.properties else "string")
    if shape.choices:
        return one_of(shape.choices)
    if kind == "array" and depth < DEEPEST:
        several: Any = GenericAlias(list, (_type_of(shape.items, depth + 1),))
        return Annotated[several, Field(min_length=1, max_length=MOST_ITEMS)]
    if kind == "object" and depth < DEEPEST:
        needed = [key for key in shape.properties if key in shape.required] or list(shape.properties)
        return _form(shape, needed[:MOST_ASKED], depth + 1)
    return _PLAIN.get(kind, Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)])


def _with_values(given: Any, values: dict[str, str]) -> Any:
    """A document's words go in only now, after the model has spoken."""
    if isinstance(given, dict):
        return {key: _with_values(each, values) for key, each in given.items()}
    if isinstance(given, list):
        return [_with_values(each, values) for each in given]
    return _STAND_IN.sub(lambda m: values.get(m[1], m[0]), given) if isinstance(given, str) else given


def _words(text: str) -> frozenset[str]:
    words = set(re.findall(r"[^\W_]+", text.lower()))
    return frozenset(map(english_stem, words - _FILLER or words))
