"""A table's rows, whose numbers and dates are read in the form that their column shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from django.utils.functional import cached_property

from agents.documents.document import UnreadableError
from agents.tables.figures import marks_shown, values_of
from agents.values import dates

EXCEL_EPOCH = date(1899, 12, 30)
_SERIAL = re.compile(r"([3-6][0-9]{4})(?:[.,][0-9]+)?")  # a date whose cell has lost its format
_RUN_TOGETHER = re.compile(r"^((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])(?![0-9])")

Key = str | int  # a column's name, or its position


class AmbiguousError(UnreadableError):
    """A cell could mean two things, and nothing else in its table shows which."""


@dataclass(eq=False)
class Table:
    sheet: str  # empty unless the file has several
    titles: tuple[str, ...]  # whatever is written above the headings
    headings: dict[int, str]  # all of them, wanted or not, by position
    bands: dict[int, str]  # a heading over several others, such as the month over Budget and Actual
    columns: dict[str, int]  # where each wanted column was found
    rivals: dict[str, int]  # a second column that could equally be the one wanted
    every_row: list["Row"] = field(default_factory=list)  # totals too
    _marks: dict[int, set[str]] = field(default_factory=dict)
    _orders: dict[int, bool | None] = field(default_factory=dict)

    @property
    def rows(self) -> list["Row"]:
        return [row for row in self.every_row if not row.is_total]

    def position(self, key: Key) -> int:
        return key if isinstance(key, int) else self.columns.get(key, -1)

    def decimal_marks(self, at: int) -> set[str]:
        if at not in self._marks:
            self._marks[at] = marks_shown(self._typed(at))
        return self._marks[at] or self._marks_anywhere

    def day_first(self, at: int) -> bool | None:
        if at not in self._orders:
            self._orders[at] = dates.day_first("\n".join(set(self._typed(at))))
        return self._orders[at]

    @cached_property
    def _marks_anywhere(self) -> set[str]:
        return marks_shown(text for at in self.headings for text in self._typed(at))

    def _typed(self, at: int) -> Iterator[str]:
        return (row.cells[at] for row in self.every_row if at in row.cells and at not in row.numeric)


@dataclass(frozen=True, eq=False, slots=True)
class Row:
    table: Table = field(repr=False)
    line: int  # as a spreadsheet numbers it
    cells: dict[int, str]  # those that are filled, by position
    numeric: frozenset[int]  # the cells that a workbook holds as numbers
    section: str  # the subheading that it comes under
    is_total: bool

    @property
    def place(self) -> str:
        return f"Row {self.line:,}" + (f" of “{self.table.sheet}”" if self.table.sheet else "")

    def text(self, key: Key) -> str:
        """Empty for an empty cell, and for a column that the table does not have."""
        return self.cells.get(self.table.position(key), "")

    def number(self, key: Key) -> Decimal | None:
        """An amount or a count, or None for an empty cell. Anything else raises UnreadableError."""
        at = self.table.position(key)
        if not (text := self.text(at)):
            return None
        values = values_of(text)
        if not values:
            raise UnreadableError(f"{self._has(at)}, which is not a number.")
        if at in self.numeric and "." in values:
            return values["."]
        if len(set(values.values())) == 1:
            return next(iter(values.values()))
        # With nothing else to go by, 1,200 is twelve hundred, as is usual in English. 1.200 may be too.
        marks = self.table.decimal_marks(at) or ({"."} if re.search("[,£$]", text) else set())
        if len(marks) != 1:
            low, high = sorted(values.values(), key=abs)
            raise AmbiguousError(
                f"{self._has(at)}, which could be {high:f} or about {low:.0f}. "
                f"Write it as {high:f}, or with two or four decimals."
            )
        return values[min(marks)]

    def date(self, key: Key) -> date | None:
        """None for an empty cell. Anything else that is not one date raises UnreadableError."""
        at = self.table.position(key)
        if not (text := self.text(at)):
            return None
        if serial := _SERIAL.fullmatch(text):
            return EXCEL_EPOCH + timedelta(int(serial[1]))
        order = self.table.day_first(at)
        found = dates.find_dates(_RUN_TOGETHER.sub(r"\1-\2-\3 ", text), order is not False)
        if len(found) != 1:
            raise UnreadableError(f"{self._has(at)}, which is not a date.")
        day, other = found[0].value, found[0].swapped
        if (
            other and order is None and "." not in found[0].text
        ):  # nobody who uses points puts the month first
            raise AmbiguousError(
                f"{self._has(at)}, which could be {day.day} {day:%B} or {other.day} {other:%B}. "
                "Write the months as words."
            )
        return day

    def _has(self, at: int) -> str:
        return f"{self.place} has “{self.text(at)[:40]}” under “{self.table.headings.get(at, '')}”"
