"""One action from start to finish, gathered from its entries."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from agents.models import Arrival, Item, JobVersion, Row, Run
from audit.telling.faults import FAULTINGS
from audit.telling.search import naming_request
from audit.telling.sentences import Teller
from ledger.entry_format import Record, parse
from ledger.models import Entry
from probation.explanations import REASONS
from probation.models import Request, State
from probation.rules.gate import Reason

MOST_DOCUMENTS = 50
_OF_THE_WORK = ("work.given", "work.arrived", "work.split", "work.passed", "work.checked")


@dataclass(frozen=True)
class Line:
    entry: Entry
    sentence: str

    @classmethod
    def of(cls, entry: Entry, teller: Teller) -> "Line":
        return cls(entry, teller.tell(_record(entry), entry.details))


def request_behind(entry: Entry) -> Request | None:
    request_id = entry.facts.get("request") or entry.subject
    return Request.objects.select_related("employee").filter(pk=request_id).first() if request_id else None


def entries_around(entry: Entry, request: Request | None) -> QuerySet[Entry]:
    """Everything about the same request, or else about the same subject."""
    entries = Entry.objects.select_related("detail", "position").order_by("pk")
    if request is None:
        return entries.filter(Q(subject=entry.subject) if entry.subject else Q(pk=entry.pk))
    effects = Entry.objects.filter(agent=request.employee_id, pk__gte=_own(request).earliest("pk").pk)
    if last := _own(request).filter(kind="call.finished").last():
        effects = effects.filter(pk__lte=last.pk)
    return entries.filter(
        Q(subject__in=[request.pk, request.replaces_id])
        | Q(pk__in=naming_request(effects, request.pk).values("pk"))
        | Q(kind__in=_OF_THE_WORK, subject=request.work)
        | Q(
            kind="work.routed",
            subject__in=Arrival.objects.filter(work=request.work).values("pk")[:MOST_DOCUMENTS],
        )
    )


def documents(request: Request, teller: Teller) -> QuerySet[Item]:
    items = Item.objects.filter(work=request.work, file__isnull=False, first_line=None)
    if not teller.sees_all:
        rows = with_open_documents(Row.objects.filter(added_by=request))
        items = items.filter(pk__in=rows.values_list(Coalesce("source__first_line", "source")))
    return items.only("name")[:MOST_DOCUMENTS]


def with_open_documents(rows: QuerySet[Row]) -> QuerySet[Row]:
    """An accountant sees only documents that became rows, and none that shows an NI or tax number."""
    versions = JobVersion.objects.filter(pk__in=rows.values("version"))
    return rows.exclude(version__in=[v.pk for v in versions if any(f.is_personal for f in v.job.fields)])


def summary(request: Request, teller: Teller) -> list[tuple[str, str]]:
    latest = {entry.kind: entry for entry in _own(request).select_related("detail")}
    proposed, started = latest["call.proposed"], latest.get("call.started")
    decision = next((latest[kind] for kind in _DECISIONS if kind in latest), None)
    if decision and decision.kind == "request.approved" and not request.decided_by_id:
        decision = None  # the approval was taken away before it ran
    nobody = "Nobody needed to." if started else "Nobody has."
    return [
        ("Proposal", _proposal(latest, teller)),
        ("The gate", REASONS[Reason(proposed.facts["reason"])]),
        ("Who decided", teller.tell(_record(decision), None) if decision else nobody),
        ("Authority", _authority(started, teller) if started else "None was used, because it has not run."),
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


def _authority(started: Entry, teller: Teller) -> str:
    before = Entry.objects.filter(agent=started.agent, pk__lt=started.pk).order_by("-pk")
    grounds = []
    if started.facts["approved"]:
        grounds.append("A person approved exactly what ran.")
    elif started.facts["reason"] == Reason.EARNED:
        tool = before.filter(kind="call.proposed", subject=started.subject)[0].facts["tool"]
        promotion = next(e for e in before.filter(kind="freedom.promoted") if e.facts["tool"] == tool)
        grounds.append(teller.tell(_record(promotion), None))
    attempt = before.filter(kind="agent.cleared")[0].facts["attempt"]
    for verdict in before.filter(kind="exam.verdict", subject=attempt):
        signed = before.filter(kind="exam.signed", subject=verdict.facts["exam"])
        grounds += [teller.tell(_record(entry), None) for entry in (*signed, verdict)]
    return " ".join(grounds)


def _outcome(request: Request, finished: Entry | None, teller: Teller) -> str:
    was_paused = request.state == State.BLOCKED and request.reason == Reason.PAUSED
    state = "Not run, because the agent was paused" if was_paused else State(request.state).label
    faultings = _own(request).filter(kind__in=FAULTINGS).select_related("detail")
    afterwards = (teller.tell(_record(entry), entry.details) for entry in faultings)
    return " ".join(filter(None, [f"{state}.", _detail(finished, "result", teller), *afterwards]))


def _cost(request: Request) -> str:
    runs = Run.objects.filter(work=request.work).values("pk")
    stops = Entry.objects.filter(kind="run.stopped", subject__in=runs).order_by("pk")
    costs = {stop.subject: stop.facts["cost"] for stop in stops}.values()  # each run's latest total
    if not costs or None in costs:
        return "The model’s price for this work is not known."
    total = sum(map(Decimal, costs))
    if not total:
        return "The model cost nothing for this work."
    amount = f"${total:,.2f}" if total >= Decimal("0.01") else "less than one US cent"
    return f"The model cost {amount} for the whole piece of work."
