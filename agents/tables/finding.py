"""Finds each row of headings, and sorts the rows beneath it into entries, subheadings and totals."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from agents.documents.document import Document, UnreadableError
from agents.documents.opening import open_file
from agents.skills.skill import Reference
from agents.tables.figures import values_of
from agents.tables.grids import GridRow, lines_of, sheets_of
from agents.tables.headings import Column, Match, match_headings, plain
from agents.tables.table import AmbiguousError, Row, Table

ROWS_SEARCHED = 100  # filled rows, for the first headings on a sheet
FILES_REMEMBERED = 8

_TOTAL = re.compile(r"(?:grand |sub ?)?total(?: for| of)?\b(.*)|(.*)\b(?:sub ?)?total")
_WHAT_IS_TOTALLED = re.compile(
    r"(?:\d+ ?|(?:all|sub|grand|net|gross|order|due|amount|value|row|item|vendor|supplier|ex|inc|vat) ?)*"
)


def find_tables(document: Document, columns: Sequence[Column]) -> list[Table]:
    """Every table that has the required columns, on any sheet; perhaps none."""
    found = [table for name, rows in sheets_of(document) for table in _tables(name, rows, columns)]
    return found or list(_tables("", lines_of(document), columns))


@lru_cache(maxsize=FILES_REMEMBERED)
def tables_in(reference: Reference, columns: tuple[Column, ...]) -> tuple[Table, ...]:
    """At least one table with rows in it, or else an UnreadableError that says what the file lacks."""
    documents = [part.document for part in open_file(reference.name, reference.data)]
    if found := [table for document in documents for table in find_tables(document, columns) if table.rows]:
        return tuple(found)
    problem = next((document.problem for document in documents if document.problem), "")
    needed = [column for column in columns if column.required] or columns[:1]
    wanted = " and ".join(f"“{column.headings[0].capitalize()}”" for column in needed)
    raise UnreadableError(
        problem or f"No table was found in this. It needs rows under headings like {wanted}."
    )


def rows_in(reference: Reference, columns: tuple[Column, ...]) -> list[Row]:
    """The entries on every sheet. It refuses to choose between two columns that could be a required one."""
    tables = tables_in(reference, columns)
    for table in tables:
        for column in columns:
            if column.required and column.name in table.rivals:
                first, second = (table.headings[at[column.name]] for at in (table.columns, table.rivals))
                raise AmbiguousError(
                    f"This has both “{first}” and “{second}”. "
                    f"Head only the one to use “{column.headings[0].capitalize()}”."
                )
    return [row for table in tables for row in table.rows]


def _tables(sheet: str, rows: list[GridRow], columns: Sequence[Column]) -> Iterator[Table]:
    starts = _heading_rows(rows, columns)
    needs_several = sum(column.required for column in columns) > 1
    for (start, match), end in zip(starts.items(), [*list(starts)[1:], len(rows)], strict=False):
        top = rows[start]
        is_first = start == min(starts)
        over = rows[start - 1].under(top).cells if start else {}
        titles = [*(row.cells for row in rows[:start])] if is_first else [over] * (len(over) == 1)
        table = Table(
            sheet=sheet,
            titles=tuple(" ".join(cells.values()) for cells in titles),
            headings=top.cells,
            bands=_spread(over, top.cells) if is_first else {},
            columns=match.columns,
            rivals=match.rivals,
        )
        section = ""
        for row in (row.under(top) for row in rows[start + 1 : end]):
            first = next(iter(row.cells.values()))
            is_total = _is_total(row, section, table)
            is_alone = len(row.cells) == 1
            if is_alone and first.startswith("#"):
                continue
            if is_alone and needs_several and not is_total:
                section = first
            else:
                table.every_row.append(Row(table, row.line, row.cells, row.numeric, section, is_total))
        yield table


def _heading_rows(rows: list[GridRow], columns: Sequence[Column]) -> dict[int, Match]:
    required = {column.name for column in columns if column.required}

    def matched(index: int) -> Match | None:
        match = match_headings(rows[index].cells, columns)
        return match if match.columns and required <= match.columns.keys() else None

    early = {index: match for index in range(min(len(rows), ROWS_SEARCHED)) if (match := matched(index))}
    if not early:
        return {}
    # A title such as "Supplier list" looks like a heading, but a weaker one than the real row.
    best = max(early, key=lambda index: (early[index].strength, len(rows[index].cells) > 1))
    below = early.get(best + 1)
    if below and len(rows[best + 1].cells) > len(rows[best].cells):
        # Headings in two tiers: the lower has one for every column.
        best += not any(map(values_of, rows[best + 1].cells.values()))
    known = {plain(heading) for column in columns for heading in column.headings}
    starts = {heading[:3] for heading in known}  # a quick test, since a sheet can be long
    found = {}
    for index, row in enumerate(rows):
        names = (text for text in row.cells.values() if text.casefold()[:3] in starts)
        repeated = len(row.cells.items() & rows[best].cells.items())
        is_likely = (
            repeated >= min(2, len(rows[best].cells)) or sum(plain(text) in known for text in names) > 1
        )
        if is_likely and index != best - 1 and (match := matched(index)):
            found[index] = match
    return found


def _spread(over: dict[int, str], headings: dict[int, str]) -> dict[int, str]:
    """A merged cell keeps its text in its first column only. One cell alone is a title."""
    if len(over) < 2:
        return {}
    return {at: over[max(starts)] for at in headings if (starts := [start for start in over if start <= at])}


def _is_total(row: GridRow, section: str, table: Table) -> bool:
    """Under Bread, "Total Bread" is a total. "Total Fitness Ltd" is somebody's name."""
    for text in row.cells.values():
        if "total" in text.lower() and (total := _TOTAL.fullmatch(plain(text))):
            what = (total[1] or total[2] or "").strip()
            above = table.every_row[-1].cells.values() if table.every_row else ()
            if _WHAT_IS_TOTALLED.fullmatch(what) or what in map(plain, [section, *above]):
                return True
    return False
