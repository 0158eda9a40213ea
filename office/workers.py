"""Running tasks and chores in a long-lived process, and ending that process without cutting an effect off."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import NoReturn

from django.db import Error, connection
from django.utils import timezone

from office import tasks
from office.models import Task

logger = logging.getLogger(__name__)

GRACE_SECONDS = 100  # longer than any tool may take
SPARE_HANDS = 3  # threads that take up approved calls while another waits for a slow tool

stopping = threading.Event()  # once it is set, this process takes up no task
_change = threading.Condition()
_effects: list[int] = []  # the thread of each effect that is under way
_closing = threading.Event()


def start_queues(*queues: tasks.Queue) -> None:
    # An effect can begin before Uvicorn or Celery has put its own handlers in place of these.
    for sign in (signal.SIGINT, signal.SIGTERM):
        signal.signal(sign, lambda *_: threading.Thread(target=shut_down).start())
    for queue in queues:
        repeat(partial(run_due, queue), partial(_await_doorbell, tasks.doorbells[queue]))
    for _ in range(SPARE_HANDS if "actions" in queues else 0):
        repeat(partial(run_due, "actions"), partial(time.sleep, 1))


def start_chores() -> None:
    """Each has a thread of its own and joins no queue, so a slow one holds up nothing else."""
    for chore, interval in tasks.chores.items():
        repeat(chore, partial(time.sleep, interval.total_seconds()))


def repeat(work: Callable[[], object], rest: Callable[[], object]) -> None:
    def until_stopped() -> None:
        while not stopping.is_set():
            try:
                work()
            except Exception:
                logger.exception("A worker hit a fault, and will carry on.")
                connection.close()
            rest()
            connection.close_if_unusable_or_obsolete()

    threading.Thread(target=until_stopped, daemon=True).start()


def run_due(queue: tasks.Queue) -> None:
    while not stopping.is_set() and (queued := tasks.first_due.first(queue, timezone.now())):
        run(queued)


def run(queued: Task) -> None:
    with uninterrupted() if queued.queue == "actions" else nullcontext():
        if not stopping.is_set():
            tasks.run(queued)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Around an outside effect and its record. A process that is told to stop waits for this block."""
    me = threading.get_ident()
    with _change:
        _change.wait_for(lambda: me in _effects or not _closing.is_set())  # too late to begin another
        _effects.append(me)
    try:
        yield
    finally:
        with _change:
            _effects.remove(me)
            _change.notify_all()


def shut_down(status: int = 0) -> NoReturn:
    """Let effects finish, give every other task back, and exit: no thread can be called out of a model."""
    stopping.set()
    _closing.set()
    with _change:
        is_clean = _change.wait_for(lambda: not _effects, GRACE_SECONDS)
    with suppress(Error):  # then their leases run out instead
        tasks.give_back()
    if is_clean:
        logger.info("Stopped.")
    else:
        logger.error("Stopped with an effect unfinished. Its outcome will be shown as unknown.")
    os._exit(status if is_clean else 1)


def _await_doorbell(doorbell: threading.Event) -> None:
    doorbell.wait(timeout=1)
    doorbell.clear()
