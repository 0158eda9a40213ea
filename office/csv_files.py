"""The rows of a CSV file, whichever mark the spreadsheet that saved it put between the cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

DELIMITERS = ",;\t|"
ROWS_SAMPLED = 200

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)  # Excel's own first line
# A comma within a number or a sentence belongs there. Any other delimiter suggests a cell left uncut.
_UNCUT = re.compile(r'[;\t|]|^[^"]*"[^"]*$|(?<![0-9]),(?! )|,(?![0-9 ])|[0-9],[0-9]+\.[0-9]+,')


class StrayQuoteError(ValueError):
    def __init__(self, row: int) -> None:
        super().__init__(f"Row {row:,} has a quotation mark out of place")


def read_rows(text: str) -> Iterator[list[str]]:
    """Every row that a spreadsheet would show, empty ones too, with the spaces in each cell tidied."""
    delimiter = delimiter_of(text)
    declared = _DECLARED.match(text)
    count = 0
    try:
        for row in _split(text[declared.end() :] if declared else text, delimiter, strict=True):
            count += 1
            yield [" ".join(cell.split()) for cell in row]
    except csv.Error:
        raise StrayQuoteError(count + 1) from None


def delimiter_of(text: str) -> str:
    if declared := _DECLARED.match(text):
        return declared[1]
    return max(DELIMITERS, key=lambda delimiter: _fit(sample_rows(text, delimiter)))


def sample_rows(text: str, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(_split(text, delimiter, strict=False), ROWS_SAMPLED))
    return rows


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _fit(rows: list[list[str]]) -> tuple[bool, int]:
    cells = [cell for row in rows if len(row) > 1 for cell in row]
    return bool(cells), sum(-1 if _UNCUT.search(cell.strip()) else 1 for cell in cells)
