"""CSV files and workbooks. A formula gives the result that was saved with it; nothing is run."""

import re
from collections import Counter
from datetime import datetime, time
from decimal import Decimal
from io import BytesIO

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from agents.documents import problems
from agents.documents.document import UnreadableError
from agents.documents.formats import media_types
from agents.documents.formats.contents import Contents, Enclosure
from agents.documents.formats.grids import Entry, Layout
from agents.documents.formats.text import decode
from office import csv_files

EXCEL_DIGITS = 15  # beyond these, a float holds only the noise of binary arithmetic

# Nothing in a file says which of Windows' encodings it has. Another one, read as Western, gives such words.
_MISREAD = re.compile(
    r"\ufffd|[À-ÿ]{3}|[a-z][³¹¿¾£¥][a-z]|\b[A-Z][³¹][a-z]|\bz³|[øèìù]\w{0,12}[áýšž]|[áýšž]\w{0,12}[øèìù]|\bKè\b"
)
ANOTHER_ALPHABET = (
    "It was saved in an old format that does not say which alphabet it uses, so some of its letters would "
    "be misread. Save it as “CSV UTF-8” or as a workbook, and try again."
)


def is_csv(file: Enclosure) -> bool:
    """A letter has commas too, so text that is not named as a CSV needs headings over even rows."""
    if file.name.lower().endswith((".csv", ".tsv")):
        return True
    text = decode(file.data[: media_types.HEAD_BYTES], file.charset)
    delimiter = csv_files.delimiter_of(text)
    rows = [row for row in csv_files.sample_rows(text, delimiter) if any(row)]
    even = Counter(len(row) for row in rows if sum(map(bool, row)) > 1)
    if not even or 2 * text.count(delimiter + " ") > text.count(delimiter):
        return False
    [(width, count)] = even.most_common(1)
    headings = next(row for row in rows if len(row) == width)
    return count * width >= 6 and count > max(1, 0.6 * len(rows)) and not any(map(_is_figure, headings))


def read_csv(file: Enclosure) -> Contents:
    layout, text = Layout(), decode(file.data, file.charset)
    is_unicode = b"\0" in file.data or "\ufffd" not in file.data.decode(errors="replace")
    if not (is_unicode or file.charset) and _MISREAD.search(text):
        raise UnreadableError(ANOTHER_ALPHABET)
    try:
        layout.table(csv_files.read_rows(text.rstrip("\x1a")))
    except csv_files.StrayQuoteError as error:
        raise UnreadableError(f"{error}. Open the file in a spreadsheet and save it again.") from None
    return layout.contents(media_types.CSV)


def read_workbook(file: Enclosure, media_type: str) -> Contents:
    layout = Layout()
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(file.data))
    except PasswordError:
        raise UnreadableError(problems.LOCKED) from None
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False, preserve_errors=True)
            layout.new_page()
            layout.table(([_entry(value) for value in row] for row in rows), sheet.name)
    return layout.contents(media_type)


def _is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"\W*\d[\d\W]*", cell))


def _entry(value: object) -> Entry:
    match value:
        case bool():
            return "Yes" if value else "No"
        case int() | float():
            number = Decimal(f"{Decimal(f'{round(value, 10) + 0:.{EXCEL_DIGITS}g}'):f}")
            return Decimal(f"{number:.2f}") if number.as_tuple().exponent == -1 else number
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return value.isoformat("minutes")
        case CellError():
            return value.value
        case _:
            return str(value)
