"""A form for a call to a server's tool: a box for each value, and for each simple one that was left out."""

from collections.abc import Iterator
from copy import deepcopy
from decimal import Decimal
from typing import Any

from django import forms
from pydantic import ValidationError

from agents.servers.arguments import Given, in_plain
from agents.servers.schemas import Place, Shape, name_of

_SIMPLE = {"string": "", "integer": 0, "number": 0, "boolean": False}
_YES_NO = {"Yes": True, "No": False}
LONG_TEXT = 80


class GivenEditor(forms.Form):
    """A box that was not touched keeps its value exactly. One that was emptied is left out, if it may be."""

    def __init__(self, data: Any, takes: type[Given], given: dict[str, Any]) -> None:
        super().__init__(data)
        self.takes, self.given = takes, given
        self.boxes: dict[str, tuple[Place, Any]] = {}
        for number, (place, value) in enumerate(_places(given, takes.shape, ())):
            shape = takes.shape.at(place)
            if (like := _example(shape) if value is None else value) is not None:
                self.boxes[f"value{number}"] = place, like
                self.fields[f"value{number}"] = _box(name_of(place), shape, like, value)

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.edited()
        except ValidationError as error:
            names = {place: name for name, (place, _) in self.boxes.items()}
            for place, said in list(self.takes.faults(self._typed())) or [((), error.errors()[0]["msg"])]:
                self.add_error(names.get(place) or names.get(place[:-1]), said)

    def edited(self) -> Given:
        return self.takes.model_validate(self._typed())

    def _typed(self) -> dict[str, Any]:
        edited = deepcopy(self.given)
        for name, (place, like) in self.boxes.items():
            typed, was = self.cleaned_data[name], self.fields[name].initial
            if _lines(typed) == _lines(was):
                continue
            holder, key = edited, place[-1]
            for step in place[:-1]:
                holder = holder[step]  # type: ignore[index]
            is_optional = isinstance(key, str) and key not in self.takes.shape.at(place[:-1]).required
            if typed in (None, "") and is_optional and not isinstance(like, list):
                holder.pop(str(key), None)
            else:
                holder[key] = _value(typed, like)  # type: ignore[index]
        return edited


def _places(value: Any, shape: Shape, place: Place) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict):
        for key in {**shape.properties, **value}:
            yield from _places(value.get(key), shape.at((key,)), (*place, key))
    elif isinstance(value, list) and not _is_lines(value, shape):
        for number, each in enumerate(value):
            yield from _places(each, shape.items, (*place, number))
    else:
        yield place, value


def _is_lines(values: list[Any], shape: Shape) -> bool:
    """Whether it can be typed one to a line, and come back the same."""
    are_lines = all(isinstance(each, str) and each.strip().splitlines() == [each] for each in values)
    return are_lines and (bool(values) or shape.items.is_text)


def _example(shape: Shape) -> Any:
    """A value of the sort that a box would take; None when no box would do."""
    kind = next(iter(shape.types), "string" if shape.choices else "")
    return [] if kind == "array" and "string" in shape.items.types else _SIMPLE.get(kind)


def _box(label: str, shape: Shape, like: Any, value: Any) -> forms.Field:
    common: dict[str, Any] = {"label": label, "required": False, "initial": in_plain(value)}
    if isinstance(like, list):
        lines = forms.Textarea({"rows": min(len(like) + 1, 10)})
        common["initial"] = "\n".join(like)
        return forms.CharField(**common, help_text="One on each line.", widget=lines)
    if isinstance(like, bool) or (shape.choices and (value is None or value in shape.choices)):
        choices = _YES_NO if isinstance(like, bool) else shape.choices
        return forms.ChoiceField(**common, choices=[("", "Left out"), *((each, each) for each in choices)])
    if not isinstance(like, str):
        common["initial"] = None if value is None else Decimal(str(value))
        return forms.DecimalField(**common)
    is_long = len(like) > LONG_TEXT or "\n" in like or "\r" in like
    return forms.CharField(**common, strip=False, widget=forms.Textarea({"rows": 8}) if is_long else None)


def _lines(typed: Any) -> Any:
    """A browser sends every line break in its own way."""
    return typed.replace("\r\n", "\n").replace("\r", "\n") if isinstance(typed, str) else typed


def _value(typed: Any, like: Any) -> Any:
    if isinstance(like, list):
        return [line.strip() for line in typed.splitlines() if line.strip()]
    if isinstance(typed, Decimal):
        return int(number) if (number := float(typed)).is_integer() else number
    return _YES_NO.get(typed) if isinstance(like, bool) else _lines(typed)
