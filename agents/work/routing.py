"""The one way that work reaches an agent, and what a person can do with work that came back."""

from django.db import transaction
from django.db.models import Q

from agents.llm.providers import Provider
from agents.models import Agent, Work
from agents.work.loose_ends import leave_out_the_unadded
from ledger.entries import record
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue

MOVED_ON = "This work has moved on since you opened the page."
STOPPABLE = (Work.State.FETCHING, Work.State.OPENING, Work.State.WORKING)
_IDLE = (Work.State.HANDED_BACK, Work.State.WAITING, Work.State.STOPPED)
_CLEARED = Q(agent__working__isnull=False, agent__employee__paused=False, agent__employee__dismissed=False)
# Nothing can start an agent that runs elsewhere, so its work waits until it comes for it.
TO_BE_COLLECTED = Q(
    agent__working__connection__provider=Provider.ELSEWHERE, awaits_mail=False, is_errand=False
)


def route_waiting() -> None:
    """Start all waiting work whose agent is cleared. The rest goes on waiting, visibly."""
    waiting = Work.objects.filter(state=Work.State.WAITING)
    if orphaned := list(waiting.filter(agent__employee__dismissed=True).values_list("pk", flat=True)):
        why = "Its agent was dismissed. Give these files to another, if they are still needed."
        waiting.filter(pk__in=orphaned).update(state=Work.State.HANDED_BACK, why=why)
    ready = waiting.filter(_CLEARED).exclude(TO_BE_COLLECTED)
    agents = Agent.objects.filter(pk__in=ready.values("agent")).select_related("working")
    ready = ready.exclude(agent__in=[agent for agent in agents if agent.fault])
    for work_id in ready.order_by("given_at").values_list("pk", flat=True):
        with transaction.atomic():
            if waiting.filter(pk=work_id, awaits_mail=True).update(state=Work.State.FETCHING):
                enqueue("agents.open", work_id=str(work_id))
            elif waiting.filter(pk=work_id).update(state=Work.State.WORKING):
                enqueue("agents.advance", work_id=str(work_id))


def try_again(work: Work, *, by: Person) -> None:
    """A new run, with a new budget. What was already read or decided is not done again."""
    if Work.objects.filter(pk=work.pk, agent__employee__dismissed=True).exists():
        raise RefusedError(f"{work.agent} has been dismissed. Close this work, or give it to another agent.")
    with transaction.atomic():
        _take_up(work, Work.State.WAITING, "work.retried", by)
        # Rules and the list may have moved on. The readings are remembered, so sifting again costs nothing.
        work.items.filter(heap="", problem="", rows=None, rulings=None).update(read_as="")
    route_waiting()


@transaction.atomic
def stop(work: Work, *, by: Person) -> None:
    """It stops after the batch of mail or the document in hand. All that was done is kept."""
    require(by, JUDGES)
    if not Work.objects.filter(pk=work.pk, state__in=STOPPABLE).update(state=Work.State.STOPPED):
        raise RefusedError(MOVED_ON)
    record("work.stopped", actor=by.id, agent=work.agent_id, subject=work.pk, details={"title": work.title})


@transaction.atomic
def resume(work: Work, *, by: Person) -> None:
    """It goes through each stage again, and each passes over what it has done. The run is a new one."""
    require(by, JUDGES)
    stopped = Work.objects.filter(pk=work.pk, state=Work.State.STOPPED)
    if stopped.filter(awaits_mail=True).update(state=Work.State.WAITING):
        route_waiting()
    elif stopped.update(state=Work.State.OPENING):
        enqueue("agents.open", work_id=str(work.pk))
    else:
        raise RefusedError(MOVED_ON)
    work.runs.update(is_over=True)
    record("work.resumed", actor=by.id, agent=work.agent_id, subject=work.pk, details={"title": work.title})


@transaction.atomic
def close(work: Work, *, by: Person) -> None:
    _take_up(work, Work.State.DONE, "work.closed", by)
    leave_out_the_unadded(work)


@transaction.atomic
def _take_up(work: Work, state: Work.State, kind: str, by: Person) -> None:
    require(by, JUDGES)
    idle = Work.objects.filter(pk=work.pk, state__in=_IDLE)
    if not idle.update(state=state, why=""):
        raise RefusedError(MOVED_ON)
    record(kind, actor=by.id, agent=work.agent_id, subject=work.pk, details={"title": work.title})
