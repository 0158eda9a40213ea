"""What the office has stored, read straight from its database."""

from collections.abc import Iterator

from agents.models import Run, Work
from benchmarks.faults.counting import Stored
from benchmarks.faults.plan import Choice, Mark
from benchmarks.faults.staff import TRAINING
from ledger.models import Entry
from office.models import Task
from probation.models import UNSETTLED, Request, State

_CHOICES = {State.EDITED: Choice.EDIT, State.REFUSED: Choice.REFUSE}


def actions() -> Iterator[Stored]:
    requests = list(Request.objects.filter(tool="send_mail").order_by("made_at"))
    edits = {request.replaces_id: request for request in requests}
    started, settled = (
        set(Entry.objects.filter(kind=kind).values_list("subject", flat=True))
        for kind in ("call.started", "request.settled")
    )
    for request in requests:
        mark, final = Mark.within(request.sentence), edits.get(request.pk, request)
        if mark and mark.batch != TRAINING and not request.replaces_id:
            choice = _CHOICES.get(request.state, Choice.APPROVE) if request.decided_by_id else None
            yield Stored(mark, choice, final.state, final.pk in started, final.pk in settled)


def unfinished() -> list[str]:
    work = Work.objects.exclude(state=Work.State.DONE)
    requests = Request.objects.filter(state__in=(*UNSETTLED, State.UNKNOWN))
    return [
        *(f"The work {each.title} is {each.state}. {each.why}" for each in work),
        *(f"The request {each.sentence} is {each.state}." for each in requests),
        *(f"The task {each.name} is left after {each.tries} tries." for each in Task.objects.all()),
    ]


def given_up() -> list[str]:
    """Runs that ended for a fault which was the office's own to recover from."""
    runs = Run.objects.filter(detail__contains="hit a fault").select_related("work")
    return [f"The work {run.work.title} was handed back. {run.detail}" for run in runs]
