"""Cells that open in a spreadsheet as real dates, real numbers, and text that is never a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any

from django.utils.text import slugify
from xlsxwriter import Workbook

from agents.fields import Field, FieldType

Cell = str | date | datetime | time | Decimal | int | None

# A sender chose the name. Under any other ending, a double click might run the file.
_ENDINGS = {
    ".csv",
    ".docx",
    ".ics",
    ".eml",
    ".jpeg",
    ".jpg",
    ".msg",
    ".pdf",
    ".png",
    ".tif",
    ".tiff",
    ".txt",
    ".webp",
    ".xlsx",
    ".xml",
}


def cell_of(field: Field, value: str | None) -> Cell:
    if value is None:
        return None
    match field.type:
        case FieldType.MONEY | FieldType.NUMBER:
            return Decimal(value)
        case FieldType.DATE:
            return date.fromisoformat(value)
        case FieldType.TIME:
            return time.fromisoformat(value)
        case _:
            return field.show(value)


def document_name(name: str, sha256: str) -> str:
    """What a row's document is called in a zip, and in the cell that points to it."""
    given = PurePosixPath(name)
    ending = given.suffix.lower() if given.suffix.lower() in _ENDINGS else ".txt"
    return f"{slugify(given.stem)[:60] or 'document'}-{sha256[:16]}{ending}"


class Csv(io.TextIOWrapper):
    """Kept on disk until it is wanted. Excel needs the byte order mark to read UTF-8."""

    def __init__(self, headings: Iterable[str], encoding: str = "utf-8-sig") -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (closed with this wrapper)
        super().__init__(self._file, encoding=encoding, newline="")
        self._rows = csv.writer(self)
        self.add(headings)

    def add(self, cells: Iterable[Cell]) -> None:
        self._rows.writerow(map(_inert, cells))

    def written(self) -> IO[bytes]:
        self.flush()
        self._file.seek(0)
        return self._file


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{cell}"
    return cell


class Book(Workbook):  # type: ignore[misc]
    def __init__(self, file: Any) -> None:
        super().__init__(file, {"constant_memory": True})
        self.looks = {
            "heading": self.add_format({"bold": True, "bottom": 1}),
            "text": self.add_format({"num_format": "@"}),
            "money": self.add_format({"num_format": "#,##0.00"}),
            "clock": self.add_format({"num_format": "hh:mm", "align": "left"}),
            "date": self.add_format({"num_format": "d mmm yyyy", "align": "left"}),
            "time": self.add_format({"num_format": "d mmm yyyy hh:mm", "align": "left"}),
        }

    def sheet(self, name: str, widths: Iterable[int]) -> "Sheet":
        worksheet = self.add_worksheet(name)
        for column, width in enumerate(widths):
            worksheet.set_column(column, column, width)
        return Sheet(worksheet, self.looks)


@dataclass
class Sheet:
    worksheet: Any
    looks: dict[str, Any]
    rows: int = 0
    columns: int = 0

    def add(self, cells: Sequence[Cell], text_look: str = "text") -> None:
        # Never `write`, which takes text that starts with "=" for a formula.
        for column, cell in enumerate(cells):
            match cell:
                case str():
                    self.worksheet.write_string(self.rows, column, cell, self.looks[text_look])
                case date():
                    look = self.looks["time" if isinstance(cell, datetime) else "date"]
                    self.worksheet.write_datetime(self.rows, column, cell, look)
                case time():
                    self.worksheet.write_datetime(self.rows, column, cell, self.looks["clock"])
                case Decimal() | int():
                    has_pence = isinstance(cell, Decimal) and cell.as_tuple().exponent == -2
                    look = self.looks["money"] if has_pence else None
                    self.worksheet.write_number(self.rows, column, cell, look)
        self.rows, self.columns = self.rows + 1, max(self.columns, len(cells))

    def make_filterable(self) -> None:
        self.worksheet.freeze_panes(1, 0)
        self.worksheet.autofilter(0, 0, self.rows - 1, self.columns - 1)
