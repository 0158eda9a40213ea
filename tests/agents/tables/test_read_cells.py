from datetime import date
from decimal import Decimal

import pytest

from agents.documents.document import UnreadableError
from agents.skills.skill import Reference
from agents.tables import AmbiguousError, Column, rows_in
from tests.agents.documents.office_files import workbook

COLUMNS = (Column("name", ("name",)), Column("value", ("value",)))


def rows(*values, other=""):
    text = "Name;Value;Other\n" + "".join(f"x;{value};{other or 'y'}\n" for value in values)
    return rows_in(Reference(name="a.csv", data=text.encode()), COLUMNS)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((typed, "1234.5") for typed in ("1,234.50", "1.234,50", "1 234,5 €", "CHF 1'234.50", "1.2345E+03")),
        *((typed, "-12") for typed in ("(12)", "(£12.00)", "-£12", "£-12", "12-", "−12,00", "12.00 CR")),
        ("£ -", "0"),
        ("85p", "0.85"),
        (".5", "0.5"),
        ("1,200", "1200"),
        ("0.125", "0.125"),
        ("33.333333333", "33.333333333"),
    ],
)
def test_a_number_as_people_write_it(typed, value):
    assert rows(typed)[0].number("value") == Decimal(value)


def test_the_column_and_then_the_table_settle_what_a_mark_means():
    assert rows("1.200", "3,50")[0].number("value") == 1200
    assert rows("1,200", "3,50")[0].number("value") == Decimal("1.2")
    assert rows("1.200", other="3,50")[0].number("value") == 1200
    assert rows("1.200", "3.50", other="3,50")[0].number("value") == Decimal("1.2")


def test_a_workbooks_own_number_is_never_in_doubt():
    data = workbook(A=[["Name", "Value"], ["x", 1.234], ["y", "3,50"]])
    assert rows_in(Reference(name="a", data=data), COLUMNS)[0].number("value") == Decimal("1.234")


@pytest.mark.parametrize("values", [("5", "1.200"), ("3,50", "1,200", "3.50")])
def test_a_number_that_could_be_two_names_its_row(values):
    with pytest.raises(AmbiguousError, match=r"Row 3 has “1.200” under “Value”, which could be 1200 or"):
        rows(*values)[1].number("value")


@pytest.mark.parametrize("typed", ["POA", "12%", "#REF!", "1,2,3", "9" * 30, "NaN", "1e999"])
def test_what_is_not_a_number_is_never_read_as_one(typed):
    with pytest.raises(UnreadableError, match=r"Row 2 has .* not a number"):
        rows(typed)[0].number("value")


def test_an_empty_cell_is_not_nought():
    assert (rows("")[0].number("value"), rows("")[0].date("value")) == (None, None)


@pytest.mark.parametrize(
    "values",
    [
        *(
            [typed]
            for typed in ("2026-03-04", "4-Mar-26", "March 4, 2026", "04.03.2026", "46085", "20260304")
        ),
        ["2026-03-04T09:30:00Z"],
        ["04/03/2026", "25/03/2026"],
        ["3/4/26", "3/25/26"],
    ],
)
def test_a_date_as_people_write_it(values):
    assert rows(*values)[0].date("value") == date(2026, 3, 4)


def test_a_date_that_could_be_two_names_its_row():
    with pytest.raises(AmbiguousError, match=r"Row 2 has .* could be 4 March or 3 April"):
        rows("04/03/2026")[0].date("value")
