from io import BytesIO

import pytest
from PIL import ExifTags, Image

from agents.documents.document import UnreadableError
from agents.documents.pictures import page_picture
from tests.agents.documents.files import pdf, saved

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def picture(data, media_type, page=0):
    return Image.open(BytesIO(page_picture(data, media_type, page)), formats=["PNG"])


def test_a_pdfs_page_is_drawn():
    data = pdf("0 400 600 400 re f", pages=3)
    drawn = picture(data, "application/pdf", 2)
    assert drawn.width == 1100
    assert (drawn.getpixel((9, 9)), drawn.getpixel((9, 1400))) == (BLACK, WHITE)


def test_each_page_of_a_tiff_is_drawn():
    data = saved(
        Image.new("1", (50, 50), 1), "TIFF", save_all=True, append_images=[Image.new("1", (50, 50), 0)]
    )
    assert [picture(data, "image/tiff", page).getpixel((0, 0)) for page in (0, 1)] == [WHITE, BLACK]


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Phone"
    drawn = picture(saved(Image.new("RGB", (200, 100)), "JPEG", exif=exif), "image/jpeg")
    assert (drawn.size, dict(drawn.getexif())) == ((1100, 2200), {})


def test_sixteen_bit_grey_keeps_its_shade():
    assert picture(saved(Image.new("I;16", (9, 9), 40 * 256)), "image/png").getpixel((0, 0)) == (40, 40, 40)


def test_transparency_is_shown_as_paper():
    assert picture(saved(Image.new("RGBA", (9, 9))), "image/png").getpixel((0, 0)) == WHITE


@pytest.mark.parametrize(
    ("data", "media_type"), [(pdf(password="x"), "application/pdf"), (b"Hi", "text/plain")]
)
def test_what_cannot_be_drawn_has_no_pages(data, media_type):
    with pytest.raises(UnreadableError):
        page_picture(data, media_type, 0)


@pytest.mark.parametrize("page", [-1, 1])
def test_a_page_that_is_not_there_is_refused(page):
    with pytest.raises(UnreadableError, match="no picture of that page"):
        page_picture(pdf(), "application/pdf", page)
