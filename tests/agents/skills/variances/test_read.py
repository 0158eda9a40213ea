from datetime import date

import pytest

from agents.documents.document import UnreadableError
from agents.skills.variances.reader import BUDGET, NO_BUDGET, NO_FIGURES
from tests.agents.documents.office_files import workbook
from tests.agents.skills.variances.books import brief, read, told

BOTH = ["Sales 1000/1200 favourable", "Rent 400/450 adverse"]
MONTHLY = "Category,Jan 26,Feb 26,Mar 26,Total\nSales,400,600,900,1900\nRent,200,200,200,600"


@pytest.mark.parametrize(
    "data",
    [
        "Category,Budget,Actual\nSales,1000,1200\nRent,400,450",
        "Budget v actual\n\n;Actual €;Plan €;Variance;Last year actual\n"
        "Sales;1.200,00;1.000;200;9\nRent;450;400;50;9",
        'Line,Budget,Actual\nSales,"1,000","1,200"\nRent,(400),(450)\nNet profit,600,750',
        "Line,Budget,Actual\nSales,1000,1200\n,1000,1200\nRent,400,450\nTotal,600,750",
        "Line,Annual budget,YTD budget,YTD actual\nSales,9000,1000,1200\nRent,4800,400,450",
        "Line,Jan budget,Jan actual,Feb budget,Feb actual,Mar budget,Mar actual\n"
        "Sales,400,500,600,700,9,\nRent,200,200,200,250,9,0",
        ",Jan,,Feb,,Total,\nLine,Budget,Actual,Budget,Actual,Budget,Actual\n"
        "Sales,400,500,600,700,1000,1200\nRent,200,200,200,250,400,450",
        ",Budget,,Actual,\nLine,Jan,Feb,Jan,Feb\nSales,400,600,500,700\nRent,200,200,200,250",
        "Month,Line,Budget,Actual\nJan,Sales,1000,1200\nJan,Rent,400,450\nFeb,Sales,9,\nFeb,Rent,9,",
        workbook(
            Budget=[["", date(2026, 1, 1), date(2026, 2, 1)], ["Sales", 1000, 9], ["Rent", 400, 9]],
            Actuals=[["Account", "Jan"], ["Rent", 450], ["Sales", 1200]],
        ),
    ],
    ids=[
        "plain",
        "European",
        "minus",
        "totals",
        "to date",
        "months",
        "tiers",
        "tiers upturned",
        "long",
        "sheets",
    ],
)
def test_one_file_with_both_sides(data):
    assert told(read(data)) == BOTH


@pytest.mark.parametrize(
    ("data", "budget"),
    [
        ("Account,Amount\nsales,1200\nRENT,450", "Category,Budget\nSales,1000\nRent,400"),
        ("1 January to 28 February 2026\nAccount,Total\nSales (200),1200\nRent (469),450", MONTHLY),
        ("Account,Jan,Feb\nSales,500,700\nRent,200,250", "Item,Monthly budget\nSales,500\nRent,200"),
        ("Date,Category,Amount\n15/01/26,Sales,1200\n02/02/26,Rent,-500\n03/02/26,Rent,50", MONTHLY),
        (
            "Date,Category,Paid in,Paid out,Balance\n5 Jan 26,Sales,1200,,9\n2 Feb 26,Rent,,450,9",
            MONTHLY,
        ),
        ("Code,Name,Amount\n10,Shop,1200\n20,Lease,450", "Code,Name,Budget\n10,Sales,1000\n20,Rent,400"),
    ],
    ids=["summary", "titled", "per month", "transactions", "bank", "codes"],
)
def test_actuals_against_the_budget_that_the_owner_keeps(data, budget):
    assert told(read(data, budget)) == BOTH


def test_a_files_name_can_say_which_month_it_covers():
    reading = read("Account,Amount\nSales,800\nRent,200", MONTHLY, name="actuals_march_2026.csv")
    assert reading.values == {"period": "March 2026"}
    assert told(reading) == ["Sales 900/800 adverse", "Rent 200/200 on_budget"]


@pytest.mark.parametrize(
    "rows",
    [
        "Income\nOther,5,6\nLess cost of sales\nOther,5,6",
        "Other,5,6\nTotal income,5,6\nOther,5,6\nTotal overheads,5,6",
    ],
)
def test_subheadings_and_totals_tell_income_from_costs(rows):
    assert told(read(f"Line,Budget,Actual\n{rows}")) == ["Other 5/6 favourable", "Other 5/6 adverse"]


def test_a_name_is_not_income_just_for_mentioning_it():
    reading = read(
        "Line,Budget,Actual\nCost of sales,1,2\nSales commission,1,2\nIncome tax,1,2\nRent received,1,2"
    )
    assert [line.values["kind"] for line in reading.lines] == ["cost", "cost", "cost", "income"]


def test_the_model_guesses_what_nothing_settles_and_a_person_checks():
    reading = read("Line,Budget,Actual\nWeddings,5,6\nRent,1,1", script=lambda prompt: {"Weddings": "income"})
    assert told(reading) == ["? Weddings 5/6 favourable", "Rent 1/1 on_budget"]


def test_a_zero_budget_is_a_figure_and_a_missing_one_is_flagged():
    reading = read("Line,Budget,Actual\nRepairs,0,80\nTravel,,30\nRent,10,\nFuel,5,#REF!")
    assert told(reading) == [
        "Repairs 0/80 adverse",
        "? Travel None/30 None",
        "? Rent 10/None None",
        "? Fuel 5/None None",
    ]
    assert "Row 5 has “#REF!”" in reading.warning


def test_a_line_with_no_transactions_came_to_nothing():
    assert told(read("Date,Category,Amount\n15 Jan 2026,Sales,500", MONTHLY))[1] == "Rent 200/0 favourable"


@pytest.mark.parametrize(
    ("data", "budget", "why"),
    [
        ("Line,Budget,Actual\nRent,5,6\nFuel,5,6\nTotal,10,20", None, "Row 4 gives a total of 20"),
        ("Date,Line,Amount\n5 Jan 26,Rent,\n6 Jan 26,Rent,9", "Line,Jan\nRent,9", "Row 2 has no amount"),
        ("Line,Amount\nOffice rent,400", "Line,Budget\nRent,400", "“Office rent” was taken to be “Rent”"),
        ("Line,Mar\nRent,100", "Line,Annual budget\nRent,1200", "an even share was taken for 1 month"),
        ("Line,Amount\nRent,100", "Line,Budget\nRent,1200", "may be for different periods"),
        ("Line,Mar\nRent,100", "Budget for April\nLine,Budget\nRent,100", "The budget is for April"),
        ("Line,Budget,Revised budget,Actual\nRent,1,2,3", None, "more than one budget column"),
        (
            workbook(**{n: [["Line", "Budget", "Actual"], ["Rent", 1, 2]] for n in "AB"}),
            None,
            "added together",
        ),
    ],
    ids=["total", "blank", "name", "year", "scale", "month", "columns", "sheets"],
)
def test_what_may_be_wrong_is_flagged_with_the_reason(data, budget, why):
    reading = read(data, budget)
    assert all(line.unsure for line in reading.lines)
    assert why in reading.warning


@pytest.mark.parametrize(
    ("data", "budget", "why"),
    [
        ("Line,Amount\nRent,5", None, NO_BUDGET),
        ("Line,Amount\nRent,5", MONTHLY, "does not say which months"),
        ("Line,Jan 27\nRent,5", MONTHLY, "figures for January 2027, but the budget has none"),
        ("Date,Category,Amount\n01/02/2026,Rent,5", MONTHLY, "Row 2 has “01/02/2026”"),
        ("Line,Budget,Actual\nRent,1.200,900", None, "Row 2 has “1.200”"),
        ("Line,Jan\nKites,5", MONTHLY, "None of its lines is in the budget"),
    ],
)
def test_what_cannot_be_compared_goes_to_a_person_with_the_cause(data, budget, why):
    reading = read(data, budget)
    assert why in reading.left_out
    assert reading.unsure


@pytest.mark.parametrize("data", ["Dear Jo, see you soon.", "Item,Price\nBap,1", "Line,Budget\nRent,5"])
def test_other_documents_give_no_row(data):
    reading = read(data, MONTHLY)
    assert (reading.left_out, reading.unsure) == (NO_FIGURES, ())


def test_the_commentary_is_given_the_totals_and_the_widest_gaps():
    assert read("Line,Budget £,Actual £\nSales,900,800\nRent,50,60\nFuel,9,9\nVan,0,300\nTax,5,4").points == (
        "Total costs were £309.00 over budget.",
        "Van was £300.00, with no budget.",
        "Sales was £100.00 under budget.",
        "Rent was £10.00 over budget.",
    )


def test_the_owner_is_told_what_was_found_in_a_budget():
    assert (
        BUDGET.describe(brief(MONTHLY).references["budget"]) == "It has 2 lines, for January to March 2026."
    )
    with pytest.raises(UnreadableError, match="No budget was found"):
        BUDGET.describe(brief("Item,Price\nBap,1").references["budget"])
