"""Sending to each destination on a thread of its own, and from one worker at a time.

These are not tasks: a queue has one worker, and a slow receiver would hold up all that stood behind it.
What is left to send is in the database all the same, so a thread that dies loses nothing.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from api.alerts.models import Destination

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=3)  # longer than any one sending may take

D = TypeVar("D", bound=Destination)


def free(destinations: QuerySet[D]) -> QuerySet[D]:
    now = timezone.now()
    return destinations.exclude(held_until__gt=now).exclude(rests_until__gt=now)


@contextmanager
def holding(only: QuerySet[D]) -> Iterator[D | None]:
    """The destination as it now stands, or None if it is held, resting or gone."""
    until = timezone.now() + LEASE
    if not free(only).update(held_until=until):
        yield None
        return
    try:
        yield only.first()
    finally:
        only.filter(held_until=until).update(held_until=None)


def in_background(work: Callable[[], object]) -> threading.Thread:
    def run() -> None:
        try:
            work()
        except Exception:
            logger.exception("An alert or webhook hit a fault, and will be tried again.")
        finally:
            connection.close()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
