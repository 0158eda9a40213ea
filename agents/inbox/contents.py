"""Everything that is waiting for a person."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from agents.inbox.payloads import Payload
from agents.models import Arrival, JobVersion, Mailbox, Work
from agents.post.collecting import connected
from agents.post.sorting import staff
from agents.roster import Roster, roster
from ledger.models import Entry
from office.models import Person
from office.paging import Page, count_to, page_of
from office.wording import at_most
from probation.cards import Card, cards, ready_for
from probation.models import Freedom, Request, State

MOST_COUNTED = 99
MOST_TO_SIGN = 3


@dataclass(frozen=True)
class Group:
    """Requests for one freedom, with the way to fewer of them in view."""

    card: Card
    payloads: list[Payload]

    @property
    def batchable(self) -> int:
        return sum(payload.is_batchable for payload in self.payloads)


def waiting() -> QuerySet[Request]:
    return Request.objects.filter(state=State.WAITING).order_by("made_at", "pk")


def to_check() -> QuerySet[Request]:
    """Calls whose outcome is unknown, and those that ran alone and were put up for a look."""
    unknown, looks = (
        Request.objects.filter(q).values("pk") for q in (Q(state=State.UNKNOWN), Q(needs_look=True))
    )
    # With OR, SQLite would read every request.
    return Request.objects.filter(pk__in=unknown.union(looks)).order_by("made_at")


def handed_back() -> QuerySet[Work]:
    return Work.objects.filter(state=Work.State.HANDED_BACK).order_by("given_at")


def unclear() -> QuerySet[Arrival]:
    return Arrival.objects.filter(state=Arrival.State.UNCLEAR)


def takers(query: Mapping[str, Any]) -> Roster:
    """The agents that an arrival is offered to."""
    return roster(staff().prefetch_related("versions"), query)


def to_sign(person: Person) -> Page[Freedom]:
    """The first few freedoms that wait for this person's signature."""
    return page_of(ready_for(person).select_related("employee"), {}, MOST_TO_SIGN)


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


def context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    @cache
    def inbox_count() -> str:
        """Empty for none. Every page shows it, so it does not count far."""
        heaps: list[QuerySet[Any]] = [waiting(), to_check(), handed_back(), unclear(), troubled()]
        if isinstance(request.user, Person):
            heaps.append(ready_for(request.user))
        found = sum(count_to(MOST_COUNTED + 1, heap) for heap in heaps)
        return at_most(found, MOST_COUNTED) if found else ""

    return {"inbox_count": inbox_count}
