"""Work that a model's bad hour handed back carries on by itself. It is the same run, on the same budget."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction

from agents.loop.exits import Exit
from agents.models import Run, Work
from agents.work.routing import route_waiting
from ledger.models import Entry
from office.tasks import enqueue, task

WAITS = tuple(timedelta(minutes=minutes) for minutes in (0.5, 2, 5, 15, 30, 60))
PROMISE = "If you leave it, Staffroom will try again by itself."


def plan_another_try(run: Run) -> str:
    """Call it in the transaction that stops the run. Returns what to tell the person, if a try is left."""
    stops = Entry.objects.filter(kind="run.stopped", subject=run.pk)
    outages = sum(stop.facts["exit"] == Exit.UNREACHABLE for stop in stops)
    if outages >= len(WAITS):
        return ""
    enqueue("agents.after_outage", delay=WAITS[outages], run_id=str(run.pk))
    return PROMISE


@task("agents.after_outage", queue="actions")
@transaction.atomic
def carry_on(run_id: str) -> None:
    """Unless a person has since closed the work, or tried it again."""
    run = UUID(run_id)
    work = Work.objects.filter(runs=run, state=Work.State.HANDED_BACK, why__endswith=PROMISE)
    if not (left := work.select_for_update(of=["self"], no_key=True).first()):
        return
    if left.runs.latest("started_at").pk == run:
        work.update(state=Work.State.WAITING, why="")
        Run.objects.filter(pk=run).update(is_over=False)
        route_waiting()
