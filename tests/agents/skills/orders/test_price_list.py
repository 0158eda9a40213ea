from decimal import Decimal

import pytest

from agents.documents.document import UnreadableError
from agents.skills.orders.price_list import PRICES, price_list
from tests.agents.documents.office_files import workbook
from tests.agents.skills.orders.shop import brief, read, told


def prices(data):
    return brief(data).references["prices"]


@pytest.mark.parametrize(
    "data",
    [
        "Item No,Description,Cost price,Selling price\n1,Café table,9,1200\n2,Stool,9,35.50",
        "Item,Price\nCafé table,1200\nStool,35.50",
        "2026\r\nProduct;Cost;Price each\r\nCafé table;9;1.200,00 €\r\nStool;9;35,5\r\n".encode("cp1252"),
        'Item,Description,Cost\nT-1,Café table,"£1,200"\nS-1,Stool,£35.50/each',
        workbook(Tables=[["Name", "Rate"], ["Café table", 1200]], Seats=[["Item", "Price"], ["Stool", 35.5]]),
    ],
)
def test_a_price_list_is_the_same_however_it_was_saved(data):
    found = [(entry.name, entry.price) for entry in price_list(prices(data)).entries]
    assert found == [("Café table", 1200), ("Stool", Decimal("35.5"))]


def test_the_owner_is_told_what_was_found():
    assert PRICES.describe(prices("Item,Shop price\nStool,35\nThrone,POA")) == (
        "It lists 2 items, priced from “Shop price”. You will be asked to price 1 item, such as “Throne”."
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Item,Price\nStool,1.200", "Row 2 has “1.200”"),
        ("Item,Price\nStool,ask", "No prices"),
        ("A,B\n1,2", "No table"),
    ],
)
def test_a_list_that_will_not_do_is_refused_with_the_cause(data, message):
    with pytest.raises(UnreadableError, match=message):
        PRICES.describe(prices(data))


def test_sizes_in_their_own_column_are_part_of_the_name():
    assert (
        told(read("Send 2 large aprons", "Item,Size,Price\nApron,Small,8\nApron,Large,9")) == "2 Apron, Large"
    )


@pytest.mark.parametrize("rows", ["Stool,35\nStool,40", "Stool,0.035"])
def test_a_price_that_cannot_be_trusted_is_flagged(rows):
    assert "price" in read("Send 2 stools", f"Item,Price\n{rows}").lines[0].unsure


def test_one_item_is_found_among_ten_thousand():
    rows = "".join(f"X{n},Hex bolt M{n // 100} {n % 100 + 1}mm,{n}.50\n" for n in range(10_000))
    reading = read("Please send 3 M12 35mm hex bolts and 4 x X9000", f"Code,Item,Price\n{rows}")
    assert [line.values["total"] for line in reading.lines] == ["3703.50", "36002.00"]
