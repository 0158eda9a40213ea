"""A document's cells as rows and columns: exactly for a spreadsheet, and by position for a page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from agents.documents.document import Document
from agents.documents.rows import Box
from agents.documents.stacking import table_rows


@dataclass(slots=True)
class GridRow:
    line: int
    cells: dict[int, str] = field(default_factory=dict)
    numeric: frozenset[int] = frozenset()
    loose: Sequence[Box] = ()  # on a page, where only their edges say which column they are in

    def add(self, at: int, text: str) -> None:
        self.cells[at] = f"{self.cells[at]} {text}" if at in self.cells else text

    def under(self, headings: "GridRow") -> "GridRow":
        if not self.loose:
            return self
        row = GridRow(self.line)
        for cell in self.loose:
            overlaps = [min(cell.right, top.right) - max(cell.left, top.left) for top in headings.loose]
            row.add(overlaps.index(max(overlaps)), cell.text)
        return row


def sheets_of(document: Document) -> list[tuple[str, list[GridRow]]]:
    tables: dict[int, dict[int, GridRow]] = defaultdict(dict)
    for cell in document.cells:
        if spot := cell.spot:
            rows = tables[spot.table]
            row = rows.get(spot.row) or rows.setdefault(spot.row, GridRow(spot.row))
            row.add(spot.column, cell.text)
            if spot.is_number:
                row.numeric |= {spot.column}
    return [
        (document.tables[table] if len(tables) > 1 else "", [rows[line] for line in sorted(rows)])
        for table, rows in sorted(tables.items())
    ]


def lines_of(document: Document) -> list[GridRow]:
    """Whatever is in no sheet, such as the whole of a PDF or an email."""
    loose = document.model_copy(update={"cells": tuple(cell for cell in document.cells if not cell.spot)})
    return [
        GridRow(lines.start + 1, {at: box.text for at, box in enumerate(row.boxes)}, loose=row.boxes)
        for row, lines in table_rows(loose)
    ]
