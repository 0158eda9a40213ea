"""Common kinds of document, and what is usually worth noting from each."""

import tomllib
from pathlib import Path

from pydantic import BaseModel

from agents.fields import Field
from hiring.knowledge.labels import new_field

SOURCE = Path(__file__).with_suffix(".toml").read_text("utf-8")


class Gap(BaseModel, frozen=True):
    """A difference that owners ask for without spelling it out, such as what arrived short."""

    signs: str  # a pattern
    label: str
    of: tuple[str, str]


class Kind(BaseModel, frozen=True):
    names: tuple[str, ...] = ()
    notes: tuple[str, ...]
    lines: tuple[str, ...] = ()
    gap: Gap | None = None

    @property
    def fields(self) -> tuple[Field, ...]:
        return tuple(self._field(entry) for entry in (*self.notes, *self.lines))

    def _field(self, entry: str) -> Field:
        label, *others = entry.split(" / ")
        details = {"also_called": tuple(others), "per_line": entry in self.lines}
        return new_field(label).model_copy(update=details)


KINDS = tuple(Kind(**kind) for kind in tomllib.loads(SOURCE)["kind"])
ANY_KIND = Kind(notes=("Name / From", "Date", "Reference"))
