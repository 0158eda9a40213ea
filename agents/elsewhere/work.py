"""An agent that runs elsewhere takes one piece of work at a time, hands in its readings, and sets it down."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from agents.elsewhere.answers import Answer
from agents.elsewhere.steps import owed
from agents.extending import hooks
from agents.llm.providers import Provider
from agents.loop.exits import Exit
from agents.loop.turns import Ending
from agents.models import Agent, Run, Work
from agents.tools.read_documents import ReadDocuments
from agents.work import runs
from agents.work.calling import give_up_on
from agents.work.live_desk import LiveDesk
from agents.work.routing import TO_BE_COLLECTED
from ledger.entries import record
from ledger.prepared import Select
from office.errors import RefusedError
from office.tasks import enqueue, every
from probation.endings import wake
from probation.locking import locked
from probation.models import UNSETTLED, Request, State
from probation.tasks import PRESUMED_LOST

NOTHING_IN_HAND = "You have no work in hand. It may have been stopped, or have run out of time."


@Select
def _in_hand(agent: UUID) -> QuerySet[Run]:
    return Run.objects.in_hand().filter(work__agent=agent).select_related("work", "version__connection")


@Select
def _agent(pk: UUID) -> QuerySet[Agent]:
    return Agent.objects.select_related("employee", "working__connection").filter(pk=pk)


def as_it_stands(agent_id: UUID) -> Agent:
    return _agent.get(agent_id)


def in_hand(agent: Agent) -> Run | None:
    if run := _in_hand.first(agent.pk):
        run.work.agent = agent
    return run


def take(agent: Agent) -> Run | None:
    """The work that it already has in hand, or else the oldest that waits for it."""
    hooks.remember()
    with locked(agent.pk):
        agent = _cleared(agent)
        if run := in_hand(agent):
            return run
        waiting = agent.work.filter(TO_BE_COLLECTED, state=Work.State.WAITING).exclude(route=Work.Route.CHECK)
        if barred := agent.kept_from_mail:
            waiting.filter(mailboxes__isnull=False).update(state=Work.State.HANDED_BACK, why=barred)
        work = waiting.order_by("given_at").first()
        if not work or not Work.objects.filter(pk=work.pk, state=work.state).update(state=Work.State.WORKING):
            return None
        run = runs.open_run(work)
        run.taken_at = timezone.now()
        run.save(update_fields=["taken_at"])
        record("work.taken", agent=agent.pk, subject=work.pk, details={"title": work.title})
        return run


def hand_in(agent: Agent, answers: Mapping[int, Answer]) -> LiveDesk:
    """By each document's number. They are sifted as any agent's are, and a document is read only once."""
    with locked(agent.pk):
        desk = LiveDesk.of(_held_by(_cleared(agent)))
        if ReadDocuments.name not in desk.job.tools:
            raise RefusedError("Your job file does not let you read documents.")
        unread = {paper.number: paper for paper in desk.papers if paper.is_unread}
        for number, answer in answers.items():
            try:
                if number not in unread:
                    raise RefusedError("It is not one that is waiting to be read.")
                desk.keep(desk.first_line_of(unread[number]), answer.reading_for(desk.job))
            except RefusedError as refusal:
                raise RefusedError(f"Nothing was kept. Document {number}: {refusal}") from None
        return desk


def finish(agent: Agent, *, problem: str = "") -> bool:
    """Returns whether a request is still open. With a problem, the work goes back to a person."""
    with locked(agent.pk):
        run = _held_by(agent)
        if problem:
            runs.hand_back(run, Ending(Exit.GAVE_UP, f"It said: “{problem}”"))
            return False
        is_asking = _open().filter(work=run.work_id).exists()
        if not is_asking and (needed := next(iter(owed(LiveDesk.of(run)).values()), None)):
            raise RefusedError(f"You have yet to {needed.hint}. If you cannot, say why in problem.")
        runs.set_down(run)
        return is_asking


@every(timedelta(seconds=30))
def sweep() -> None:
    """No task is queued while an agent works elsewhere, so whatever it or a crash leaves is found here."""
    agents = Agent.objects.filter(working__connection__provider=Provider.ELSEWHERE).values("pk")
    lost = Request.objects.filter(employee__in=agents, made_at__lte=timezone.now() - PRESUMED_LOST)
    for request in lost.filter(state=State.ALLOWED, freedom__isnull=False):
        wake(request)
    for request in lost.filter(state__in=UNSETTLED, freedom=None):
        give_up_on(request)
    asking = Work.objects.filter(agent__in=agents, state=Work.State.ASKING)
    answered = asking.exclude(Exists(_open().filter(work=OuterRef("pk")))).values_list("pk", flat=True)
    for work_id in [*answered, *Run.objects.taken().values_list("work", flat=True)]:
        enqueue("agents.advance", work_id=str(work_id))


def _open() -> QuerySet[Request]:
    return Request.objects.filter(state__in=(*UNSETTLED, State.UNKNOWN))


def _cleared(agent: Agent) -> Agent:
    """As it stands under the lock, which may not be how it was when the call came in."""
    agent = as_it_stands(agent.pk)
    if why := agent.hindrance or hooks.fault():
        raise RefusedError(why)
    if not agent.current.connection.runs_elsewhere:
        raise RefusedError(f"Staffroom itself runs {agent}, until an owner puts your pass to work.")
    return agent


def _held_by(agent: Agent) -> Run:
    if not (run := in_hand(agent)):
        raise RefusedError(NOTHING_IN_HAND)
    return run
