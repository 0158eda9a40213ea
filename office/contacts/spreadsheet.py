"""Finding names and addresses in a CSV file from Gmail, Outlook or a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from charset_normalizer import from_bytes

from office.contacts.addresses import is_address, plain_address
from office.csv_files import ROWS_SAMPLED, StrayQuoteError, read_rows
from office.errors import RefusedError

MOST_MEGABYTES = 10
MOST_ROWS = 25_000  # as many as Gmail holds
LONGEST_NAME = 200

# Headings are matched with only their letters left, so "E-mail 2 - Value" is "emailvalue".
EMAIL_HEADING = re.compile(r"(?:.*email|mail)(?:address(?:es)?|value|s)?")
NAME_HEADINGS = (
    ("name|fullname|displayname|contactname|contact",),
    ("firstname|givenname|forename", "lastname|familyname|surname"),
    ("company(?:name)?|organi[sz]ation(?:name)?|(?:business|supplier|customer|client)(?:name)?",),
)
NAMED_ADDRESS = re.compile(r"([^<>@]*)<([^<>]*)>")


@dataclass(frozen=True)
class Line:
    row: int  # as a spreadsheet numbers it
    name: str
    email: str
    problem: str = ""


@dataclass(frozen=True)
class _Layout:
    rows_above: int
    emails: list[int]
    names: list[list[int]]  # the columns of each way to make a name, best first


def read_contacts(data: bytes) -> list[Line]:
    """A line for each address, and for each row that has none."""
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise RefusedError("That is not a CSV file. In your spreadsheet, choose Save As and then CSV UTF-8.")
    rows = _rows(text)
    layout = _by_headings(rows) or _by_contents(rows)
    numbered = islice(enumerate(rows, 1), layout.rows_above, None)
    return [line for number, row in numbered if any(row) for line in _lines(number, row, layout)]


def _rows(text: str) -> list[list[str]]:
    try:
        rows = list(islice(read_rows(text), MOST_ROWS + ROWS_SAMPLED))
    except StrayQuoteError as error:
        raise RefusedError(
            f"{error}, so nothing was added. Open the file in a spreadsheet and save it again."
        ) from None
    if len(rows) == MOST_ROWS + ROWS_SAMPLED:
        raise RefusedError(f"That file has over {MOST_ROWS:,} rows. Split it, and import each part.")
    return rows


def _by_headings(rows: list[list[str]]) -> _Layout | None:
    """The last row of headings above the first address. A title may look like one, but comes earlier."""
    layout = None
    for number, row in enumerate(rows[:ROWS_SAMPLED], 1):
        if any(map(is_address, row)):
            break
        headings = ["" if "@" in cell else re.sub("[^a-z]", "", cell.lower()) for cell in row]
        emails = _columns(headings, EMAIL_HEADING.pattern)
        # "No email" in a row of data is not a heading, so headings give way only to a fuller row.
        if emails and (layout is None or sum(map(bool, rows[layout.rows_above - 1])) == 1 < len(row)):
            names = [[c for part in way for c in _columns(headings, part)[:1]] for way in NAME_HEADINGS]
            layout = _Layout(number, emails, names)
    return layout


def _columns(headings: list[str], pattern: str) -> list[int]:
    return [column for column, heading in enumerate(headings) if re.fullmatch(pattern, heading)]


def _by_contents(rows: list[list[str]]) -> _Layout:
    """With no headings to go by, only the column with the most addresses is trusted."""
    found = Counter(column for row in rows for column, cell in enumerate(row) if "@" in cell)
    if not found:
        raise RefusedError("That file has no email addresses. It needs a column of them, headed Email.")
    [(column, _)] = found.most_common(1)
    return _Layout(0, [column], [list(range(min(column, 2))) or [1]])


def _lines(number: int, row: list[str], layout: _Layout) -> Iterator[Line]:
    def cells(columns: list[int]) -> list[str]:
        return [row[column] for column in columns if column < len(row) and row[column]]

    name = next(filter(None, (" ".join(cells(columns)) for columns in layout.names)), "")
    entries = [entry for cell in cells(layout.emails) for entry in _entries(cell)]
    if not entries:
        yield Line(number, _tidy(name), "", "It has no email address.")
    for beside, typed in entries:
        try:
            yield Line(number, _tidy(name or beside), plain_address(typed))
        except ValueError as fault:
            yield Line(number, _tidy(name or beside), typed[:LONGEST_NAME], str(fault))


def _entries(cell: str) -> Iterator[tuple[str, str]]:
    """Each address in a cell, with any name written beside it. Gmail joins several with three colons."""
    for entry in re.split(r":::|;|,(?![^@<]*<)" if cell.count("@") > 1 else ":::|;", cell):
        if named := NAMED_ADDRESS.fullmatch(entry.strip()):
            yield named[1].strip(' ",'), named[2]
        elif entry.strip():
            yield "", entry.strip().removeprefix("mailto:")


def _tidy(name: str) -> str:
    return "".join(filter(str.isprintable, name))[:LONGEST_NAME]
