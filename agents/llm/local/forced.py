"""Answers that a schema leaves no choice in. Held to such a schema, a model could say nothing else."""

from typing import Any


class OpenError(Exception):
    """The schema allows more than one answer."""


def forced_answer(schema: dict[str, Any]) -> Any:
    def only(part: dict[str, Any]) -> Any:
        match part:
            case {"$ref": reference}:
                return only(schema["$defs"][reference.rpartition("/")[2]])
            case {"const": value} | {"enum": [value]}:
                return value
            case {"properties": dict(inner), "required": required} if inner.keys() == set(required):
                return {name: only(each) for name, each in inner.items()}
        raise OpenError

    return only(schema)
