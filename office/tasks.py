"""Durable background tasks.

The database row is the record of work to do. A task runs at least once: if its worker dies, the lease
runs out and another takes it. So each task must be safe to run again.
"""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, partial
from typing import TYPE_CHECKING, Literal, TypeVar, get_args

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from office.models import Task

if TYPE_CHECKING:
    from celery import Celery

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
    queued = Task.objects.create(
        name=name, arguments=arguments, queue=_registry[name].queue, due_at=timezone.now() + delay
    )
    if not delay:
        transaction.on_commit(partial(announce, queued), robust=True)


def announce(queued: Task) -> None:
    """Tell a worker now. If this is lost, the task is still found when workers next look."""
    if settings.CELERY_BROKER_URL:
        celery().send_task("staffroom.run", [queued.pk], queue=queued.queue)
    else:
        doorbells[queued.queue].set()


@cache
def celery() -> "Celery":
    from celery import Celery  # slow to import, and an office on one machine never needs it

    return Celery("staffroom", broker=settings.CELERY_BROKER_URL)


def due() -> QuerySet[Task]:
    return Task.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def run_due(*queues: Queue) -> None:
    """Run tasks in this thread until none is due."""
    while queued := due().filter(queue__in=queues or QUEUES).first():
        run(queued)


def run(queued: Task) -> None:
    # Only one worker can move `tries` on from this value, and that worker holds the task.
    claim = due().filter(pk=queued.pk, tries=queued.tries)
    if not claim.update(tries=queued.tries + 1, due_at=timezone.now() + LEASE):
        return
    mine = Task.objects.filter(pk=queued.pk, tries=queued.tries + 1)
    try:
        with _renewing(mine):
            _registry[queued.name].function(**queued.arguments)
    except Exception:
        if settings.TASKS_RAISE:
            raise
        logger.exception("Task %s failed, and will be tried again.", queued.name)
        backoff = timedelta(seconds=5 * 2 ** min(queued.tries, 16))
        mine.update(due_at=timezone.now() + min(backoff, LONGEST_BACKOFF))
    else:
        mine.delete()


@contextmanager
def _renewing(mine: QuerySet[Task]) -> Iterator[None]:
    finished = threading.Event()

    def renew() -> None:
        try:
            while not finished.wait(LEASE.total_seconds() / 4):
                with suppress(OperationalError):  # the database is busy, and the next try may be in time
                    mine.update(due_at=timezone.now() + LEASE)
        finally:
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
