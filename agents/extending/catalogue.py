"""Tools or skills by name: those built in, those from installed packages, and those that the office holds."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.utils.functional import cached_property

from agents.extending.middleware import looked_up
from agents.extending.packages import Check, Extension, load

T = TypeVar("T")

NOT_INSTALLED = "It is not installed."


@dataclass(frozen=True)
class Source(Generic[T]):
    """Somewhere in the office's database. It is asked only about names with its prefix."""

    prefix: str
    find: Callable[[str], T | None]
    missing: str = NOT_INSTALLED  # why a name with its prefix would not be found


class Catalogue(MutableMapping[str, T]):
    """Going through it covers only what is in code, so that needs no office.

    Indexing never fails: a job file may name something that has gone, and its pages must still open.
    Such a name gives a stand-in that can do nothing. `in` and `get` tell the two apart.
    """

    def __init__(
        self,
        built_in: dict[str, T],
        *,
        group: str,
        check: Check[T],
        stand_in: Callable[[str], T],
        sources: Iterable[Source[T]] = (),
    ) -> None:
        self.built_in, self._sources = built_in, tuple(sources)
        self._group, self._check, self._stand_in = group, check, stand_in

    @cached_property
    def installed(self) -> Sequence[Extension[T]]:
        """Loaded on first use, since a package imports the very modules that import this one."""
        prefixes = tuple(source.prefix for source in self._sources)
        return load(self._group, self._check, is_taken=lambda n: n in self.built_in or n.startswith(prefixes))

    def why_missing(self, name: str) -> str:
        otherwise = next((s.missing for s in self._sources if name.startswith(s.prefix)), NOT_INSTALLED)
        return next((each.fault for each in self.installed if each.name == name), otherwise)

    def get(self, name: str, default: Any = None) -> T | None:  # type: ignore[override]
        if name in self.built_in:
            return self.built_in[name]
        for source in self._sources:
            if name.startswith(source.prefix):
                return looked_up(source.find, name) or default
        return next((each.thing for each in self.installed if each.name == name and each.thing), default)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.get(name) is not None

    def __getitem__(self, name: str) -> T:
        return self.get(name) or self._stand_in(name)

    def __iter__(self) -> Iterator[str]:
        return iter([*self.built_in, *(each.name for each in self.installed if each.thing)])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __setitem__(self, name: str, thing: T) -> None:
        self.built_in[name] = thing

    def __delitem__(self, name: str) -> None:
        del self.built_in[name]
