"""Where a document stands now: as a row in its list, as a row in a waiting request, or left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from agents.fields import Field, FieldType
from agents.inbox.ruled_rows import rows_now, waiting_lists, waiting_with
from agents.lists.findings import Finding
from agents.lists.identity import first_of, party, party_key
from agents.models import Item, JobVersion, Period, Row, Work
from agents.tools.tool import Setting
from office.people.signatures import digest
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
    items = Item.objects.filter(list_key=digest(list_name), party_key=party_key(whose))
    for request in waiting_with(items):
        version = Setting.of(request).version
        for each in rows_now(request):
            if party(version.job.fields, each.values) == whose:
                item = Item.objects.select_related("file").defer("document_json").get(pk=each.document)
                yield Line(item, version, each.finding, request=request)
    rows = Row.objects.current().filter(list_name=list_name, party_key=party_key(whose))
    for period in Period.objects.filter(list_name=list_name).exclude(frozen_at=None):
        rows = rows.exclude(dated__range=(period.first, period.last))
    for row in rows.prefetch_related("version").order_by("dated", "pk"):
        yield Line(row.source, row.version, row.finding, row=row)
