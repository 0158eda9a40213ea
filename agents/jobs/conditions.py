"""Which rows a job wants listed, such as those where fewer were delivered than ordered. Code decides."""

import operator
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel

from agents.fields import Field, Values
from agents.jobs.formulas import FIGURES, MEASURABLE, measure

_ORDER = {"above": operator.gt, "at_least": operator.ge, "below": operator.lt, "at_most": operator.le}
_WORDS = {
    "is": "is",
    "is_not": "is not",
    "above": "is more than",
    "at_least": "is at least",
    "below": "is less than",
    "at_most": "is at most",
    "mentions": "mentions",
    "is_missing": "is missing",
    "is_given": "is given",
}
_WORDS_FOR_TIME = _WORDS | {
    "above": "is after",
    "at_least": "is not before",
    "below": "is before",
    "at_most": "is not after",
}
_PRESENCE = ("is_missing", "is_given")


class Condition(BaseModel, frozen=True, extra="forbid"):
    field: str
    test: Literal[
        "is", "is_not", "above", "at_least", "below", "at_most", "mentions", "is_missing", "is_given"
    ]
    value: str = ""  # in the field's canonical form
    other: str = ""  # or else another field, to compare it with

    def check(self, fields: Mapping[str, Field]) -> None:
        if not {self.field, self.other or self.field} <= fields.keys():
            raise ValueError("A condition must be about something that it hands back.")
        field = fields[self.field]
        types = {field.type, fields[self.other or self.field].type}
        if (
            bool(self.value) + bool(self.other) != (self.test not in _PRESENCE)
            or (self.test in _ORDER and field.type not in MEASURABLE)
            or (len(types) > 1 and not types <= set(FIGURES))
            or (self.value and field.parse(self.value) != self.value)
        ):
            raise ValueError(f"“{field.label}” cannot be compared in that way.")

    def holds(self, fields: Mapping[str, Field], values: Values) -> bool | None:
        """None when a value that would settle it is missing."""
        field, ours = fields[self.field], values.get(self.field)
        if self.test in _PRESENCE:
            return (ours is None) == (self.test == "is_missing")
        theirs = values.get(self.other) if self.other else self.value
        if ours is None or theirs is None:
            return None
        if self.test == "mentions":
            return theirs.casefold() in ours.casefold()
        if self.test in _ORDER:
            return bool(_ORDER[self.test](measure(field, ours), measure(field, theirs)))
        if field.type in FIGURES:
            return (measure(field, ours) == measure(field, theirs)) == (self.test == "is")
        return (field.essence(ours) == field.essence(theirs)) == (self.test == "is")

    def sentence(self, fields: Mapping[str, Field]) -> str:
        field = fields[self.field]
        words = _WORDS if field.type in FIGURES else _WORDS_FOR_TIME
        theirs = f"“{fields[self.other].label}”" if self.other else field.show(self.value or None)
        return f"“{field.label}” {words[self.test]} {theirs}".rstrip()
