"""Establishing who a server's tool would write to, from the arguments that an owner signed for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from agents.servers.schemas import Path, Shape, name_of, values_in
from office.contacts.addresses import is_address, plain_address

_NOBODY: tuple[object, ...] = (None, "", [])


class UnclearError(Exception):
    """Code cannot tell who it goes to. The message says why."""


def recipients_in(arguments: Mapping[str, Any], shape: Shape, paths: Iterable[Path]) -> set[str]:
    for place, _ in values_in(arguments):
        if any(isinstance(s, str) and s not in shape.at(place[:n]).properties for n, s in enumerate(place)):
            raise UnclearError(f"The tool does not list “{name_of(place)}”, which could name a recipient.")
    found = {address for path in paths for address in _under(arguments, shape, path, name_of(path))}
    if not found:
        raise UnclearError("Nothing says who it goes to.")
    return found


def _under(value: Any, shape: Shape, path: Path, name: str) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _under(each, shape.items, path, name)
    elif value is None:
        _must_mean_nobody(shape, name)
    elif isinstance(value, dict) and path:
        inner = shape.properties.get(path[0], Shape(shape.root, ()))
        yield from _under(value.get(path[0]), inner, path[1:], name)
    elif isinstance(value, str) and value.isprintable() and not path:
        parts = [part for part in re.split("[,;]", value) if part.strip()]
        if not all(map(is_address, parts)):
            raise UnclearError(f"“{name}” holds something other than plain email addresses.")
        yield from map(plain_address, parts)
    else:
        raise UnclearError(f"“{name}” cannot be read as email addresses.")


def _must_mean_nobody(shape: Shape, name: str) -> None:
    """A server may fill a gap with someone of its own choosing, unless its schema says that it will not."""
    defaults = shape.said("default")
    if not defaults or any(default not in _NOBODY for default in defaults):
        raise UnclearError(f"“{name}” was left out, so the server might choose who it goes to.")
