"""Workers and the clock of an office with REDIS_URL. A message only points at work: the row is the record."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from staffroom.opening import open_office

open_office()

# ruff: noqa: E402
import billiard
from celery import bootsteps, signals
from django.conf import settings
from django.db import close_old_connections, connection
from kombu.transport.virtual import QoS

from audit.watching.checks import check_at_start
from office import broker, tasks, workers
from office.tasks import QUEUES as QUEUES
from operations import logs, pulse

if not settings.CELERY_BROKER_URL:
    raise click.ClickException("Set REDIS_URL. Without it, `staffroom serve` does all the work itself.")
connection.close()  # a worker given --beat forks

# No message is worth putting back, and trying to just after Redis has gone would end the worker.
QoS.restore_at_shutdown = False

logs.catch_everything()
app = broker.celery()
app.conf.update(
    beat_scheduler="celery.beat:Scheduler",  # there is nothing worth keeping in a file
    task_queues={name: {"routing_key": name} for name in QUEUES},
    task_default_queue="actions",
    worker_enable_remote_control=False,
    worker_pool="threads",
    worker_redirect_stdouts=False,
)


def run(task_id: int) -> None:
    _get_ready()
    # By now the task may have become another, in a queue that is not this worker's.
    if queued := tasks.due().filter(pk=task_id, queue__in=list(app.amqp.queues.consume_from)).first():
        workers.run(queued)


def sweep(queue: tasks.Queue) -> None:
    """It finds delayed tasks, those whose worker died, and those whose message Redis lost."""
    _get_ready()
    workers.run_due(queue)


def _get_ready() -> None:
    close_old_connections()
    check_at_start()


app.task(run, name="staffroom.run")
_sweep = app.task(sweep, name="staffroom.sweep")
for queue in QUEUES:
    seconds = broker.SWEEP_SECONDS
    app.add_periodic_task(seconds, _sweep.s(queue), name=queue, queue=queue, expires=seconds)


class _EndPromptly(bootsteps.StartStopStep):  # type: ignore[misc]
    """If Celery gives up for a reason of its own, exit now, to be started again."""

    requires = ("celery.worker.components:Pool",)

    def stop(self, worker: object) -> None:
        _shut_down(0 if workers.stopping.is_set() else 1)


app.steps["worker"].add(_EndPromptly)


def work(queues: tuple[tasks.Queue, ...], threads: int, alive_file: Path | None) -> NoReturn:
    check_at_start()
    pulse.touch(alive_file)
    if "actions" in queues:
        workers.start_queues("actions")  # it looks for itself too, so approvals go through without Redis
    app.select_queues(queues)
    app.Worker(concurrency=threads, quiet=True, without_heartbeat=True).start()
    workers.shut_down(1)


def keep_time(alive_file: Path | None) -> NoReturn:
    check_at_start()
    pulse.touch(alive_file)
    with suppress(SystemExit):  # its answer to SIGTERM
        app.Beat(quiet=True, redirect_stdouts=False).run()
    workers.shut_down()


def _keep_our_log(**signal: Any) -> None:
    """With anything connected here, Celery leaves the log as the settings made it."""


def _show_a_pulse(**signal: Any) -> None:
    pulse.start(app.amqp.queues.consume_from)


def _start_chores(**signal: Any) -> None:
    check_at_start()
    workers.start_chores()
    pulse.start([pulse.CLOCK])


def _stop_without_waiting_for_models(**signal: Any) -> None:
    """Celery would wait for every task, however long. This is a signal handler, so it must not block."""
    workers.stopping.set()
    threading.Thread(target=_shut_down, args=[0]).start()


def _shut_down(status: int) -> NoReturn:
    for clock in billiard.active_children():  # the one that --beat starts
        clock.terminate()
    workers.shut_down(status)


signals.setup_logging.connect(_keep_our_log)
signals.worker_ready.connect(_show_a_pulse)
signals.beat_init.connect(_start_chores)
signals.worker_shutting_down.connect(_stop_without_waiting_for_models)
