"""What a worker is asked to do: hand one file, or one page, to the reader for its format."""

from collections.abc import Callable
from io import BytesIO

from agents.documents import problems
from agents.documents.document import Cell, UnreadableError
from agents.documents.formats import archives, containers, html, images, mail, media_types, ocr, pdf, xml
from agents.documents.formats.contents import Contents, Enclosure

READERS: dict[str, Callable[[Enclosure], Contents]] = {
    media_types.PDF: pdf.read_pdf,
    media_types.EMAIL: mail.read_email,
    media_types.OUTLOOK: containers.read_compound,
    media_types.MAILBOX: archives.read_mailbox,
    media_types.ZIP: containers.read_zipped,
    media_types.HTML: html.read_html,
    media_types.XML: xml.read_xml,
    media_types.TEXT: containers.read_typed,
    **dict.fromkeys(media_types.IMAGES, images.read_image),
}
PAGED = {media_types.PDF: pdf, **dict.fromkeys(media_types.IMAGES, images)}
SCAN_SIZE = (2000, 2000)
PICTURE_SIZE = (1100, 5500)


def scan_page(data: bytes, media_type: str, page: int) -> list[Cell]:
    return ocr.recognise(PAGED[media_type].draw_page(data, page, SCAN_SIZE), page)


def page_as_png(data: bytes, media_type: str, page: int) -> bytes:
    if media_type not in PAGED or page not in range(PAGED[media_type].count_pages(data)):
        raise UnreadableError(problems.NO_SUCH_PAGE)
    png = BytesIO()
    PAGED[media_type].draw_page(data, page, PICTURE_SIZE).save(png, "PNG", compress_level=3)
    return png.getvalue()
