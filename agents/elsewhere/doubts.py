"""Why no earned freedom covers a call. An agent that runs elsewhere remembers work that it has let go of."""

from uuid import UUID

from django.db.models import QuerySet

from agents.llm.providers import Provider
from agents.loop.desk import Desk
from agents.models import Agent, Run, Work
from agents.teamwork.checks import opinion_of
from agents.work.live_desk import LiveDesk
from agents.work.vouching import doubt_about
from ledger.prepared import Select

MOST_RECALLED = 10
UNREAD = "It had yet to read its documents, or to search the handbook about them."

_TAKEN_BACK = (Work.State.STOPPED, Work.State.HANDED_BACK)
_UNFINISHED = (Work.State.WAITING, Work.State.WORKING, Work.State.ASKING, *_TAKEN_BACK)


@Select
def _unfinished(agent: UUID) -> QuerySet[Run]:
    runs = Run.objects.filter(
        work__agent=agent, work__state__in=_UNFINISHED, version__connection__provider=Provider.ELSEWHERE
    )
    return runs.select_related("work", "version").order_by("-started_at")[:MOST_RECALLED]


def about_work_in_hand(desk: Desk, work: Work) -> str:
    # Staffroom's own loop offers no action until then, so that a checker and the handbook have their say.
    return UNREAD if desk.has_unread or desk.owes_a_search else doubt_about(work)


def about_earlier_work(agent: Agent) -> str:
    """Or it could slip a stop or a doubt, by making the same call with nothing in hand."""
    for run in {run.work_id: run for run in reversed([*_unfinished(agent.pk)])}.values():
        run.work.agent = agent
        if doubt := _about(run):
            return f"This may be about “{run.work.title}”, which is not finished. {doubt}"
    return ""


def _about(run: Run) -> str:
    if run.taken_at and run.work.state in _TAKEN_BACK:
        return "That work was stopped, or has gone back to a person."
    if (opinion := opinion_of(run.work)) and not opinion.agrees:
        return opinion.sentence
    return about_work_in_hand(LiveDesk.of(run), run.work)
