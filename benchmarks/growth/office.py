"""One office, in a process of its own. Each line that it reads asks for a number."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial

from staffroom.opening import open_office

open_office()

# ruff: noqa: E402 (models need Django to be set up)
from django.conf import settings
from django.db import connection

from benchmarks.growth import filling
from benchmarks.growth.cast import Cast
from benchmarks.growth.specimens import furnish
from benchmarks.growth.visits import Visit, Visitor, chores
from office import business
from office.models import Task

visits: dict[str, Visit] = {}


def fill(size: filling.Size) -> None:
    patterns = filling.Patterns(Cast.found_office())
    things = furnish(patterns.cast, patterns.ivy)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -1000000")
        filling.grow(patterns, size)
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, over a year
    connection.close()  # so that the rest is timed with the product's own settings
    visits.update((visit.name, visit) for visit in (*Visitor(things).visits(), *chores()))
    (settings.STAFFROOM_HOME / "visits.json").write_text(json.dumps(list(visits)))


def settle() -> None:
    """Wait while a server does the full check of the ledger that it orders as it starts."""
    while Task.objects.exists():
        time.sleep(1)
    if business.is_stopped():
        raise RuntimeError("The ledger did not pass its check.")


def seconds(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return time.perf_counter() - began


if __name__ == "__main__":
    others = {"fill": partial(fill, filling.SIZES[sys.argv[1]]), "settle": settle}
    for verb, name in map(str.split, sys.stdin):
        print(
            visits[name].queries() if verb == "queries" else seconds(others.get(verb) or visits[name]),
            flush=True,
        )
