from datetime import date
from pathlib import Path

import pytest

from agents.documents import limits, problems
from agents.documents.document import Document
from tests.agents.documents.compound_file import compound_file
from tests.agents.documents.files import email, only, outcomes, rows, zipped
from tests.agents.documents.office_files import workbook


def spots(document):
    return {(cell.spot.row, cell.spot.column): cell.text for cell in document.cells}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("start", ["", "sep={}\r\n"])
@pytest.mark.parametrize("mark", ",;\t|")
def test_a_csv_keeps_its_rows_and_columns_however_it_was_saved(encoding, start, mark):
    text = start.format(mark) + 'Item~Size~Price\r\n\r\n"Café, ""dark"""~~"£3,50"\r\n'.replace("~", mark)
    document = only(text.encode(encoding), "prices.csv")
    assert document.media_type == "text/csv"
    assert spots(document) == {
        (1, 0): "Item",
        (1, 1): "Size",
        (1, 2): "Price",
        (3, 0): 'Café, "dark"',
        (3, 2): "£3,50",
    }


def test_decimal_commas_and_a_title_with_a_comma_do_not_hide_the_semicolons():
    document = only(b"Prices, March\nItem;Price\nRye, small;3,50\nBap;0,80\n", "a.csv")
    assert rows(document)[2:] == [["Rye, small", "3,50"], ["Bap", "0,80"]]


@pytest.mark.parametrize(
    ("text", "media_type"),
    [
        ("Item\tPrice\nRye\t3.50\nBap\t0.80", "text/csv"),
        ("Item,Price\nRye,3.50\nBap,0.80", "text/csv"),
        ("Hello, Sam\nTwo loaves, please\nThanks, Jo", "text/plain"),
        ("Net 1,000.00\nVAT 2,000.00\nTotal 3,000.00", "text/plain"),
    ],
)
def test_text_with_no_telling_name_is_a_table_only_if_it_looks_like_one(text, media_type):
    assert only(text.encode(), "export.txt").media_type == media_type


def test_a_workbook_shows_each_visible_sheet_in_columns():
    bread = [["Item", "From", "Price"], ["Rye", None, 0.1 + 0.2], ["Cottage loaf", date(2026, 3, 1), 4]]
    document = only(workbook(Bread=bread, Secret=[["Margin"]], Cakes=[[None, "#N/A"]], hidden=["Secret"]))
    assert document.text.splitlines() == [
        "[Bread]",
        "Item           From         Price",
        "Rye                         0.30",
        "Cottage loaf   2026-03-01   4",
        "",
        "[Cakes]",
        "#N/A",
    ]
    assert Document.model_validate_json(document.model_dump_json()) == document


def test_a_wide_sheet_stays_in_its_columns():
    first, second = only(workbook(A=[["heading"] * 30 + ["last"], ["x"] * 30 + ["end"]])).text.splitlines()
    assert first.index("last") == second.index("end")


def test_an_open_document_spreadsheet_is_read():
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table"))
    content = f"""<office:document-content {" ".join(spaces)}><office:body><office:spreadsheet>
        <table:table table:name="A"><table:table-row><table:table-cell/><table:table-cell
        office:value-type="float" office:value="2.5"/></table:table-row></table:table>
        </office:spreadsheet></office:body></office:document-content>"""
    members = {
        "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": b"<manifest/>",
        "content.xml": content.encode(),
    }
    assert spots(only(zipped(members))) == {(1, 1): "2.50"}


def test_an_attached_workbook_is_one_document_and_not_a_zip_of_parts():
    assert len(outcomes(email(order=workbook(A=[["Item", "Qty"]])).as_bytes())) == 2


def test_other_documents_are_stored_without_a_word_about_tables():
    stored = only(b"Total  5.00").model_dump_json()
    assert not any(word in stored for word in ("spot", "tables", "width"))


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda: b'Item,Price\nRye,1\n"Bap,2\nBun,3', "Row 3 has a quotation mark out of place."),
        (lambda: b"a,b\n" * (limits.MAX_TABLE_CELLS // 2 + 1), problems.TOO_MANY_CELLS),
        (lambda: compound_file({"EncryptedPackage": b"x"}), problems.LOCKED),
        (lambda: zipped({"[Content_Types].xml": b"", "xl/workbook.xml": b"<"}), problems.DAMAGED),
        (lambda: workbook(A=[]), problems.EMPTY),
    ],
    ids=["quote", "large", "locked", "damaged", "empty"],
)
def test_an_unreadable_spreadsheet_is_listed_with_the_cause(make, problem):
    assert only(make(), "a.csv").problem.startswith(problem)


def test_an_old_excel_workbook_is_read():
    document = only(Path(__file__).with_name("prices.xls").read_bytes(), "prices.xls")

    assert rows(document) == [["Item", "Price", "From"], ["Café table", "1200.50", "2026-03-04"]]


@pytest.mark.parametrize(
    ("item", "encoding"),
    [("Bułka", "cp1250"), ("Ořechový koláč", "cp1250"), ("Чай", "cp1251"), ("Ψωμί", "cp1253")],
)
def test_another_alphabet_is_read_as_unicode_and_otherwise_refused_with_the_cure(item, encoding):
    text = f"Item;Price\r\n{item};4,50\r\n"

    assert rows(only(text.encode(), "prices.csv"))[1] == [item, "4,50"]
    assert "CSV UTF-8" in only(text.encode(encoding), "prices.csv").problem


@pytest.mark.parametrize("item", ["Crème brûlée", "Rødgrød", "Sand 1m³ £4", "Promoção", "Tiramisù", "Jamón"])
def test_western_windows_text_is_not_taken_for_another_alphabet(item):
    assert rows(only(f"Item;Price\r\n{item};4\r\n".encode("cp1252"), "prices.csv"))[1] == [item, "4"]
