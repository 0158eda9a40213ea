import pytest

from benchmarks.described import files
from tests.agents.skills.described.reading import guesses, lines, read

STOCK = "stock counts | Counted by:name | *Product:text | *Count:number"
COUNTED = """\
Checked by    Product          On hand
Nina Patel    Hinges, brass    240
Nina Patel    Screws 4x40      1800"""
BANK = "bank statements | *Description:text | *Money out:money | *Money in:money"
WEEK = "weekly hours | *Day:text | *Hours:number"


@pytest.mark.parametrize("form", ["text", "csv", "sheet", "word", "html", "pdf"])
def test_a_table_reads_the_same_in_any_file(form):
    reading = read(files.document(form, COUNTED), STOCK)
    assert lines(reading) == [("Hinges, brass", "240"), ("Screws 4x40", "1800")]
    assert reading.values == {"counted_by": "Nina Patel"}


@pytest.mark.parametrize(
    ("job", "page", "expected"),
    [
        pytest.param(
            "mileage claims | *Destination:text | *Miles:number",
            "| Went to | Distance |\n|---|---|\n| Preston | 22 |\n| Wigan | 19 |",
            [("Preston", "22"), ("Wigan", "19")],
            id="pipes",
        ),
        pytest.param(
            WEEK,
            "        Mon   Tue   Wed   Thu\nHours   8     7.5         6",
            [("Mon", "8"), ("Tue", "7.5"), ("Thu", "6")],
            id="days across",
        ),
        pytest.param(
            WEEK,
            "Job      Mon   Tue   Wed   Thu\nOakley   8     4\nBay            5     7",
            [("Mon", "8"), ("Tue", "9"), ("Wed", "7")],
            id="days across and jobs down",
        ),
        pytest.param(
            BANK,
            "Details   Paid out   Paid in\nFuel         62.10\nWhittle               340.00",
            [("Fuel", "62.10", None), ("Whittle", None, "340.00")],
            id="paid in and out",
        ),
        pytest.param(
            BANK,
            "Details   Amount   Balance\nFuel      -62.10    937.90\nWhittle   340.00   1277.90",
            [("Fuel", "62.10", None), ("Whittle", None, "340.00")],
            id="one signed column",
        ),
        pytest.param(
            "orders | *Quantity:number | *Amount:money",
            "#   Item    Qty   Price    Total\n1   Stool   4     £20.00   £80.00",
            [("4", "80.00")],
            id="neither the line's number nor the price of one",
        ),
        pytest.param(
            "price changes | *Old price:money | *New price:money",
            "Item   Current price   Revised price\nGlue   £21.00          £23.50",
            [("21.00", "23.50")],
            id="current beside revised",
        ),
        pytest.param(
            "test reports | *Appliance:text | *Result:choice:pass,fail",
            "Description   Room      P/F\nRouter        Shop      P\nKettle        Kitchen   F",
            [("Router", "pass"), ("Kettle", "fail")],
            id="a choice on each line",
        ),
        pytest.param(
            "minutes | *Action:text | *Owner:name",
            "Action: Order glue\nOwner: Craig Doyle\n\nAction: Fix door\nOwner: Nina Patel",
            [("Order glue", "Craig Doyle"), ("Fix door", "Nina Patel")],
            id="labelled blocks",
        ),
        pytest.param(
            "remittances | *Invoice number:text | *Amount:money",
            "We have paid INV-21 (£720.00) and INV-22 (£312.50).",
            [("INV-21", "720.00"), ("INV-22", "312.50")],
            id="a sentence",
        ),
    ],
)
def test_lines_are_read_by_code(job, page, expected):
    assert lines(read(page, job)) == expected


def test_of_a_row_of_totals_the_one_that_the_lines_add_up_to_is_taken():
    page = """\
Invoice   Gross    Net paid
G-311     500.00     475.00
G-318     300.00     285.00
Totals    800.00     760.00"""
    reading = read(page, "remittance advices | Total:money | *Invoice number:text | *Amount:money")
    assert reading.values == {"total": "760.00"}


def test_lines_that_cannot_be_found_are_flagged():
    reading = read("Stock count\nCounted by: Nina Patel\n\nAll as it should be.", STOCK, guesses)
    assert reading.unsure == ("product", "count")


def test_a_spreadsheet_row_with_its_first_cell_blank_is_still_a_line_of_its_own():
    typed = "Bin    Item     Reason\n       Frame    Warped\n       Door     Unwanted"
    reading = read(files.document("csv", typed), "returns | *Item:text | *Reason:text")
    assert lines(reading) == [("Frame", "Warped"), ("Door", "Unwanted")]
