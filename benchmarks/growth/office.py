"""One office, in a process of its own. Each line that it reads asks for a number."""

import json
import sys
import time
from collections.abc import Callable

from staffroom.opening import open_office

open_office()

# ruff: noqa: E402 (models need Django to be set up)
from django.conf import settings
from django.db import connection

from benchmarks.growth import filling
from benchmarks.growth.cast import Cast
from benchmarks.growth.specimens import Things, furnish
from benchmarks.growth.stages import stage
from benchmarks.growth.visits import Visit, Visitor, chores
from ledger.models import Entry
from office import business
from office.models import Task
from probation.models import Employee, Request, State

LONGEST_CHECK = 900  # seconds
COUNTED = {
    "agents": Employee.objects.all(),
    "waiting": Request.objects.filter(state=State.WAITING),
    "entries": Entry.objects.all(),
}

visits: dict[str, Visit] = {}
queries: dict[str, int] = {}  # as each was last made


def fill(size: str) -> float:
    patterns = filling.Patterns(Cast.found_office())
    things = furnish(patterns.cast, patterns.ivy) | stage(patterns.cast)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -1000000")
        filling.grow(patterns, filling.SIZES[size])
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, over a year
    connection.close()  # so that the rest is timed with the product's own settings
    return plan_visits(things)


def plan_visits(things: Things) -> float:
    visits.update((visit.name, visit) for visit in (*Visitor(things).visits(), *chores()))
    grows_with = {name: visit.grows_with for name, visit in visits.items()}
    (settings.STAFFROOM_HOME / "visits.json").write_text(json.dumps(grows_with))
    return len(visits)


def settle() -> float:
    """Wait while a server does the full check of the ledger that it orders as it starts."""
    began = time.monotonic()
    while Task.objects.exists():
        if time.monotonic() - began > LONGEST_CHECK:
            raise RuntimeError(f"It has not done {list(Task.objects.values_list('name', flat=True))}.")
        time.sleep(0.5)
    if business.is_stopped():
        raise RuntimeError("The ledger did not pass its check.")
    return time.monotonic() - began


def time_visit(name: str) -> float:
    began = time.perf_counter()
    queries[name] = visits[name].queries()
    return time.perf_counter() - began


def answer() -> None:
    verbs: dict[str, Callable[[str], float]] = {
        "fill": fill,
        "count": lambda what: COUNTED[what].count(),
        "time": time_visit,
        "queries": queries.__getitem__,
        "settle": lambda _: settle(),
    }
    for verb, name in map(str.split, sys.stdin):
        print(verbs[verb](name), flush=True)


if __name__ == "__main__":
    answer()
