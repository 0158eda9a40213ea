"""Reading the shape of a tool's arguments from its JSON Schema. Checking them is left to a validator."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property

from agents.servers.definitions import in_words

DEEPEST = 12
MOST_BRANCHES = 50
MOST_ARGUMENTS = 300

Path = tuple[str, ...]  # the keys that lead to an argument; a list on the way adds none
Place = tuple[str | int, ...]  # the keys and positions that lead to one value


@dataclass(frozen=True)
class Shape:
    """What may stand at one place. Where a schema gives alternatives, this is all of them together."""

    root: dict[str, Any]
    declared: tuple[Any, ...]

    @classmethod
    def of(cls, schema: dict[str, Any]) -> "Shape":
        return cls(schema, (schema,))

    @cached_property
    def _branches(self) -> list[dict[str, Any]]:
        found, left = list[dict[str, Any]](), list(self.declared)
        while left and len(found) < MOST_BRANCHES:
            if isinstance(part := left.pop(0), dict) and not any(part is each for each in found):
                found.append(part)
                left += [self._referred_to(part.get("$ref"))]
                left += [each for key in ("allOf", "anyOf", "oneOf") for each in _a(list, part.get(key))]
        return found

    def _referred_to(self, reference: object) -> Any:
        if not (isinstance(reference, str) and (reference == "#" or reference.startswith("#/"))):
            return None
        part: Any = self.root
        for key in reference.split("/")[1:]:
            part = _a(dict, part).get(key.replace("~1", "/").replace("~0", "~"))
        return part

    def said(self, keyword: str) -> list[Any]:
        return [branch[keyword] for branch in self._branches if keyword in branch]

    @cached_property
    def properties(self) -> dict[str, "Shape"]:
        groups = [_a(dict, group) for group in self.said("properties")]
        keys = dict.fromkeys(key for group in groups for key in group)
        return {key: Shape(self.root, tuple(g[key] for g in groups if key in g)) for key in keys}

    @cached_property
    def items(self) -> "Shape":
        return Shape(self.root, tuple(self.said("items")))

    @property
    def required(self) -> set[str]:
        return {key for keys in self.said("required") for key in _a(list, keys) if isinstance(key, str)}

    @property
    def types(self) -> list[str]:
        named = (name for said in self.said("type") for name in (said if isinstance(said, list) else [said]))
        return [name for name in named if isinstance(name, str) and name != "null"]

    @property
    def choices(self) -> list[str]:
        listed = [*(each for said in self.said("enum") for each in _a(list, said)), *self.said("const")]
        return [each for each in listed if isinstance(each, str)]

    @property
    def description(self) -> str:
        return str(next(iter(self.said("description")), ""))

    @property
    def is_text(self) -> bool:
        """It could be text, or a list of it."""
        return any("string" in each.types or not each.types for each in self._or_its_items())

    def _or_its_items(self) -> list["Shape"]:
        return [self, self.items] if "array" in self.types else [self]

    def at(self, place: Place) -> "Shape":
        shape = self
        for step in place:
            shape = shape.items if isinstance(step, int) else shape.properties.get(step, Shape(self.root, ()))
        return shape

    def arguments(self) -> dict[Path, "Shape"]:
        """Every argument, the outermost first, up to a limit: a schema may contain itself."""
        found, left = dict[Path, Shape](), [(Path(), self)]
        while left and len(found) < MOST_ARGUMENTS:
            path, shape = left.pop(0)
            inner = {(*path, k): s for each in shape._or_its_items() for k, s in each.properties.items()}
            found |= inner
            left += inner.items() if len(path) < DEEPEST else ()
        return found


def values_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each innermost value, with where it stands. An empty list or group counts as one."""
    if isinstance(value, dict | list) and (value or not place):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values_in(inner, (*place, step))
    else:
        yield place, value


def name_of(place: Place) -> str:
    """Such as “Lines 2: Unit price”."""
    steps = (f" {step + 1}" if isinstance(step, int) else f": {_key(step)}" for step in place)
    return "".join(steps).removeprefix(": ")


def _key(key: str) -> str:
    """One that is not a plain name may itself be data, such as an address, so it is shown as it is."""
    return in_words(key) if re.fullmatch(r"[A-Za-z]\w{0,59}", key, re.ASCII) else f"“{key}”"


def _a(kind: type, value: Any) -> Any:
    return value if isinstance(value, kind) else kind()
