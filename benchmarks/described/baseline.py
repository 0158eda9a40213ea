"""What the reader is compared with: the same model, asked once with the whole text."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import conlist, create_model

from agents.documents.document import Document
from agents.fields import Field, Values
from agents.llm.prompt import Model, Prompt, ask
from agents.skills.skill import Brief, Line, Reading


def read_whole(document: Document, brief: Brief, model: Model) -> Reading:
    once, repeating = ([f for f in brief.fields if f.per_line == per_line] for per_line in (False, True))
    shape = _shape(once)
    if repeating:
        shape["lines"] = (conlist(create_model("Line", **_shape(repeating)), max_length=4), ...)
    asked = "; ".join(f"{field.name} ({', '.join(field.options) or field.type})" for field in brief.fields)
    instructions = (
        f"Read one of our {brief.reads}. Answer in JSON, with null for what is not stated: {asked}."
    )
    sender = f"From: {document.mail.sender_name}\n{document.mail.subject}\n" if document.mail else ""
    prompt = Prompt(
        "Baseline", instructions, sender + document.text, create_model("Whole", **shape), max_tokens=400
    )
    answer = ask(model, prompt).model_dump()
    lines = tuple(Line(values=_parsed(repeating, line)) for line in answer.get("lines", ()))
    return Reading(values=_parsed(once, answer), lines=lines)


def _shape(fields: Sequence[Field]) -> dict[str, Any]:
    return {field.name: (str | None, ...) for field in fields}


def _parsed(fields: Sequence[Field], answer: dict[str, Any]) -> Values:
    values: Values = {}
    for field in fields:
        with suppress(ValueError):
            values[field.name] = field.parse(answer[field.name] or "")
    return values
