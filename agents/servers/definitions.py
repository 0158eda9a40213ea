"""A tool as its server describes it. All of it is a stranger's text."""

import json
import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.utils.functional import cached_property

from agents.imported.quoting import one_line

LONGEST_DEFINITION = 100_000  # characters
LONGEST_NAME = 128
EXACT_INTEGERS = 2**53  # a digest cannot be taken of a larger one

_JUDGED_BY = ("name", "title", "description", "inputSchema", "outputSchema", "annotations")


@dataclass(frozen=True)
class Definition:
    text: str  # JSON

    @classmethod
    def of(cls, listed: dict[str, Any]) -> "Definition":
        return cls(json.dumps({key: listed[key] for key in _JUDGED_BY if listed.get(key) is not None}))

    @cached_property
    def parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = json.loads(self.text, parse_int=_digestible)
        return parts

    @cached_property
    def digest(self) -> str:
        """A server that only reorders its keys has changed nothing."""
        return sha256(json.dumps(self.parts, sort_keys=True).encode()).hexdigest()

    @property
    def name(self) -> str:
        return str(self.parts["name"])

    @property
    def description(self) -> str:
        return str(self.parts.get("description", ""))

    @property
    def schema(self) -> dict[str, Any]:
        return dict(self.parts["inputSchema"])


def in_words(name: str) -> str:
    """`createInvoice` and `create_invoice` are both “Create invoice”."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[_.-]+", " ", name)
    return one_line(spaced, 80).capitalize() or "Unnamed"


def _digestible(digits: str) -> int | float:
    return int(digits) if abs(int(digits)) < EXACT_INTEGERS else float(digits)
