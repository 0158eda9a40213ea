import re
from io import BytesIO

import pypdfium2
import pytest

from agents.documents.dividing import divided
from agents.documents.opening import open_file
from agents.llm.scripted import Scripted
from agents.practice import practice_read
from agents.skills.invoices import SKILL
from tests.agents.documents.files import at, pdf
from tests.agents.skills.invoices.pages import COMPANY, HEAD, INVOICE, TOTALS, read

SECOND = INVOICE.replace("3087", "3112").replace("640", "320").replace("128", "64").replace("768", "384")
TERMS = "Terms and conditions\nGoods are at your risk from delivery."
STATEMENT = "Marlow Timber Ltd\nSTATEMENT OF ACCOUNT\nBalance due    £1,152.00"
RECEIPT = "Fairway Stores\nTel 01772 555 020\nRECEIPT\n14/08/2026\nMilk    {0}\nTOTAL    £{0}\nCARD    {0}"


def batch(*pages):
    whole, file = pypdfium2.PdfDocument.new(), BytesIO()
    for page in pages:
        cells = (
            at(20 + 7 * cell.start(), 760 - 16 * row, cell[0])
            for row, line in enumerate(page.split("\n"))
            for cell in re.finditer(r"\S+(?: \S+)*", line)
        )
        whole.import_pages(pypdfium2.PdfDocument(pdf("".join(cells))))
    whole.save(file)
    return file.getvalue()


def pieces(*pages):
    return list(divided(open_file("July.pdf", batch(*pages)), SKILL.first_pages))


def test_each_invoice_gets_a_pdf_of_its_own_pages():
    first, second = pieces(INVOICE, TERMS, SECOND)
    assert (first.document.name, second.document.name) == ("July (pages 1 to 2).pdf", "July (page 3).pdf")
    for part in (first, second):
        assert open_file("again", part.data)[0].document.cells == part.document.cells


@pytest.mark.parametrize(
    ("pages", "totals"),
    [
        ((INVOICE, SECOND), ["768.00", "384.00"]),
        ((STATEMENT, INVOICE, SECOND), [None, "768.00", "384.00"]),
        ((RECEIPT.format("1.20"), RECEIPT.format("2.40")), ["1.20", "2.40"]),
        ((HEAD, HEAD + TOTALS), ["768.00"]),
        ((HEAD, TOTALS, TERMS), ["768.00"]),
        ((INVOICE, INVOICE), ["768.00"]),
    ],
)
def test_a_practice_read_gives_a_line_for_each(tmp_path, pages, totals):
    path = tmp_path / "July.pdf"
    path.write_bytes(batch(*pages))
    assert [line["gross"] for line in practice_read([path], COMPANY, False, Scripted())] == totals


def test_invoices_that_were_not_divided_go_to_a_person():
    for source in (open_file("July.pdf", batch(INVOICE, SECOND))[0].document, INVOICE + SECOND):
        reading = read(source)
        assert "several invoices" in reading.left_out
        assert reading.unsure
