"""Telling Celery's workers of a task. Nobody waits for Redis, and a lost message only delays the task."""

import logging
import threading
from contextlib import suppress
from functools import cache
from queue import Full, Queue
from typing import TYPE_CHECKING, NoReturn

from django.conf import settings

if TYPE_CHECKING:
    from celery import Celery

logger = logging.getLogger(__name__)

# Workers also look for themselves this often, so an older message has nothing to add.
SWEEP_SECONDS = 2
MOST_UNSENT = 100


def announce(task_id: int, queue: str) -> None:
    with suppress(Full):
        _outbox().put_nowait((task_id, queue))


@cache
def celery() -> "Celery":
    from celery import Celery  # slow to import, and an office on one machine never needs it

    # Celery's fix-up for Django would open a new database connection for every task.
    app = Celery("staffroom", broker=settings.CELERY_BROKER_URL, fixups=[])
    app.conf.update(
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": 5, "socket_timeout": 10, "ack_emulation": False},
        task_ignore_result=True,
        task_publish_retry=False,
    )
    return app


@cache
def _outbox() -> Queue[tuple[int, str]]:
    outbox: Queue[tuple[int, str]] = Queue(MOST_UNSENT)
    threading.Thread(target=_post, args=[outbox], daemon=True).start()
    return outbox


def _post(outbox: Queue[tuple[int, str]]) -> NoReturn:
    was_reachable = True
    while True:
        task_id, queue = outbox.get()
        try:
            celery().send_task("staffroom.run", [task_id], queue=queue, expires=SWEEP_SECONDS)
            was_reachable = True
        except Exception:
            if was_reachable:
                logger.warning("Redis cannot be reached. Tasks wait in the database.", exc_info=True)
            was_reachable = False
