"""Everything that is waiting for a person."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from agents.inbox.payloads import Payload
from agents.models import Agent, Arrival, JobVersion, Mailbox, Work
from agents.post.collecting import connected
from agents.post.sorting import staff
from ledger.models import Entry
from office.models import Person
from probation import promotions
from probation.cards import Card, cards
from probation.models import Request, State


@dataclass(frozen=True)
class Group:
    """Requests for one freedom, with the way to fewer of them in view."""

    card: Card
    payloads: list[Payload]

    @property
    def batchable(self) -> int:
        return sum(payload.is_batchable for payload in self.payloads)


def waiting() -> QuerySet[Request]:
    return Request.objects.filter(state=State.WAITING).order_by("made_at")


def to_check() -> QuerySet[Request]:
    """Calls whose outcome is unknown, and those that ran alone and were put up for a look."""
    return Request.objects.filter(Q(state=State.UNKNOWN) | Q(needs_look=True)).order_by("made_at")


def handed_back() -> QuerySet[Work]:
    return Work.objects.filter(state=Work.State.HANDED_BACK).order_by("given_at")


def unclear() -> QuerySet[Arrival]:
    return Arrival.objects.filter(state=Arrival.State.UNCLEAR)


def takers() -> list[tuple[Agent, bool]]:
    """Each agent that an arrival could be given to, and whether it may read mail."""
    return [
        (agent, "mailboxes" in (agent.working or list(agent.versions.all())[-1]).job.sources)
        for agent in staff().prefetch_related("versions")
    ]


def troubled() -> QuerySet[Mailbox]:
    return connected().filter(failures__gt=0)


def verdicts(requests: Sequence[Request]) -> dict[str, set[UUID | None]]:
    """Which of their pieces of work have been checked, and in which the checker agreed."""
    entries = Entry.objects.filter(kind="work.checked", subject__in={request.work for request in requests})
    agrees = {entry.subject: entry.facts["agrees"] for entry in entries.order_by("pk")}
    return {"checked": set(agrees), "agreed": {work for work, agreed in agrees.items() if agreed}}


def grouped(requests: Sequence[Request]) -> list[Group]:
    at_work = JobVersion.objects.filter(agent__in={r.employee_id for r in requests}, agent__working=F("pk"))
    jobs = {version.agent_id: version.job for version in at_work}
    freedoms = dict.fromkeys(request.freedom for request in requests if request.freedom)
    return [
        Group(card, [Payload(r, jobs[r.employee_id]) for r in requests if r.freedom == card.freedom])
        for card in cards(freedoms)
    ]


def context(request: HttpRequest) -> dict[str, Callable[[], int]]:
    @cache
    def inbox_count() -> int:
        to_sign = promotions.awaiting(request.user) if isinstance(request.user, Person) else []
        return len(to_sign) + sum(
            each().count() for each in (waiting, to_check, handed_back, unclear, troubled)
        )

    return {"inbox_count": inbox_count}
