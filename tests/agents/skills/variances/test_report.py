from decimal import Decimal

from agents.skills.variances import SKILL
from agents.skills.variances.fields import line_of
from tests.agents.documents.files import only, rows
from tests.agents.skills.variances.books import brief, read

LINES = "Line,Budget,Actual\nSales,1000,1200\nRent,400,450\nRepairs,,80"


def reported(values):
    return only(SKILL.report("march.csv", values, brief()))


def test_the_report_holds_the_commentary_the_chart_and_the_sums():
    values = [row.values for row in read(LINES).rows]
    values[0]["comment"] = "A *good* month #panic() $x$."
    document = reported(values)
    lines = [" ".join(row) for row in rows(document)]
    assert "A *good* month #panic() $x$." in lines
    assert "Sales +200.00" in lines
    assert "Total costs 400.00 530.00 +130.00 Adverse" in lines
    assert "Income less costs 600.00 670.00 +70.00 Favourable" in lines


def test_a_corrected_figure_changes_its_variance_and_its_verdict():
    values = [row.values | {"actual": "300.00"} for row in read(LINES).rows[1:2]]
    assert "Rent 400.00 300.00 −100.00 Favourable" in [" ".join(row) for row in rows(reported(values))]


def test_hundreds_of_lines_fit_on_two_pages_and_all_count():
    document = reported([line_of(f"Line {n} " * 9, "cost", Decimal(10), Decimal(n)) for n in range(500)])
    assert max(cell.page for cell in document.cells) == 1
    assert "460 other lines" in document.text
    assert "124,750.00" in document.text
