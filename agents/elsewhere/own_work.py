"""Calls that nobody handed it a document for. Each day's are kept together, as one piece of work."""

from uuid import UUID, uuid5

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from agents.extending import hooks
from agents.models import Agent, Work
from agents.tools.leave_note import LeaveNote
from agents.work.loose_ends import loose_ends
from ledger.prepared import Select
from probation import house
from probation.models import Request, State
from probation.rules.gate import Reason


@Select
def _work(pk: UUID) -> QuerySet[Work]:
    return Work.objects.filter(pk=pk)


def todays(agent: Agent) -> Work:
    today = house.current().date_at(timezone.now())
    pk = uuid5(agent.pk, today.isoformat())
    if not (work := _work.first(pk)):
        hooks.remember()
        title = f"What it did on {date_format(today, 'j F Y')}"
        day = {"title": title, "route": Work.Route.OWN, "is_errand": True, "state": Work.State.DONE}
        work, _ = Work.objects.get_or_create(day, pk=pk, agent=agent)
    work.agent = agent
    return work


def reflect(work: Work, request: Request) -> None:
    """The day's work stays done until a call in it needs a person."""
    is_a_note = request.tool == LeaveNote.name and request.state == State.DONE
    has_failed = request.state == State.FAILED and request.freedom_id
    if is_a_note or has_failed or request.reason == Reason.NOT_IN_JOB:
        Work.objects.filter(pk=work.pk).update(state=Work.State.HANDED_BACK, why=loose_ends(work))
    elif request.state in (State.WAITING, State.UNKNOWN) and work.state == Work.State.DONE:
        Work.objects.filter(pk=work.pk, state=Work.State.DONE).update(state=Work.State.ASKING)
