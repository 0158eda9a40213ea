"""All the office's work, by where it stands."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from agents.models import Agent, Arrival, Work
from agents.post.rota import Shift, shifts

State = Work.State
LANES = {
    "needs-you": ("Needs you", (State.ASKING, State.HANDED_BACK, State.STOPPED)),
    "in-flight": ("In flight", (State.FETCHING, State.OPENING, State.WORKING)),
    "waiting": ("Waiting", (State.WAITING,)),
    "planned": ("Planned", ()),
    "done": ("Done", (State.DONE,)),
}


@dataclass(frozen=True)
class Lane:
    key: str
    label: str
    count: int
    work: QuerySet[Work]
    arrivals: int = 0  # that have no agent yet
    rounds: tuple[tuple[Shift, int], ...] = ()  # each with the number of emails that are kept for it


def lanes(agent: Agent | None) -> list[Lane]:
    work = agent.work.all() if agent else Work.objects.all()
    by_state = dict(work.order_by().values_list("state").annotate(Count("pk")))
    listed = work.select_related("agent__employee").order_by("-given_at", "pk")
    unplaced = (Arrival.objects.none() if agent else Arrival.objects).aggregate(
        **{
            "needs-you": Count("pk", filter=Q(state=Arrival.State.UNCLEAR)),
            "in-flight": Count("pk", filter=Q(state=Arrival.State.NEW)),
        }
    )
    found = []
    for key, (label, states) in LANES.items():
        rounds, arrivals = () if states else _rounds(agent), unplaced.get(key, 0)
        count = sum(by_state.get(state, 0) for state in states) + arrivals + len(rounds)
        found.append(Lane(key, label, count, listed.filter(state__in=states), arrivals, rounds))
    return found


def _rounds(agent: Agent | None) -> tuple[tuple[Shift, int], ...]:
    held = Arrival.objects.filter(state=Arrival.State.SORTED).order_by()
    kept = dict(held.values_list("agent").annotate(Count("pk")))
    theirs = sorted((s for s in shifts() if agent in (None, s.agent)), key=lambda shift: shift.next_at)
    return tuple((shift, kept.get(shift.agent.pk, 0)) for shift in theirs)
