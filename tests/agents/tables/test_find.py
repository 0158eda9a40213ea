import pytest

from agents.documents.document import UnreadableError
from agents.skills.skill import Reference
from agents.tables import Column, find_tables, rows_in, tables_in
from tests.agents.documents.files import at, only, pdf
from tests.agents.documents.office_files import paragraph, word_file, word_table, workbook

COLUMNS = (
    Column("item", ("item", "product", "description"), unless=("code",)),
    Column("price", ("price", "unit price", "rate"), unless=("cost",)),
    Column("code", ("code", "sku"), required=False),
)
BREAD = [("Rye", "3.50"), ("Bap", "0.80")]


def entries(data, columns=COLUMNS):
    reference = Reference(name="a.csv", data=data.encode() if isinstance(data, str) else data)
    return [(row.text("item"), row.text("price")) for row in rows_in(reference, columns)]


@pytest.mark.parametrize(
    "data",
    [
        "Item,Price\nRye,3.50\nBap,0.80",
        "Product code,Cost price,UnitPrice (£),Notes,PRODUCT_NAME\nR,1,3.50,,Rye\nB,1,0.80,new,Bap",
        "Product price list\nFrom,March\n\n,Items,Rates\n\n,Rye,3.50\n,,\n,Bap,0.80\n,Total,4.30",
        "Item,Price\nLoaves\nRye,3.50\nTotal loaves,3.50\nItem,Price\nBap,0.80\nSub-total:,0.80\nThank you",
        "Item,Price\nRye,3.50\n\nPrice,Code,Product\n0.80,B,Bap",
        workbook(Notes=[["Ask Jo"]], A=[["Item", "Price"], ["Rye", 3.5]], B=[["Rate", "Item"], [0.8, "Bap"]]),
        word_file(paragraph("Prices") + word_table(["Item", "Price"], *BREAD) + word_table(["Signed", "Jo"])),
        "<table><tr><th>Item<th>Code<th>Price<tr><td>Rye<td><td>3.50<tr><td>Bap<td>B<td>0.80</table>",
    ],
    ids=["plain", "synonyms", "titles", "totals", "two tables", "sheets", "word", "html"],
)
def test_the_same_entries_are_found_however_they_are_laid_out(data):
    assert entries(data) == BREAD


def test_on_a_page_a_cell_belongs_to_the_heading_above_it():
    drawing = at(50, 700, "Code") + at(150, 700, "Item") + at(400, 700, "Price")
    [table] = find_tables(only(pdf(drawing + at(150, 680, "Rye") + at(410, 680, "3.50"))), COLUMNS)
    assert [[row.text(name) for name in ("code", "item", "price")] for row in table.rows] == [["", *BREAD[0]]]


def test_headings_begin_again_even_if_one_of_them_differs():
    assert entries("Loaves,Our item,Our price\n,Rye,3.50\nRolls,Our item,Our price\n,Bap,0.80") == BREAD


def test_a_name_that_begins_with_total_is_not_a_total():
    assert entries("Item,Price\nTotal Care shampoo,4\nTotal,4") == [("Total Care shampoo", "4")]


def test_a_title_is_not_taken_for_the_only_heading():
    assert entries("Product list\nProduct\nRye\nProduct samples", COLUMNS[:1]) == [
        ("Rye", ""),
        ("Product samples", ""),
    ]


def test_rows_know_their_place_and_their_subheading():
    data = workbook(A=[["Item", "Price"], [], ["Loaves"], ["Rye", 1]], B=[["Notes"]])
    [row] = rows_in(Reference(name="a", data=data), COLUMNS)
    assert (row.place, row.section) == ("Row 4 of “A”", "Loaves")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Item,Colour\nRye,brown", "headings like “Item” and “Price”"),
        ("Item,Price\n", "No table was found"),
        ("Item,Trade price,Shop price\nRye,1,2", "both “Trade price” and “Shop price”"),
        ("", "This file is empty."),
    ],
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(data, message):
    with pytest.raises(UnreadableError, match=message):
        entries(data)


def test_a_file_is_parsed_once_for_as_long_as_it_is_unchanged():
    first, again, changed = (
        tables_in(Reference(name="a.csv", data=f"Item,Price\nRye,{price}".encode()), COLUMNS)
        for price in "112"
    )
    assert first is again
    assert changed[0].rows[0].text("price") == "2"
