"""All the office's work, by where it stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q

from agents.models import Agent, Arrival, Work
from agents.post.rota import Shift, shifts, watchers
from office.paging import Page, count_to, page_of

PAGE = 30
FIRST_FEW = 6  # of each lane, on the whole board
MOST_COUNTED = 999

State = Work.State
LANES = {
    "needs-you": ("Needs you", (State.ASKING, State.HANDED_BACK, State.STOPPED)),
    "in-flight": ("In flight", (State.FETCHING, State.OPENING, State.WORKING)),
    "waiting": ("Waiting", (State.WAITING,)),
    "planned": ("Planned", ()),
    "done": ("Done", (State.DONE,)),
}
_UNPLACED = {"needs-you": Arrival.State.UNCLEAR, "in-flight": Arrival.State.NEW}


@dataclass(frozen=True)
class Lane:
    key: str
    label: str
    count: int  # it stops soon after MOST_COUNTED
    page: Page[Work] | Page[Agent]
    arrivals: int = 0  # that have no agent yet
    rounds: tuple[tuple[Shift, int], ...] = ()  # each with the number of emails that are kept for it


def lanes(agent: Agent | None, query: Mapping[str, Any]) -> list[Lane]:
    """A page of the lane that `query` names, or else the first few of each."""
    if (key := query.get("lane")) in LANES:
        return [_lane(key, agent, query, PAGE)]
    return [_lane(key, agent, {}, FIRST_FEW) for key in LANES]


def _lane(key: str, agent: Agent | None, query: Mapping[str, Any], size: int) -> Lane:
    label, states = LANES[key]
    if not states:
        planned = (watchers().filter(pk=agent.pk) if agent else watchers()).order_by("hired_at", "pk")
        agents = page_of(planned, query, size)
        return Lane(key, label, count_to(MOST_COUNTED + 1, planned), agents, rounds=_rounds(agents.things))
    work = Work.objects.filter(agent=agent) if agent else Work.objects.all()
    arrivals = 0
    if key in _UNPLACED and not agent:
        arrivals = count_to(MOST_COUNTED + 1, Arrival.objects.filter(state=_UNPLACED[key]))
    listed = work.select_related("agent__employee", "agent__working").order_by("-given_at", "-pk")
    page = page_of(listed, query, size, among=[Q(state=state) for state in states])
    return Lane(
        key, label, count_to(MOST_COUNTED + 1, work.filter(state__in=states)) + arrivals, page, arrivals
    )


def _rounds(agents: list[Agent]) -> tuple[tuple[Shift, int], ...]:
    held = Arrival.objects.filter(state=Arrival.State.SORTED, agent__in=agents).order_by()
    kept = dict(held.values_list("agent").annotate(Count("pk")))
    soonest_first = sorted(shifts(agents), key=lambda shift: shift.next_at)
    return tuple((shift, kept.get(shift.agent.pk, 0)) for shift in soonest_first)
