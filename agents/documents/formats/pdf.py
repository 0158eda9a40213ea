"""A PDF's text layer, its embedded invoice, and pictures of its pages."""

import math
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from ctypes import c_double
from io import BytesIO

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from agents.documents import limits, problems
from agents.documents.document import Cell, UnreadableError
from agents.documents.formats import glyphs
from agents.documents.formats.contents import Contents, Enclosure
from agents.documents.formats.glyphs import Glyph
from agents.documents.formats.text import visible
from agents.documents.formats.xml import read_xml

ASCENT, DESCENT = 0.8, 0.2
UNKNOWN_LETTER = "\N{REPLACEMENT CHARACTER}"
# A scanner may stamp a few real words on its picture, so a page with fewer than this may be a scan.
FEW_LETTERS = 100
LOGO_PIXELS = 300_000
MANY_SHAPES = 50
# The time at which a new file was made, at its start, and a random id, at its end.
_STAMPS = (
    re.compile(rb"/CreationDate\(D:[^)]*\)"),
    re.compile(rb"/ID\[<\w+><\w+>\](?=>>\s+startxref\s+\d+\s+%%EOF\s*\Z)"),
)


def read_pdf(file: Enclosure) -> Contents:
    cells: list[Cell] = []
    scans = []
    with _load(file.data) as pdf:
        for number in range(len(pdf)):
            page = _flattened(pdf, number)
            found = list(_cells(page, number))
            if _needs_scanning(page, "".join(cell.text for cell in found)):
                scans.append(number)
            else:
                cells += found
            page.close()
            if len(cells) > limits.MAX_CELLS:
                raise UnreadableError(problems.TOO_MUCH_TEXT)
        return Contents(cells=tuple(cells), e_invoice=_embedded_invoice(pdf), pages_to_scan=tuple(scans))


def count_pages(data: bytes) -> int:
    with _load(data) as pdf:
        return len(pdf)


def cut(data: bytes, pages: range) -> bytes:
    """A PDF of only these pages."""
    file = BytesIO()
    with _load(data) as pdf, pdfium.PdfDocument.new() as piece:
        piece.import_pages(pdf, list(pages))
        piece.save(file)
    # Readings and rulings go by a file's digest, so PDFium's stamps are blanked, keeping every offset.
    data = file.getvalue()
    for stamp in _STAMPS:
        data = stamp.sub(lambda found: b" " * len(found[0]), data, count=1)
    return data


def draw_page(data: bytes, page: int, within: tuple[int, int]) -> Image.Image:
    with _load(data) as pdf:
        sheet = _flattened(pdf, page)
        scale = min(within[0] / sheet.get_width(), within[1] / sheet.get_height())
        picture: Image.Image = sheet.render(scale).to_pil()
        return picture.convert("RGB")


def _load(data: bytes) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(data[max(0, data.find(b"%PDF-")) :])
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableError(problems.LOCKED if locked else problems.DAMAGED) from error
    if len(pdf) > limits.MAX_PAGES:
        pdf.close()
        raise UnreadableError(problems.TOO_MANY_PAGES)
    pdf.init_forms()  # or a field that was filled in, but saved with no appearance, is not drawn
    return pdf


def _flattened(pdf: pdfium.PdfDocument, number: int) -> pdfium.PdfPage:
    """What was typed into a form's fields joins the page's text only once it is flattened."""
    page = pdf[number]
    if raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) != raw.FLATTEN_SUCCESS:
        return page
    page.close()
    return pdf[number]


def _needs_scanning(page: pdfium.PdfPage, text: str) -> bool:
    if text.count(UNKNOWN_LETTER) > len(text) / 5:  # a font that does not say which letters it draws
        return True
    if len(text) >= FEW_LETTERS:
        return False
    pixels = sum(math.prod(image.get_px_size()) for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    shapes = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))  # letters turned into outlines
    return pixels > LOGO_PIXELS or shapes > MANY_SHAPES if text else bool(pixels or shapes)


def _embedded_invoice(pdf: pdfium.PdfDocument) -> str:
    """Factur-X, ZUGFeRD and XRechnung. The page can still be read if the XML cannot."""
    for attachment in map(pdf.get_attachment, range(pdf.count_attachments())):
        with suppress(UnreadableError, SyntaxError, pdfium.PdfiumError):
            if attachment.get_name().lower().endswith(".xml") and (
                invoice := read_xml(Enclosure("", bytes(attachment.get_data()))).e_invoice
            ):
                return invoice
    return ""


def _turn(x: float, y: float, degrees: int) -> tuple[float, float]:
    """A point of the page as (along, down), for a reader of text that runs at this angle."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, x * sin - y * cos


def _cells(page: pdfium.PdfPage, number: int) -> Iterator[Cell]:
    by_angle = _glyphs_by_angle(page.get_textpage())
    if not by_angle:
        return
    # The page is read the way that most of its text runs, whichever way up it claims to be.
    upright = max(by_angle, key=lambda angle: len(by_angle[angle]))
    x0, y0, x1, y1 = page.get_bbox()
    xs, ys = zip(*(_turn(x, y, upright) for x in (x0, x1) for y in (y0, y1)), strict=True)

    def fraction(value: float, edges: tuple[float, ...]) -> float:
        return (value - min(edges)) / (max(edges) - min(edges))

    for angle, letters in by_angle.items():
        for run in glyphs.join(letters):
            # A stamp or a note up the margin is laid flat where it starts.
            left, baseline = _turn(*_turn(run.left, run.baseline, angle), upright)
            yield Cell.clipped(
                visible(run.text),
                number,
                fraction(left, xs),
                fraction(baseline - ASCENT * run.size, ys),
                fraction(left + run.right - run.left, xs),
                fraction(baseline + DESCENT * run.size, ys),
            )


def _letter(handle: object, index: int) -> str:
    letter = chr(min(raw.FPDFText_GetUnicode(handle, index), sys.maxunicode))
    if letter.isprintable() or letter.isspace():
        return letter
    # PDFium marks a hyphen at the end of a line, and some fonts call every hyphen a soft one.
    if letter == "\N{SOFT HYPHEN}" or raw.FPDFText_IsHyphen(handle, index):
        return "-"
    return UNKNOWN_LETTER if unicodedata.category(letter) in ("Cc", "Cn", "Co") else ""


def _glyphs_by_angle(text: pdfium.PdfTextPage) -> dict[int, list[Glyph]]:
    found: dict[int, list[Glyph]] = defaultdict(list)
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), c_double(), c_double()
    handle, after_space, previous = text.raw, False, None
    for index in range(text.count_chars()):
        letter = _letter(handle, index)
        if letter.isspace():
            after_space = after_space or not raw.FPDFText_IsGenerated(handle, index)
            continue
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        if not size or not letter:
            continue
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360
        left, baseline = _turn(x.value, y.value, angle)
        right = max(_turn(a, b, angle)[0] for a in (box.left, box.right) for b in (box.top, box.bottom))
        if previous == (angle, left, baseline):  # a ligature: several letters in one shape
            last = found[angle][-1]
            found[angle][-1] = last._replace(text=last.text + letter, right=max(right, last.right))
        else:
            found[angle].append(Glyph(letter, left, right, baseline, size, after_space))
        after_space, previous = False, (angle, left, baseline)
    return found
