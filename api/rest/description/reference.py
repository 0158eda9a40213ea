"""An OpenAPI description laid out for reading, with a curl command for each operation."""

import json
import re
import shlex
from dataclasses import dataclass
from typing import Any

from api.rest.formats import FORM
from api.rest.scopes import Scope

Json = dict[str, Any]


@dataclass(frozen=True)
class Part:
    """A parameter, or a field of a body."""

    name: str
    kind: str
    shape: str  # the name of the shape that it has, or holds several of
    is_required: bool
    words: str

    @classmethod
    def of(cls, name: str, schema: Json, *, is_required: bool) -> "Part":
        options = schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf") or [schema]
        words = [schema.get("description", "")]
        choices = [c for each in options for c in each.get("items", each).get("enum", ()) if c]
        if choices:
            words.append(f"One of: {', '.join(choices)}.")
        if "maximum" in schema and "minimum" in schema:
            words.append(f"From {schema['minimum']:,} to {schema['maximum']:,}.")
        if isinstance(default := schema.get("default"), str | int) and default != "":
            words.append(f"By default, {json.dumps(default).strip(chr(34))}.")
        kind = " or ".join(dict.fromkeys(map(_kind, options)))
        return cls(name, kind, "".join(map(_shape, options)), is_required, " ".join(words).strip())


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    described: Json
    shapes: Json
    site: str

    @property
    def scope(self) -> Scope | None:
        needed = self.described["security"][0]["token"]
        return next((scope for scope in Scope if scope in needed), None)

    @property
    def parameters(self) -> list[Part]:
        return [
            Part.of(
                each["name"], each["schema"] | {"description": each.get("description", "")}, is_required=False
            )
            for each in self.described.get("parameters", ())
            if each["in"] == "query"
        ]

    @property
    def bodies(self) -> list[tuple[str, list[Part]]]:
        return [(kind, parts(self.shapes[_shape(body["schema"])])) for kind, body in self._bodies.items()]

    @property
    def answer(self) -> Json:
        status, answer = min(self.described["responses"].items())
        [(media_type, body)] = answer["content"].items()
        shape = _shape(body["schema"])
        if is_page := shape.startswith("Paginated"):
            shape = _shape(self.shapes[shape]["properties"]["results"])
        return {"status": status, "media_type": media_type, "shape": shape, "is_page": is_page}

    @property
    def commands(self) -> list[str]:
        address = self.site + re.sub(r"{(\w+)}", lambda name: f"${name[1].upper()}", self.path)
        start = [f'curl "{address}"', '-H "Authorization: Bearer $TOKEN"']
        endings = [
            _sending(media_type, example["value"])
            for media_type, body in self._bodies.items()
            for example in body.get("examples", {}).values()
        ]
        if not endings:
            is_file = self.answer["media_type"] in ("application/zip", "application/octet-stream")
            endings = [["-X POST"] if self.method == "POST" else ["-O -J"] if is_file else []]
        return [" \\\n  ".join([*start, *ending]) for ending in endings]

    @property
    def _bodies(self) -> Json:
        bodies: Json = self.described.get("requestBody", {}).get("content", {})
        return bodies


def sections(schema: Json, site: str) -> list[tuple[Json, list[Operation]]]:
    operations = [
        Operation(method.upper(), path, described, schema["components"]["schemas"], site)
        for path, methods in schema["paths"].items()
        for method, described in methods.items()
    ]
    return [(tag, [o for o in operations if tag["name"] in o.described["tags"]]) for tag in schema["tags"]]


def shapes(schema: Json) -> list[tuple[str, list[Part]]]:
    """Those of answers. A body is shown with its operation, and every page has the same two fields."""
    named = schema["components"]["schemas"].items()
    return [(name, parts(shape)) for name, shape in named if not re.search("^Paginated|.Request$", name)]


def parts(shape: Json) -> list[Part]:
    required, fields = shape.get("required", ()), shape.get("properties", {"value": shape})
    return [Part.of(name, each, is_required=name in required) for name, each in fields.items()]


def _shape(schema: Json) -> str:
    reference: str = schema.get("items", schema).get("$ref", "")
    return reference.rpartition("/")[2]


def _kind(schema: Json) -> str:
    stated = schema.get("type", "object" if "$ref" in schema else "any")
    first, *others = [stated] if isinstance(stated, str) else stated
    if first == "array":
        first = f"list of {_kind(schema['items'])}"
    return " or ".join([schema.get("format", first).replace("binary", "file"), *others])


def _sending(media_type: str, example: Json) -> list[str]:
    if media_type != FORM:
        body = json.dumps(example, ensure_ascii=False)
        return [f'-H "Content-Type: {media_type}"', f"-d {shlex.quote(body)}"]
    pairs = ((name, value[0] if isinstance(value, list) else value) for name, value in example.items())
    return [f"-F {name}={'@' * name.startswith('file')}{value}" for name, value in pairs]
