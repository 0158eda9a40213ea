"""What installed packages offer through entry points. One that is at fault is set aside, with why."""

import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from typing import Generic, TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")


class UnfitError(Exception):
    """It loaded, but cannot be used. The message is a sentence for its author."""


@dataclass(frozen=True)
class Extension(Generic[T]):
    name: str
    package: str
    thing: T | None = None
    fault: str = ""


# Given what an entry point names, the entry point's own name and its package, gives the thing to use.
Check = Callable[[object, str, str], T]


def load(group: str, check: Check[T], *, is_taken: Callable[[str], bool]) -> list[Extension[T]]:
    points = entry_points(group=group)
    found = (_load(point, check, is_taken(point.name), points.select(name=point.name)) for point in points)
    return sorted(found, key=lambda extension: (extension.name, extension.package))


def _load(point: EntryPoint, check: Check[T], taken: bool, namesakes: Collection[EntryPoint]) -> Extension[T]:
    name, package = point.name, point.dist.name if point.dist else point.module
    if taken:
        return Extension(name, package, fault="Staffroom keeps that name for itself.")
    if len(namesakes) > 1:  # whichever won would depend on the order of the path
        return Extension(name, package, fault="Two packages use that name, so neither is used.")
    try:
        return Extension(name, package, check(point.load(), name, package))
    except UnfitError as error:
        return Extension(name, package, fault=str(error))
    except (Exception, SystemExit) as error:
        logger.exception("%s could not be loaded from %s.", name, package)
        return Extension(name, package, fault=f"It could not be loaded ({type(error).__name__}: {error}).")
