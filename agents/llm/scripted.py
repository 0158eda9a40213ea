"""A model that follows a script. It is for tests and the labelled sample office, never for real work."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from agents.llm.prompt import Prompt, Reply
from agents.writing.question import SAY, Written

Script = Callable[[Prompt[BaseModel]], dict[str, Any] | str | None]


@dataclass(frozen=True)
class Scripted:
    """The script returns an answer, the exact text of a reply, or None for the plainest answer."""

    script: Script | None = None

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        answer = self.script(prompt) if self.script else None
        if isinstance(answer, str):
            return Reply(answer)
        return Reply(json.dumps(_unscripted(prompt) if answer is None else answer))

    def quote(self, prompt: Prompt[BaseModel]) -> Decimal:
        return Decimal(0)


def _unscripted(prompt: Prompt[BaseModel]) -> Any:
    """Asked to write, it recites the points, or else the details."""
    if prompt.answer is not Written:
        return first_offered(prompt.answer.model_json_schema())
    details, _, points = prompt.question.rpartition(SAY)
    return {"text": points.replace("\n- ", " ").strip() or ". ".join(details.splitlines()) + "."}


def first_offered(schema: dict[str, Any]) -> Any:
    """The value that takes a JSON schema's first choice everywhere, and the least allowed elsewhere."""

    def first(part: dict[str, Any]) -> Any:
        match part:
            case {"$ref": reference}:
                return first(schema["$defs"][reference.rpartition("/")[2]])
            case {"const": value} | {"enum": [value, *_]}:
                return value
            case {"anyOf": [branch, *_]} | {"oneOf": [branch, *_]}:
                return first(branch)
            case {"type": "object"}:
                return {name: first(inner) for name, inner in part.get("properties", {}).items()}
            case {"prefixItems": items}:
                return [first(item) for item in items]
            case {"type": "array"}:
                return [first(part["items"]) for _ in range(part.get("minItems", 0))]
            case {"type": "string"}:
                return "x" * part.get("minLength", 0)
            case {"type": "integer" | "number"}:
                return part.get("minimum", 0)
            case {"type": "boolean"}:
                return False
        return None

    return first(schema)
