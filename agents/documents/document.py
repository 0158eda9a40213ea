"""A file as an agent sees it: runs of words, each with its place on the page."""

from collections.abc import Callable, Iterable
from datetime import datetime
from operator import not_
from typing import NamedTuple, Self

from pydantic import BaseModel, Field

TEXT_COLUMNS = 120
LINE_HEIGHT = 1 / 60


class UnreadableError(Exception):
    """A file cannot be read. The message is a plain sentence for its owner."""


class Spot(NamedTuple):
    """Where a cell stands in a spreadsheet, or in a table in a Word file."""

    table: int
    row: int  # from 1, as a spreadsheet numbers it
    column: int
    is_number: bool = False  # the file says so, and therefore any point in it is a decimal point


class Cell(BaseModel, frozen=True):
    """A run of words on one line. Its edges are fractions of the page, from the top left."""

    text: str
    page: int
    left: float
    top: float
    right: float
    bottom: float
    spot: Spot | None = Field(default=None, exclude_if=not_)

    @classmethod
    def clipped(cls, text: str, page: int, *edges: float) -> Self:
        """A cell from its left, top, right and bottom, any of which may be off the page."""
        left, top, right, bottom = (round(min(1, max(0, edge)), 5) for edge in edges)
        return cls(text=text, page=page, left=left, top=top, right=right, bottom=bottom)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_level_with(self, other: "Cell") -> bool:
        reach = min(self.height, other.height) / 2
        return self.page == other.page and abs(self.middle - other.middle) <= reach


class Mail(BaseModel, frozen=True):
    """What an email says about itself. A sender can write anything here."""

    subject: str = ""
    sender: str = ""
    sender_name: str = ""
    date: datetime | None = None
    attachments: tuple[str, ...] = ()


class Document(BaseModel, frozen=True):
    name: str
    media_type: str
    cells: tuple[Cell, ...] = ()
    problem: str = ""
    """Why it cannot be read, as a sentence for the owner; empty when it can."""
    e_invoice: str = ""
    """The UBL or CII invoice that the file is, or embeds."""
    scanned: bool = False
    """Some of the text was recognised from a picture, and so may be misread."""
    mail: Mail | None = None
    """Set only on the document that is an email's own body."""
    tables: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """The name of each table that its cells have spots in. Only a workbook's sheets have one."""
    width: int = Field(default=0, exclude_if=not_)
    """How many characters fit across the page, where that is known."""

    @property
    def lines(self) -> list[list[Cell]]:
        """The cells in reading order: rows from the top, each from the left."""
        rows: list[list[Cell]] = []
        for cell in sorted(self.cells, key=lambda cell: (cell.page, cell.middle)):
            if rows and all(cell.is_level_with(other) for other in (rows[-1][0], rows[-1][-1])):
                rows[-1].append(cell)
            else:
                rows.append([cell])
        return [sorted(row, key=lambda cell: cell.left) for row in rows]

    @property
    def text(self) -> str:
        """The text with its columns and paragraphs kept, as spaces and blank lines."""
        margin = min((cell.left for cell in self.cells), default=0)
        printed: list[str] = []
        above: Cell | None = None
        for row in self.lines:
            if above and (above.page != row[0].page or row[0].top - above.bottom > 0.9 * above.height):
                printed.append("")
            if name := self._sheet_begun(row[0], above):
                printed.append(f"[{name}]")
            line = ""
            for cell in row:
                column = round((cell.left - margin) * (self.width or TEXT_COLUMNS))
                line = (line + "  " if line else "").ljust(column) + cell.text
            printed.append(line)
            above = row[0]
        return "\n".join(printed)

    def pages(self, numbers: range) -> Self:
        """A copy with only these pages, counted from 0 again."""
        kept = (cell for cell in self.cells if cell.page in numbers)
        return self._with_cells(cell.model_copy(update={"page": cell.page - numbers.start}) for cell in kept)

    def rewritten(self, rewrite: Callable[[str], str]) -> Self:
        """A copy with each cell's text rewritten. A cell left empty is dropped."""
        cells = (cell.model_copy(update={"text": rewrite(cell.text).strip()}) for cell in self.cells)
        return self._with_cells(cell for cell in cells if cell.text)

    def with_line(self, text: str, before: int | None = None) -> Self:
        """A copy with one more line: above `lines[before]`, or else at the end."""
        rows = self.lines
        index = len(rows) if before is None else before
        above = [cell for row in rows[:index] for cell in row]
        below = [cell for row in rows[index:] for cell in row]
        if below:
            page, top = below[0].page, min(cell.top for cell in rows[index])
        else:
            page, top = (above[-1].page, max(cell.bottom for cell in rows[-1])) if above else (0, 0)
        left = min((cell.left for cell in self.cells), default=0)
        right = min(1, left + len(text) / TEXT_COLUMNS)
        added = Cell(text=text, page=page, left=left, top=top, right=right, bottom=top + LINE_HEIGHT)

        def moved(cell: Cell, down: float) -> Cell:
            # The page is squeezed by one line, so that everything stays on it.
            top, bottom = ((edge + down) / (1 + LINE_HEIGHT) for edge in (cell.top, cell.bottom))
            return cell.model_copy(update={"top": top, "bottom": bottom}) if cell.page == page else cell

        return self._with_cells(
            [*(moved(cell, 0) for cell in [*above, added]), *(moved(cell, LINE_HEIGHT) for cell in below)]
        )

    def _sheet_begun(self, cell: Cell, above: Cell | None) -> str:
        is_first = above is None or above.page != cell.page
        return self.tables[cell.spot.table] if is_first and cell.spot and len(self.tables) > 1 else ""

    def _with_cells(self, cells: Iterable[Cell]) -> Self:
        # The embedded invoice would contradict the changed text.
        return self.model_copy(update={"cells": tuple(cells), "e_invoice": ""})


class Part(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """One document out of a file, with its own bytes and the email that it came in."""

    document: Document
    data: bytes
    carrier: Mail | None = None
