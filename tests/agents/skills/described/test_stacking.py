"""Tables as a browser or a word processor prints them, with padded rows and cells that wrap."""

import pytest

from agents.documents.document import Cell, Document
from agents.fields import Field
from agents.skills.orders.purchase_orders import tabled_asks
from exams.cases.finding import Sheet
from tests.agents.skills.described.reading import lines, read
from tests.agents.skills.described.test_learning import example, labels

JOB = "return notes | *Item:text | *Qty picked:number | *Use by:date"
HEADINGS = ("Code", "Item", "Qty\npicked", "Use by", "Bay")
TABLE = [
    HEADINGS,
    ("KT-\n81790", "Flour, unbleached,\nmilled for the\ncraft trade", "19", "05 Sep\n2026", "A"),
    ("B7", "Cod fillet", "7", "1 May 2026", "C"),
    ("B9", "Butter,\nsalted", "36", "2 May 2026", "C"),
]
READ = [
    ("Flour, unbleached, milled for the craft trade", "19", "2026-09-05"),
    ("Cod fillet", "7", "2026-05-01"),
    ("Butter, salted", "36", "2026-05-02"),
]
TOP, MIDDLE, FOOT = 0, 0.5, 1


def printed(rows, align, padding=0.6):
    """Distances are in lines of type."""
    cells, top = [], 0
    for row in [("Return note",), (), *rows]:
        stacks = [text.split("\n") for text in row]
        depth = max(map(len, stacks), default=1)
        for column, stack in enumerate(stacks):
            for at, text in enumerate(filter(None, stack)):
                left, y = column * 0.2, (top + 1.2 * (at + align * (depth - len(stack)))) / 60
                edges = {"left": left, "right": left + len(text) * 0.008, "top": y, "bottom": y + 1 / 60}
                cells.append(Cell(text=text, page=0, **edges))
        top += 1.2 * depth + padding
    cells.sort(key=lambda cell: cell.top)
    return Document(name="note.pdf", media_type="application/pdf", cells=tuple(cells))


@pytest.mark.parametrize(("align", "padding"), [(TOP, 0.6), (MIDDLE, 0.6), (FOOT, 0.6), (TOP, 0.1)])
def test_a_row_is_read_whole_however_its_cells_are_set(align, padding):
    assert lines(read(printed(TABLE, align, padding), JOB)) == READ


@pytest.mark.parametrize("align", [TOP, MIDDLE, FOOT])
@pytest.mark.parametrize("is_across", [True, False])
def test_a_label_or_value_that_wraps_on_a_form(align, is_across):
    pairs = [("Levy", "£4.50"), ("Next\ncalibration", "5 September\n2027"), ("Lab\nID", "W-4471")]
    page = printed(pairs if is_across else list(zip(*pairs, strict=True)), align)
    reading = read(page, "return notes | Next calibration:date | Lab ID:text")
    assert (list(reading.values.values()), reading.unsure) == (["2027-09-05", "W-4471"], ())


def test_an_exam_finds_an_item_that_wraps():
    sheet, item = Sheet(printed(TABLE, MIDDLE)), Field(name="item", label="Item", type="text")
    assert (sheet.states(item, READ[0][0]), sheet.states(item, "Flour, milled for the trade")) == (
        True,
        False,
    )


def test_a_number_under_the_title():
    rows = [("Calder Ltd", "", "DELIVERY TICKET\nNo. CA551208"), ("Delivery date: 9 May 2026",)]
    job = "ready mix concrete tickets | Ticket number:text | Delivery date:date"
    reading = read(printed(rows, MIDDLE, padding=1.2), job)
    assert (reading.values["ticket_number"], reading.unsure) == ("CA551208", ())


def test_a_code_that_breaks_at_its_hyphen_is_one_word():
    assert lines(read(printed(TABLE, MIDDLE), "return notes | *Code:text | *Use by:date"))[0][0] == "KT-81790"


def test_a_subheading_or_remark_is_no_part_of_an_item():
    rows = [HEADINGS, ("", "Kitchen"), *TABLE[1:3], ("", "Thawed on arrival"), TABLE[3]]
    assert lines(read(printed(rows, MIDDLE), JOB)) == READ


def test_close_rows_are_never_run_together():
    rows = [HEADINGS, ("B7", "Cod fillet", "7", "1 May 2026", "C"), ("", "Hake", "8")]
    assert [line[:2] for line in lines(read(printed(rows, TOP, padding=0), JOB))] == [
        ("Cod fillet", "7"),
        ("Hake", "8"),
    ]


@pytest.mark.parametrize(("second", "learnt"), [("5", ["Wagoned"]), ("6", [])])
def test_neither_of_two_columns_that_say_the_same_is_learnt(second, learnt):
    page = (
        f"Tally sheet\n\nItem      Wagoned    Racked\nBolts     4          4\nHinges    6          {second}"
    )
    rows = [{"item": "Bolts", "gone": "4"}, {"item": "Hinges", "gone": "6"}]
    assert labels("tally sheets | *Item:text | *Gone:number", example(page, {}, rows)) == learnt


@pytest.mark.parametrize("align", [TOP, MIDDLE, FOOT])
def test_an_order_keeps_the_whole_of_each_description(align):
    rows = [("Line", "Description", "Order\nqty", "Price"), ("1", "Pine door, four\npanel", "2", "80.00")]
    [ask] = tabled_asks(printed(rows, align))
    assert (ask.phrase, ask.quantity.value) == ("Pine door, four panel", 2)


def test_a_pasted_table_with_fences_and_an_exponent():
    page = "```\nItem       Qty picked\nBolts      1.2E+01\nHinges     6\n```"
    assert lines(read(page, "return notes | *Item:text | *Qty picked:number")) == [
        ("Bolts", "12"),
        ("Hinges", "6"),
    ]


def test_a_form_in_small_letters_is_not_taken_for_one_that_wraps():
    reading = read("Return note\n\ncolour    red\ntown      leeds", "return notes | Colour:text | Town:text")
    assert reading.values == {"colour": "red", "town": "leeds"}
