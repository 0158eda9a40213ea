"""Workers for an office with REDIS_URL set. A message only points at work: the task's row is the record."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "staffroom.settings")
os.umask(0o077)
django.setup()

from audit.watching.checks import check_at_start  # noqa: E402
from office import tasks  # noqa: E402

SWEEP_SECONDS = 2

app = tasks.celery()
app.conf.update(
    task_queues={name: {"routing_key": name} for name in tasks.QUEUES},
    task_default_queue="actions",
    worker_prefetch_multiplier=1,
)

_chores = {f"{chore.__module__}.{chore.__name__}": chore for chore in tasks.chores}


def sweep(queue: tasks.Queue) -> None:
    check_at_start()
    tasks.run_due(queue)


def run(task_id: int) -> None:
    check_at_start()
    if queued := tasks.due().filter(pk=task_id).first():
        tasks.run(queued)


def do_chore(name: str) -> None:
    check_at_start()
    _chores[name]()


app.task(run, name="staffroom.run")
_chore = app.task(do_chore, name="staffroom.chore")
_sweep = app.task(sweep, name="staffroom.sweep")

for name, chore in _chores.items():
    seconds = tasks.chores[chore].total_seconds()
    app.add_periodic_task(seconds, _chore.s(name), name=name, expires=seconds)

# The sweep finds delayed tasks, those whose worker died, and those whose message Redis lost.
for queue in tasks.QUEUES:
    app.add_periodic_task(SWEEP_SECONDS, _sweep.s(queue), name=queue, queue=queue, expires=SWEEP_SECONDS)
