"""A page that is typed as text, as the document that a real file of it gives."""

import csv
import io
import re
from html import escape
from zipfile import ZipFile

from xlsxwriter import Workbook

from agents.documents.document import Document
from agents.documents.formats.text import RUN_OF_WORDS
from agents.documents.opening import open_file
from benchmarks.reading.cases import Case

PAGE_BREAK = "\n<page>\n"
_WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{}</w:document>'


def document(form: str, typed: str) -> Document:
    writers = {"csv": ("csv", _csv), "sheet": ("xlsx", _workbook), "word": ("docx", _word)}
    if form in writers:
        suffix, write = writers[form]
        return open_file(f"case.{suffix}", write(typed))[0].document
    pages = [Case("", form, "", {}, page).document() for page in typed.split(PAGE_BREAK)]
    cells = (cell.model_copy(update={"page": at}) for at, page in enumerate(pages) for cell in page.cells)
    return pages[0].model_copy(update={"cells": tuple(cells)})


def _grid(block: str) -> list[list[str]]:
    """Cells that begin in the same place are in the same column."""
    rows = [{run.start(): run[0] for run in RUN_OF_WORDS.finditer(line)} for line in block.split("\n")]
    starts = sorted({start for row in rows for start in row})
    return [[row.get(start, "") for start in starts] for row in rows]


def _rows(typed: str) -> list[list[str]]:
    return [row for block in typed.split("\n\n") for row in (*_grid(block), [])]


def _csv(typed: str) -> bytes:
    csv.writer(file := io.StringIO()).writerows(_rows(typed))
    return file.getvalue().encode()


def _workbook(typed: str) -> bytes:
    with Workbook(file := io.BytesIO(), {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(_rows(typed)):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def _word(typed: str) -> bytes:
    def tagged(tag: str, *inner: str) -> str:
        return f"<w:{tag}>{''.join(inner)}</w:{tag}>"

    def paragraph(text: str) -> str:
        return tagged("p", tagged("r", tagged("t", escape(text))))

    def block(text: str) -> str:
        if not re.search(r"\S  ", text):
            return "".join(map(paragraph, text.split("\n")))
        rows = (tagged("tr", *(tagged("tc", paragraph(cell)) for cell in row)) for row in _grid(text))
        return tagged("tbl", *rows)

    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", _WORD.format(tagged("body", *map(block, typed.split("\n\n")))))
    return file.getvalue()
