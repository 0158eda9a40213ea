"""The files that a list or a frozen period gives. Each is made when it is asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import QuerySet
from django.utils.text import slugify

from agents.fields import Field, FieldType
from agents.lists.identity import first_of
from agents.lists.rows import AS_GIVEN, adds_up, columns_of, totals
from agents.lists.spreadsheets import Book, Cell, Csv, cell_of, document_name
from agents.models import Period, Row
from agents.periods import purchases
from agents.periods.freezing import rows_in
from office import files
from office.errors import RefusedError


@dataclass(frozen=True)
class Listing:
    title: str
    rows: QuerySet[Row]


@dataclass(frozen=True)
class Export:
    label: str
    ending: str
    media_type: str
    write: Callable[[Listing, IO[bytes]], None]

    def name(self, period: Period) -> str:
        return f"{slugify(f'{period.list_name} {period}')}{self.ending}"

    def made_for(self, period: Period) -> IO[bytes]:
        if not period.frozen_at:
            raise RefusedError(f"{period} is not frozen, so its files are not ready.")
        rows = rows_in(period).order_by("dated", *AS_GIVEN)
        return _written(self.write, Listing(f"{period.list_name}: {period}", rows))


def exports_for(period: Period) -> dict[str, Export]:
    sheet = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    exports = {
        "xlsx": Export("Excel workbook", ".xlsx", sheet, _workbook),
        "csv": Export("CSV", ".csv", "text/csv", _csv),
        "xero": Export("Xero bills CSV", "-xero-bills.csv", "text/csv", _xero),
        "documents": Export("Zip of the documents", "-documents.zip", "application/zip", _documents),
    }
    if not purchases.are_purchases(columns_of(rows_in(period))):
        del exports["xero"]
    return exports


def whole_list(name: str) -> IO[bytes]:
    """A workbook of every row, as the list stands now."""
    rows = Row.objects.current().filter(list_name=name).order_by("dated", *AS_GIVEN)
    return _written(_workbook, Listing(name, rows))


def _written(write: Callable[[Listing, IO[bytes]], None], listing: Listing) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 (the caller's to close)
    write(listing, file)
    file.seek(0)
    return file


def _workbook(listing: Listing, file: IO[bytes]) -> None:
    fields = columns_of(listing.rows)
    with Book(file) as book:
        headings = _headings(fields)
        widths = [32 if field.type == FieldType.NAME else 15 for field in fields]
        sheet = book.sheet("Rows", [*widths, *[15] * (len(headings) - len(fields) - 2), 48, 48])
        sheet.add(headings, "heading")
        for cells in _lines(listing, fields):
            sheet.add(cells)
        sheet.make_filterable()

        summary = book.sheet("Totals", [20, 15, 15, 15])
        summary.add([listing.title], "heading")
        currency = first_of(fields, FieldType.CURRENCY)
        summed = [*([currency] if currency else []), *(field for field in fields if adds_up(field, fields))]
        summary.add([field.label for field in summed], "heading")
        values = listing.rows.values_list("values", flat=True)
        for sums in totals(fields, values):
            summary.add(
                [cell_of(field, sums[field.name]) if sums[field.name] else "Not stated" for field in summed]
            )
        if purchases.are_purchases(fields):
            summary.add([])
            summary.add(["UK VAT", purchases.uk_vat(values)], "heading")
            summary.add([purchases.FOREIGN_VAT])
            summary.add([purchases.NOT_FILED])


def _csv(listing: Listing, file: IO[bytes]) -> None:
    fields = columns_of(listing.rows)
    with Csv(_headings(fields)) as table:
        for cells in _lines(listing, fields):
            table.add(cells)
        copyfileobj(table.written(), file)


def _xero(listing: Listing, file: IO[bytes]) -> None:
    # With no byte order mark, which would become part of the first column's name.
    with Csv(purchases.XERO_COLUMNS, encoding="utf-8") as table:
        for row, document in _rows(listing):
            table.add(purchases.xero_bill(row.values, document or f"row-{row.pk.hex[:8]}"))
        copyfileobj(table.written(), file)


def _documents(listing: Listing, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for row, name in _rows(listing):
            if row.source.file and name not in archive.NameToInfo:
                archive.writestr(name, files.read(row.source.file))


def _shared(fields: list[Field]) -> list[Field]:
    """The amounts that a share can be taken of."""
    return [f for f in fields if f.type == FieldType.MONEY] if purchases.are_purchases(fields) else []


def _headings(fields: list[Field]) -> list[str]:
    whole = [f"{field.label} before the share" for field in _shared(fields)]
    share = ["Business share", *whole] if whole else []
    return [*(field.label for field in fields), *share, "Rulings", "Document"]


def _lines(listing: Listing, fields: list[Field]) -> Iterator[list[Cell]]:
    money = _shared(fields)
    for row, document in _rows(listing):
        yield [
            *(cell_of(field, row.values.get(field.name)) for field in fields),
            *([row.share or None] if money else []),
            *(cell_of(field, row.whole.get(field.name)) for field in money),
            " ".join(row.cited) or None,
            document or None,
        ]


def _rows(listing: Listing) -> Iterator[tuple[Row, str]]:
    """Each with its document's name in the zip."""
    for row in listing.rows.select_related("source__file").defer("source__document_json").iterator():
        file = row.source.file
        yield row, document_name(file.name, file.sha256) if file else ""
