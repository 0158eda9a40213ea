"""Pictures of a document's pages, to show beside a request. A browser is never handed the file itself."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps, ImageStat

from agents.documents.document import Document
from agents.documents.formats import reading
from agents.documents.isolation import workers
from agents.documents.masking import Area, areas_to_cover

COVER = "#5b625d"
MARGIN = 0.008  # of the page
THUMBNAIL = (400, 400)
TILTS = range(-12, 13)  # degrees
AS_LIKELY = 0.9


def page_picture(data: bytes, media_type: str, page: int) -> bytes:
    """A PNG of the page, counting from 0. Raises UnreadableError if there can be none."""
    return workers.run(reading.page_as_png, data, media_type, page)


def with_tax_numbers_covered(png: bytes, document: Document, page: int) -> bytes:
    if not (areas := [area for area in areas_to_cover(document) if area.page == page]):
        return png
    picture = Image.open(BytesIO(png)).convert("RGB")
    written = [Area.of(cell) for cell in document.cells if cell.page == page]
    for turn, tilt in list(_ways_up(picture, written)):
        size = picture.size[::-1] if turn % 180 else picture.size
        picture.paste(COVER, mask=_stencil(size, areas, MARGIN).rotate(-tilt).rotate(-turn, expand=True))
    covered = BytesIO()
    picture.save(covered, "PNG", compress_level=3)
    return covered.getvalue()


def _ways_up(picture: Image.Image, written: list[Area]) -> Iterator[tuple[int, int]]:
    """Cells have places on the page as it was straightened, which is the way that puts most ink in them."""
    ink = ImageOps.invert(ImageOps.autocontrast(ImageOps.contain(picture, THUMBNAIL).convert("L")))
    best = {}
    for turn in (0, 90, 180, 270):
        turned = ink.rotate(turn, expand=True)
        cells = _stencil(turned.size, written, 0)
        best[turn] = max((ImageStat.Stat(turned.rotate(tilt), cells).mean[0], tilt) for tilt in TILTS)
    most, _ = max(best.values())
    return ((turn, tilt) for turn, (inked, tilt) in best.items() if inked >= AS_LIKELY * most)


def _stencil(size: tuple[int, ...], areas: Iterable[Area], margin: float) -> Image.Image:
    width, height = size
    stencil = Image.new("L", (width, height))
    for _, left, top, right, bottom in areas:
        start, end = (left - margin, top - margin), (right + margin, bottom + margin)
        ImageDraw.Draw(stencil).rectangle([(x * width, y * height) for x, y in (start, end)], fill=255)
    return stencil
