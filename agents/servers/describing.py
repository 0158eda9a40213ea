"""A tool's definition in plain lines, and what differs between two of them."""

import json
from dataclasses import dataclass

from agents.servers.arguments import in_plain
from agents.servers.definitions import Definition, in_words
from agents.servers.schemas import Place, Shape, name_of, values_in

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "yes or no",
    "array": "a list",
    "object": "a group of details",
}
_PARTS = {
    "inputSchema": "What it takes",
    "outputSchema": "What it gives back",
    "annotations": "Its own claims",
}


@dataclass(frozen=True)
class Argument:
    name: str
    takes: str
    description: str


@dataclass(frozen=True)
class Difference:
    what: str
    before: str | None  # None where it was not there
    after: str | None


def arguments_of(definition: Definition) -> list[Argument]:
    whole = Shape.of(definition.schema)
    order = list(whole.properties)
    found = sorted(whole.arguments().items(), key=lambda each: (order.index(each[0][0]), each[0]))
    return [
        Argument(
            name_of(path), _takes(shape, len(path) == 1 and path[0] in whole.required), shape.description
        )
        for path, shape in found
    ]


def differences(before: Definition, after: Definition) -> list[Difference]:
    """Every value that differs, however deep, so no change can go unshown."""
    was, now = _values(before), _values(after)
    changed = (place for place in {**now, **was} if was.get(place) != now.get(place))
    return [Difference(_what(place), _shown(was.get(place)), _shown(now.get(place))) for place in changed]


def _takes(shape: Shape, is_needed: bool) -> str:
    sort = " or ".join(dict.fromkeys(_TYPES.get(name, "") for name in shape.types)) or "anything"
    words = f"One of: {', '.join(shape.choices)}" if shape.choices else sort.capitalize()
    return f"{words}. Always needed." if is_needed else f"{words}."


def _values(definition: Definition) -> dict[Place, str]:
    return {place: json.dumps(value) for place, value in values_in(definition.parts)}


def _what(place: Place) -> str:
    part, *inner = place
    steps = [step for step in inner if step != "properties"]
    heading = _PARTS.get(str(part), in_words(str(part)))
    return f"{heading}: {name_of(tuple(steps))}" if steps else heading


def _shown(dumped: str | None) -> str | None:
    if dumped is None:
        return None
    value = json.loads(dumped)
    return _TYPES.get(value, value) if isinstance(value, str) else in_plain(value)
