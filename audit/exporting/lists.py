"""The lists in a pack: a workbook, and a CSV for each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from tempfile import TemporaryFile
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.text import slugify

from agents.fields import Field, FieldType, Values
from agents.lists.rows import adds_up, fields_of, totals
from agents.lists.spreadsheets import Book, Cell, Csv, cell_of
from agents.models import JobVersion, Row
from audit.exporting.documents import Documents
from audit.exporting.writer import PackWriter
from audit.pack.period import Period
from audit.telling.masking import mask
from ledger.models import Entry
from ledger.sealing import LedgerError
from office.errors import RefusedError

WORKBOOK = "lists.xlsx"
MOST_ROWS = 1_000_000  # a sheet silently drops those past 1,048,576
HELD_BACK = "Held back, since it shows personal identifiers"
_PROVENANCE = ("Recorded", "Agent", "Approved by", "Approved on", "Flagged", "Document")
_WIDTHS = {FieldType.NAME: 32, FieldType.PASSAGE: 60, FieldType.COMMENT: 60, FieldType.REPLY: 60}

Flags = Mapping[UUID | None, list[str]]  # what people have since said against each request


@dataclass(frozen=True)
class Totals:
    name: str
    headings: list[str]
    lines: list[list[Cell]]  # one for each currency
    rows: int


def dated_in(period: Period) -> Q:
    """A row belongs to the period of its own date. One with no date goes by when it was recorded."""
    by_date = Q(dated__range=(period.first or date.min, period.last or date.max))
    return by_date | Q(dated=None, **period.times("added_at"))


def behind_rows(period: Period) -> set[UUID]:
    """The requests and rulings that made or ended the period's rows, and the requests that edits replaced."""
    links = ("added_by", "added_by__replaces", "ended_by", "ended_by__replaces", "ruling", "ended_by_ruling")
    rows = Row.objects.filter(dated_in(period)).values_list(*links)
    return {id_ for row in rows.iterator() for id_ in row if id_}


def standing_rows(period: Period, size: int) -> QuerySet[Row]:
    """The period's rows as they stood at the pack's checkpoint, whatever has happened since."""
    sealed = Entry.objects.filter(position__index__lt=size)
    started, ruled = (sealed.filter(kind=kind).values("subject") for kind in ("call.started", "ruling.made"))
    added = Q(ruling__in=ruled) | Q(ruling=None, added_by__in=started)
    rows = Row.objects.filter(dated_in(period), added)
    return rows.exclude(ended_by__in=started).exclude(ended_by_ruling__in=ruled)


def write_lists(
    pack: PackWriter, rows: QuerySet[Row], period: Period, documents: Documents, flags: Flags
) -> list[Totals]:
    if rows.count() > MOST_ROWS:
        raise RefusedError(f"That period has over {MOST_ROWS:,} rows. Choose a shorter one.")
    if rows.exclude(Exists(Entry.objects.filter(subject=OuterRef("pk")))).exists():
        raise LedgerError("The lists hold a row that no entry in the ledger recorded.")
    all_totals = []
    with TemporaryFile() as file:
        with Book(file) as book:
            summary = book.sheet("Totals", widths=[28, 12, 12, 14, 14, 14])
            summary.add([f"Rows dated: {period}"], "heading")
            names = rows.order_by("list_name").values_list("list_name", flat=True).distinct()
            for number, name in enumerate(names, 1):
                in_list = rows.filter(list_name=name)
                fields = fields_of(in_list)
                headings = [*(field.label for field in fields), *_PROVENANCE]
                widths = [_WIDTHS.get(f.type, 15) for f in fields] + [17, 14, 18, 17, 40, 48]
                sheet = book.sheet(f"{number} {slugify(name).replace('-', ' ')}"[:31].strip(), widths)
                sheet.add(headings, "heading")
                with Csv(headings) as table:
                    for cells in _lines(in_list, fields, period, documents, flags):
                        sheet.add(cells)
                        table.add(cells)
                    pack.add_file(f"lists/{number}-{slugify(name)[:60] or 'list'}.csv", table.written())
                sheet.make_filterable()
                all_totals.append(found := _totals(name, in_list, fields))
                summary.add([])
                summary.add([found.name, *found.headings], "heading")
                for line in found.lines:
                    summary.add([None, *line])
        pack.add_file(WORKBOOK, file)
    return all_totals


def _lines(
    rows: QuerySet[Row], fields: Sequence[Field], period: Period, documents: Documents, flags: Flags
) -> Iterator[list[Cell]]:
    versions = _versions(rows)
    columns = (
        "version",
        "values",
        "added_at",
        "added_by__employee__name",
        Coalesce("ruling__by__name", "added_by__decided_by__name"),
        Coalesce("ruling__at", "added_by__decided_at"),
        "added_by",
    )
    found = rows.order_by("dated", "added_at").values_list(
        *columns, "source__file__sha256", "source__file__name"
    )
    for version, values, added_at, agent, approver, approved_at, request, sha256, name in found.iterator():
        own = versions[version]
        personal = any(field.is_personal for field in own.values())
        yield [
            *(_cell(own.get(f.name, f), values.get(f.name), personal=personal) for f in fields),
            wall_clock(added_at, period),
            agent,
            approver or "Earned freedom",
            approved_at and wall_clock(approved_at, period),
            " ".join(flags.get(request, ())) or None,
            sha256 and (HELD_BACK if personal else documents.include(sha256, name)),
        ]


def wall_clock(at: datetime, period: Period) -> datetime:
    """A spreadsheet has no time zones."""
    return at.astimezone(period.zone).replace(tzinfo=None, microsecond=0)


def _versions(rows: QuerySet[Row]) -> dict[UUID, dict[str, Field]]:
    """Each version's fields by name. Another version may have given the same name another type."""
    versions = JobVersion.objects.filter(pk__in=rows.values("version"))
    return {version.pk: {field.name: field for field in version.job.fields} for version in versions}


def _cell(field: Field, value: str | None, *, personal: bool = False) -> Cell:
    cell = cell_of(field, value)
    return mask(cell, personal=personal) if isinstance(cell, str) else cell


def _amounts(rows: QuerySet[Row]) -> Iterator[Values]:
    versions, types = _versions(rows), (FieldType.CURRENCY, FieldType.MONEY)
    for version, values in rows.values_list("version", "values").iterator():
        yield {name: values.get(name) for name, field in versions[version].items() if field.type in types}


def _totals(name: str, rows: QuerySet[Row], fields: Sequence[Field]) -> Totals:
    shown = [field for field in fields if field.type == FieldType.CURRENCY][:1]
    shown += [field for field in fields if adds_up(field, fields)]
    sums = totals(fields, _amounts(rows))
    lines = [[_cell(field, line.get(field.name)) for field in shown] for line in sums]
    stated: list[list[Cell]] = [["Not stated" if cell is None else cell for cell in line] for line in lines]
    return Totals(name, [field.label for field in shown if sums], stated, rows.count())
