"""Durable background tasks.

The database row is the record of work to do. A task runs at least once: if its worker dies, the lease
runs out and another takes it. So each task must be safe to run again.
"""

import logging
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from operator import attrgetter
from typing import Any, Literal, NoReturn, TypeVar, get_args

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from ledger.prepared import Bookkeeping, Change, Select, insert_row
from office import broker
from office.models import Task

logger = logging.getLogger(__name__)

# Separate queues, so that nothing slow stands between a person and the result of their click.
Queue = Literal["actions", "chat", "models", "files", "downloads"]
QUEUES: tuple[Queue, ...] = get_args(Queue)
LEASE = timedelta(seconds=20)
LONGEST_BACKOFF = timedelta(hours=1)

Function = TypeVar("Function", bound=Callable[..., object])


@dataclass(frozen=True)
class Registered:
    function: Callable[..., object]
    queue: Queue


@dataclass(frozen=True)
class Next:
    """A task that returns this becomes that task, in place of ending."""

    name: str
    arguments: dict[str, str | int]


_registry: dict[str, Registered] = {}
chores: dict[Callable[[], object], timedelta] = {}
doorbells: defaultdict[str, threading.Event] = defaultdict(threading.Event)


def task(name: str, *, queue: Queue) -> Callable[[Function], Function]:
    """Register a function under the name that stored tasks know it by."""

    def register(function: Function) -> Function:
        _registry[name] = Registered(function, queue)
        return function

    return register


def every(interval: timedelta) -> Callable[[Function], Function]:
    """Register a chore that the office's clock runs."""

    def register(function: Function) -> Function:
        chores[function] = interval
        return function

    return register


def enqueue(name: str, /, *, delay: timedelta = timedelta(), **arguments: str | int) -> None:
    """Queue a task in the caller's transaction: both are committed, or neither."""
    queue = _registry[name].queue
    number = insert_row(
        Task, name=name, arguments=arguments, queue=queue, due_at=timezone.now() + delay, tries=0
    )
    if not delay:
        transaction.on_commit(lambda: announce(number.rows[0][0], queue), robust=True)


def announce(task_id: int, queue: str) -> None:
    """Tell a worker now. If this is lost, the task is still found when workers next look."""
    if settings.CELERY_BROKER_URL:
        broker.announce(task_id, queue)
    else:
        doorbells[queue].set()


def due(now: datetime | None = None) -> QuerySet[Task]:
    return Task.objects.filter(due_at__lte=now or timezone.now()).order_by("due_at", "pk")


@Select
def first_due(queue: str, now: datetime) -> QuerySet[Task]:
    return due(now).filter(queue=queue)[:1]


@Bookkeeping
def _claim(pk: int, tries: int, now: datetime, until: datetime) -> Change:
    """Only one worker can move `tries` on from this value, and that worker holds the task."""
    return due(now).filter(pk=pk, tries=tries), {"tries": F("tries") + 1, "due_at": until}


@Bookkeeping
def _become(pk: int, tries: int, name: str, arguments: dict[str, Any], queue: str, now: datetime) -> Change:
    return Task.objects.filter(pk=pk, tries=tries), {
        "name": name,
        "arguments": arguments,
        "queue": queue,
        "due_at": now,
        "tries": F("tries") + 1,  # or a renewal that is on its way would hide it for a whole lease
    }


def run_due(*queues: Queue) -> None:
    """Run tasks in this thread until none is due."""
    while firsts := [first for queue in queues or QUEUES for first in first_due(queue, timezone.now())]:
        run(min(firsts, key=attrgetter("due_at", "pk")))


def run(queued: Task) -> None:
    now = timezone.now()
    if not _claim(queued.pk, queued.tries, now, now + LEASE).changed:
        return
    mine = {"pk": queued.pk, "tries": queued.tries + 1}
    try:
        with _renewing(mine):
            after = _registry[queued.name].function(**queued.arguments)
    except Exception:
        if settings.TASKS_RAISE:
            raise
        logger.exception("Task %s failed, and will be tried again.", queued.name)
        backoff = timedelta(seconds=5 * 2 ** min(queued.tries, 16))
        Task.objects.filter(**mine).update(due_at=timezone.now() + min(backoff, LONGEST_BACKOFF))
        return
    if not isinstance(after, Next):
        Task.objects.filter(**mine).delete()
        return
    queue = _registry[after.name].queue
    if _become(queued.pk, mine["tries"], after.name, after.arguments, queue, timezone.now()).changed:
        announce(queued.pk, queue)


_in_hand: list[dict[str, int]] = []


def give_back() -> None:
    """Let other workers have this process's tasks at once. Moving `tries` on also ends their renewal."""
    for mine in _in_hand.copy():
        Task.objects.filter(**mine).update(tries=F("tries") + 1, due_at=timezone.now())


@contextmanager
def _renewing(mine: dict[str, int]) -> Iterator[None]:
    _start_renewing(os.getpid())
    _in_hand.append(mine)
    try:
        yield
    finally:
        _in_hand.remove(mine)


@cache
def _start_renewing(pid: int) -> None:
    """One thread for each process keeps the leases of all the tasks that it has in hand."""

    def renew() -> NoReturn:
        while True:
            time.sleep(LEASE.total_seconds() / 4)
            for mine in _in_hand.copy():
                with suppress(Error):  # the database is busy or away, and the next try may be in time
                    Task.objects.filter(**mine).update(due_at=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
