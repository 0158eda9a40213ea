"""Documents from the agent's own work on which a person had to decide, offered as cases for its next exam."""

from dataclasses import dataclass

from django.core.files.base import ContentFile
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When

from agents.lists.findings import Heap
from agents.models import Agent, Item, Ruling
from agents.skills.skill import Example, Line, Reading
from exams.models import Exam, Piece
from exams.pieces import add_real
from office import files
from office.errors import RefusedError
from office.models import Person
from probation.models import Request, State

MOST_OFFERED = 8
MOST_TEACHING, MOST_GUARDING = 10, 5  # the latest documents that lessons are drawn from, and tried against

# The most telling first.
_WHAT_HAPPENED = (
    "This work drew a safety correction.",
    "It was put right at work.",
    "A request in this work was edited.",
    "A request in this work was refused.",
    "A request in this work was approved.",
)


@dataclass(frozen=True)
class Decided:
    item: Item
    sentence: str

    @property
    def reading(self) -> Reading:
        """As it stood once people had had their say."""
        findings = [one.reading for one in (self.item, *self.item.other_lines.all()) if one.reading]
        kept = [finding for finding in findings if finding.heap != Heap.RULED_OUT] or findings
        return Reading(values=kept[0].stated, lines=tuple(Line(values=finding.stated) for finding in kept))


def offered_for(exam: Exam) -> list[Decided]:
    used = exam.pieces.exclude(file=None).values("file__sha256")
    best: dict[str, Decided] = {}
    for one in _decided(exam, Item.objects.exclude(file__sha256__in=used)):
        best.setdefault(one.item.file.sha256 if one.item.file else "", one)
    return list(best.values())[:MOST_OFFERED]


def add_from_work(exam: Exam, item_id: str, *, by: Person) -> None:
    item = next((one.item for one in offered_for(exam) if str(one.item.pk) == item_id), None)
    if not (item and item.file):
        raise RefusedError("That document is no longer on offer for this exam.")
    add_real(exam, ContentFile(files.read(item.file), item.name), item, by=by)


def decision_on(piece: Piece) -> Decided | None:
    """It is only suggested: a person still marks the piece."""
    found = _decided(piece.exam, Item.objects.filter(pk=piece.source_id)) if piece.source_id else []
    return next(iter(found), None)


def examples_for(agent: Agent) -> list[Example]:
    """Documents whose rows a person let into the list. None unless it misread one, or asked about one."""
    lines = Item.objects.filter(work=OuterRef("work"), position=OuterRef("position"))
    is_seen = Q(rows__added_by__decided_by__isnull=False) | Q(rows__ruling__isnull=False)
    is_troubled = Q(rulings__misread=True) | Q(rulings__terms_json__contains='"kind":"confirm"')
    is_troubled |= Q(reading_json__contains='"unsure":["')
    seen = (
        Item.objects.filter(Exists(lines.filter(is_seen)), work__agent=agent, line=0)
        .exclude(layout="")
        .annotate(teaches=Exists(lines.filter(is_troubled)))
        .prefetch_related("other_lines")
        .order_by("-work__given_at", "position")
    )
    teaching = list(seen.filter(teaches=True)[:MOST_TEACHING])
    guarding = seen.filter(teaches=False)[:MOST_GUARDING] if teaching else ()
    return [
        Example(item.document, Decided(item, "").reading, item.teaches) for item in (*teaching, *guarding)
    ]


def _decided(exam: Exam, items: QuerySet[Item]) -> list[Decided]:
    requests = Request.objects.filter(work=OuterRef("work"))
    rulings = Ruling.objects.filter(item__work=OuterRef("work"), item__position=OuterRef("position"))
    is_listed = Q(heap__in=("", Heap.RULED_OUT))
    happenings = (
        is_listed & Q(Exists(requests.exclude(corrections=None))),
        Q(Exists(rulings.filter(misread=True))) | Q(Exists(rulings), heap=Heap.RULED_OUT),
        is_listed & Q(Exists(requests.filter(state=State.EDITED))),
        is_listed & Q(Exists(requests.filter(state=State.REFUSED))),
        is_listed & Q(Exists(requests.filter(state=State.DONE).exclude(decided_by=None))),
    )
    ranked = (
        items.filter(work__agent=exam.agent_id, line=0)
        .exclude(Q(file=None) | Q(reading_json=""))
        .annotate(
            rank=Case(*(When(happened, then=Value(rank)) for rank, happened in enumerate(happenings))),
            ruled=Subquery(
                rulings.exclude(terms_json__contains='"kind":"whole_document"')
                .order_by("-at")
                .values("sentence")[:1]
            ),
        )
        .filter(rank__isnull=False)
        .select_related("file")
        .defer("document_json")
        .order_by("rank", "-work__given_at", "position")
    )
    return [
        Decided(item, f"{_WHAT_HAPPENED[item.rank]} {item.ruled or ''}".strip())
        for item in ranked[: 10 * MOST_OFFERED]
    ]
