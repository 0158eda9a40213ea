"""One action from start to finish, gathered from its entries."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact, In

from agents.lists.privacy import with_open_documents
from agents.models import Arrival, Item, Row, Run
from audit.telling.faults import FAULTINGS, faulted_requests
from audit.telling.rows import RowTeller
from audit.telling.search import naming_request
from audit.telling.sentences import Teller
from ledger.entry_format import Record, parse
from ledger.models import Entry
from office.models import Person
from office.planner import Unindexed, is_any
from probation.explanations import REASONS
from probation.models import Employee, Request, State
from probation.rules.gate import Reason

MOST_DOCUMENTS = 50
_ID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_OF_THE_WORK = ("work.given", "work.arrived", "work.split", "work.passed", "work.checked")


@dataclass(frozen=True)
class Line:
    entry: Entry
    sentence: str

    @classmethod
    def of(cls, entry: Entry, teller: Teller) -> "Line":
        return cls(entry, teller.tell(_record(entry), entry.details))


def teller_of(entries: Collection[Entry], *, sees_all: bool) -> Teller:
    """One that knows only what these entries mention, so that the size of the office costs nothing."""
    faulted = faulted_requests([entry.subject for entry in entries if entry.kind in FAULTINGS])
    ids = {found.decode() for entry in entries for found in _ID.findall(entry.body)}
    ids |= {str(fault.editor) for fault in faulted.values() if fault.editor}
    people, agents = (
        table.objects.filter(pk__in=ids).values_list("pk", "name") for table in (Person, Employee)
    )
    lists = {details["list"] for entry in entries if "list" in (details := entry.details or {})}
    lists |= {name for fault in faulted.values() for name, _ in fault.rows}
    return Teller(
        {str(pk): name for pk, name in (*people, *agents)}, sees_all, faulted, RowTeller.load(lists)
    )


def lines(entries: Collection[Entry], *, sees_all: bool) -> list[Line]:
    teller = teller_of(entries, sees_all=sees_all)
    return [Line.of(entry, teller) for entry in entries]


def request_behind(entry: Entry) -> Request | None:
    request_id = entry.facts.get("request") or entry.subject
    return Request.objects.select_related("employee").filter(pk=request_id).first() if request_id else None


def entries_around(entry: Entry, request: Request | None) -> QuerySet[Entry]:
    """Everything about the same request, or else about the same subject."""
    entries = Entry.objects.select_related("detail", "position").order_by("pk")
    if request is None:
        return entries.filter(Q(subject=entry.subject) if entry.subject else Q(pk=entry.pk))
    # Only a call that has started has effects. Looking for those of another would read all that came since.
    started = _own(request).filter(kind="call.started").first()
    effects = (
        Entry.objects.filter(agent=request.employee_id, pk__gt=started.pk) if started else entries.none()
    )
    if last := _own(request).filter(kind="call.finished").last():
        effects = effects.filter(pk__lte=last.pk)
    arrivals = Arrival.objects.filter(work=request.work).values("pk")[:MOST_DOCUMENTS]
    parts = (
        Q(subject__in=[request.pk, request.replaces_id]),
        Q(pk__in=naming_request(effects, request.pk).values("pk")),
        Q(In(Unindexed("kind"), _OF_THE_WORK), subject=request.work),
        Q(Exact(Unindexed("kind"), "work.routed"), subject__in=arrivals),
    )
    return entries.filter(is_any(Entry, parts))


def documents(request: Request, *, sees_all: bool) -> QuerySet[Item]:
    items = Item.objects.filter(work=request.work, file__isnull=False, line=0)
    if not sees_all:
        rows = with_open_documents(Row.objects.filter(added_by=request))
        items = items.filter(pk__in=rows.values_list(Coalesce("source__first_line", "source")))
    return items.only("name")[:MOST_DOCUMENTS]


def summary(request: Request, *, sees_all: bool) -> list[tuple[str, str]]:
    own = list(_own(request).select_related("detail"))
    latest = {entry.kind: entry for entry in own}
    proposed, started = latest["call.proposed"], latest.get("call.started")
    grounds = _grounds(started) if started else []
    teller = teller_of([*own, *grounds], sees_all=sees_all)
    decision = next((latest[kind] for kind in _DECISIONS if kind in latest), None)
    if decision and decision.kind == "request.approved" and not request.decided_by_id:
        decision = None  # the approval was taken away before it ran
    nobody = "Nobody needed to." if started else "Nobody has."
    return [
        ("Proposal", _proposal(latest, teller)),
        ("The gate", REASONS[Reason(proposed.facts["reason"])]),
        ("Who decided", teller.tell(_record(decision), None) if decision else nobody),
        (
            "Authority",
            _authority(started, grounds, teller) if started else "None was used, because it has not run.",
        ),
        ("Outcome", _outcome(request, latest.get("call.finished"), teller)),
        ("Cost", _cost(request)),
    ]


_DECISIONS = ("request.refused", "request.edited", "request.approved")


def _own(request: Request) -> QuerySet[Entry]:
    return Entry.objects.filter(subject=request.pk).order_by("pk")


def _record(entry: Entry) -> Record:
    return parse(bytes(entry.body))


def _detail(entry: Entry | None, name: str, teller: Teller) -> str:
    details = entry.details if entry and teller.may_read(_record(entry)) else None
    return teller.quote((details or {}).get(name, ""))


def _proposal(entries: dict[str, Entry], teller: Teller) -> str:
    sentences = (_detail(entry, "sentence", teller) for entry in entries.values())
    if sentence := next(filter(None, sentences), ""):
        return sentence
    if any(entry.details is None for entry in entries.values()):
        return "An owner erased these details. The ledger records who did that, and when."
    return "This is not approved work, so only owners and reviewers see what it said."


def _grounds(started: Entry) -> list[Entry]:
    """The promotion that let the call run alone, if one did, and the exam that its agent passed."""
    before = Entry.objects.filter(pk__lt=started.pk).select_related("detail").order_by("-pk")
    grounds = []
    if started.facts["reason"] == Reason.EARNED and not started.facts["approved"]:
        freedom = Request.objects.filter(Q(pk=started.subject)).values("freedom")
        grounds.append(before.filter(kind="freedom.promoted", subject__in=freedom)[0])
    clearings = before.filter(kind="agent.cleared").alias(whose=Unindexed("agent"))
    attempt = clearings.filter(whose=started.agent)[0].facts["attempt"]
    for verdict in before.filter(kind="exam.verdict", subject=attempt):
        grounds += [*before.filter(kind="exam.signed", subject=verdict.facts["exam"]), verdict]
    return grounds


def _authority(started: Entry, grounds: list[Entry], teller: Teller) -> str:
    approval = ["A person approved exactly what ran."] if started.facts["approved"] else []
    return " ".join([*approval, *(teller.tell(_record(entry), None) for entry in grounds)])


def _outcome(request: Request, finished: Entry | None, teller: Teller) -> str:
    was_paused = request.state == State.BLOCKED and request.reason == Reason.PAUSED
    state = "Not run, because the agent was paused" if was_paused else State(request.state).label
    faultings = _own(request).filter(kind__in=FAULTINGS).select_related("detail")
    afterwards = (teller.tell(_record(entry), entry.details) for entry in faultings)
    return " ".join(filter(None, [f"{state}.", _detail(finished, "result", teller), *afterwards]))


def _cost(request: Request) -> str:
    runs = Run.objects.filter(work=request.work).values("pk")
    stops = Entry.objects.filter(Exact(Unindexed("kind"), "run.stopped"), subject__in=runs).order_by("pk")
    costs = {stop.subject: stop.facts["cost"] for stop in stops}.values()  # each run's latest total
    if not costs or None in costs:
        return "The model’s price for this work is not known."
    total = sum(map(Decimal, costs))
    if not total:
        return "The model cost nothing for this work."
    amount = f"${total:,.2f}" if total >= Decimal("0.01") else "less than one US cent"
    return f"The model cost {amount} for the whole piece of work."
