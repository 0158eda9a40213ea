"""Rows dated in a period that are not in its list, whichever work found them."""

from collections import defaultdict
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from agents.inbox.ruled_rows import waiting_lists, waiting_with
from agents.lists.findings import Heap
from agents.lists.identity import covers, likeness
from agents.models import Item, JobVersion, Period, Row, Ruling, Work
from agents.skills.catalogue import SKILLS
from agents.tools.add_rows import AddRows
from agents.work.loose_ends import NOT_ADDED
from office.people.signatures import digest
from office.planner import Unindexed
from probation.models import Request

FINISHED = (Work.State.DONE, Work.State.HANDED_BACK)
MOST_WAITING = 10


def work_touching(period: Period) -> QuerySet[Work]:
    """The list's work for any of these days, and its work that was given with no period."""
    overlapping = Q(
        period__list_name=period.list_name, period__first__lte=period.last, period__last__gte=period.first
    )
    return Work.objects.filter(overlapping | Q(period=None, agent__in=_agents(period)))


def waiting_for(period: Period) -> list[Request]:
    """The first few of its own work's requests, and of any others with a row that is dated in it."""
    own = waiting_lists().filter(work__in=list(period.work.values_list("pk", flat=True))).order_by("made_at")
    others = waiting_with(_dated_in(period).filter(heap=""))
    return sorted({*own[:MOST_WAITING], *others[:MOST_WAITING]}, key=attrgetter("made_at"))[:MOST_WAITING]


def strays(period: Period) -> list[Item]:
    """Each was read as a row, and neither a ruling nor a rule has put it out. Copies are given once."""
    items = list(_unlisted(period))
    versions = _versions(period).filter(fingerprint__in={item.read_as for item in items})
    jobs = {version.fingerprint: version.job for version in versions}
    listed = defaultdict(list)
    rows = Row.objects.current().filter(list_name=period.list_name, dated__range=(period.first, period.last))
    for row in rows if jobs else ():
        listed[row.likeness].append(row.finding.stated)
    found, lines = [], set()
    for item in items:
        if not (item.reading and (job := jobs.get(item.read_as))):
            continue
        stated = item.reading.stated
        if not SKILLS[job.skill].merges_copies:  # then only the same line of the same file is a copy
            if (line := (item.file and item.file.sha256, item.line)) not in lines:
                lines.add(line)
                found.append(item)
            continue
        alike = listed[likeness(job.fields, stated)]
        if not any(covers(job.fields, other, stated) for other in alike):
            alike.append(stated)
            found.append(item)
    return found


def _dated_in(period: Period) -> QuerySet[Item]:
    return Item.objects.filter(list_key=digest(period.list_name), dated__range=(period.first, period.last))


def _unlisted(period: Period) -> QuerySet[Item]:
    sha256 = OuterRef("file__sha256")
    had_row = Row.objects.alias(its_list=Unindexed("list_name")).filter(
        its_list=period.list_name, source__file__sha256=sha256, source__line=OuterRef("line")
    )
    ruled_out = Ruling.objects.filter(
        list_name=period.list_name, document=sha256, item__line=OuterRef("line"), item__heap=Heap.RULED_OUT
    ).exclude(item__reading_json__contains=NOT_ADDED)
    unruled = Q(heap__in=("", Heap.OTHER_PERIOD, Heap.HELD)) | Q(reading_json__contains=NOT_ADDED)
    items = _dated_in(period).alias(state=Unindexed("work__state"))
    items = items.filter(unruled, state__in=FINISHED, rows=None)
    items = items.filter(~Exists(had_row), ~Exists(ruled_out)).select_related("file").defer("document_json")
    return items.order_by("-work__given_at", "position", "line")


def _versions(period: Period) -> QuerySet[JobVersion]:
    return JobVersion.objects.of_list(period.list_name).filter(text__contains=f'"{AddRows.name}"')


def _agents(period: Period) -> QuerySet[JobVersion, Any]:
    return _versions(period).values("agent")
