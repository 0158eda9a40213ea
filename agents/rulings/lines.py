"""Where a document stands now: as a row in its list, as a row in a waiting request, or left out."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from agents.fields import Field, FieldType, Values
from agents.inbox.ruled_rows import rows_now, waiting_lists
from agents.lists.findings import Finding
from agents.lists.identity import first_of, party
from agents.models import Item, JobVersion, Period, Row, Ruling, Work
from agents.tools.tool import Setting
from probation.models import Request


@dataclass(frozen=True)
class Line:
    item: Item
    version: JobVersion
    finding: Finding
    row: Row | None = None
    request: Request | None = None  # the waiting one that it is in, or would be put back into

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.version.job.fields

    @property
    def list_name(self) -> str:
        return self.version.job.list_name

    @property
    def name(self) -> str:
        field = first_of(self.fields, FieldType.NAME)
        return (field and self.finding.values.get(field.name)) or ""


def line_of(item_id: UUID) -> Line:
    item = Item.objects.select_related("work__agent__employee", "work__period").get(pk=item_id)
    return _standing(item.work, Item.objects.filter(pk=item_id))[0]


def lines_of_document(item: Item) -> list[Line]:
    return _standing(item.work, Item.objects.filter(work=item.work_id, position=item.position))


def _standing(work: Work, items: QuerySet[Item]) -> list[Line]:
    current = Row.objects.current().filter(source__in=items).prefetch_related("version", "added_by")
    rows = {row.source_id: row for row in current}
    request = waiting_lists().filter(work=work.pk).first()
    version = Setting.of(request).version if request else work.agent.current
    waiting = {row.document: row for row in (rows_now(request) if request else ())}

    def stands(item: Item) -> Line:
        item.work = work
        if row := rows.get(item.pk):
            return Line(item, row.version, row.finding, row=row)
        if item.pk in waiting:
            return Line(item, version, waiting[item.pk].finding, request=request)
        finding = item.reading or Finding(values=dict.fromkeys(field.name for field in version.job.fields))
        why = finding.left_out or item.problem or "It is not in the list."
        return Line(item, version, finding.but(left_out=why), request=request)

    return [stands(item) for item in items.select_related("file")]


def open_lines(list_name: str, whose: str) -> Iterator[Line]:
    """One party's rows that can still change: those waiting for approval, then those in no frozen period."""
    versions = JobVersion.objects.of_list(list_name).in_bulk()
    at_work = {(each.agent_id, each.fingerprint): each for each in versions.values()}

    def is_theirs(version_id: UUID, values: Values) -> bool:
        return party(versions[version_id].job.fields, values) == whose

    # A shared list can have very many rows, so only those that may be this party's are loaded whole.
    requests = waiting_lists().filter(employee__in=JobVersion.objects.of_list(list_name).values("agent"))
    requests = requests.annotate(is_ruled_on=Exists(Ruling.objects.filter(item__work=OuterRef("work"))))
    for pk, agent, fingerprint, payload, is_ruled_on in requests.order_by("made_at").values_list(
        "pk", "employee", "fingerprint", "payload", "is_ruled_on"
    ):
        if not (version := at_work.get((agent, fingerprint))):
            continue
        if is_ruled_on or any(is_theirs(version.pk, row["values"]) for row in json.loads(payload)["rows"]):
            request = Request.objects.get(pk=pk)
            for waiting in (row for row in rows_now(request) if is_theirs(version.pk, row.values)):
                item = Item.objects.select_related("file").defer("document_json").get(pk=waiting.document)
                yield Line(item, version, waiting.finding, request=request)
    rows = Row.objects.current().filter(list_name=list_name)
    for period in Period.objects.filter(list_name=list_name).exclude(frozen_at=None):
        rows = rows.exclude(dated__range=(period.first, period.last))
    theirs = [pk for pk, by, values in rows.values_list("pk", "version", "values") if is_theirs(by, values)]
    for row in Row.objects.filter(pk__in=theirs).prefetch_related("version").order_by("dated", "pk"):
        yield Line(row.source, row.version, row.finding, row=row)
