"""Fetching a local model in the background, with its progress kept on its connection."""

import logging
import time

from django.db import transaction

from agents.llm import builtin
from agents.llm.local import cache, hub
from agents.llm.prompt import UnreachableError
from agents.llm.providers import Provider
from agents.models.connection import Connection
from office.tasks import enqueue, task

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_REPORTS = 0.5


@transaction.atomic
def start(connection: Connection) -> None:
    """Queue the download, unless there is nothing to fetch or it is already under way."""
    is_whole = builtin.is_ready() if connection.provider == Provider.BUILT_IN else connection.is_ready
    if is_whole or not connection.is_downloadable:
        return
    idle = Connection.objects.filter(pk=connection.pk, is_downloading=False)
    if idle.update(is_downloading=True, failure="", bytes_done=0, bytes_total=0):
        enqueue("agents.download_model", connection_id=str(connection.pk))


@task("agents.download_model", queue="downloads")
def download(connection_id: str) -> None:
    row = Connection.objects.filter(pk=connection_id)
    next_report = 0.0

    def report(done: int, total: int) -> None:
        nonlocal next_report
        if time.monotonic() >= next_report:
            row.update(bytes_done=done, bytes_total=total)
            next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS

    failure = ""
    try:
        _fetch(row.get(), report)
    except UnreachableError as error:
        failure = str(error)
    except Exception:
        # Left to the queue's own retries, this would look like a download that never moves.
        logger.exception("A model could not be prepared.")
        failure = "Something went wrong while the model was being prepared. The server’s log says what."
    row.update(is_downloading=False, failure=failure)


def _fetch(connection: Connection, progress: hub.Progress) -> None:
    if connection.hub_file and (path := connection.path):
        with cache.making(path):
            hub.download(hub.File(**connection.hub_file), path, progress)
    else:
        builtin.prepare(progress)
