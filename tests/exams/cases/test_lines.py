from decimal import Decimal
from random import Random

import pytest

from agents.fields import Formula
from agents.skills.skill import Line
from exams.cases.changing import change
from exams.cases.growing import grow
from exams.cases.lines import take_line_out
from exams.cases.variant import Variant
from exams.marking.examiner import mark
from exams.marking.explaining import faults
from exams.marking.marks import Response, Veto
from tests.exams.jobs import field
from tests.exams.papers import document

FIELDS = ITEM, ORDERED, DELIVERED, SHORT = (
    field("Item", "text", per_line=True),
    field("Quantity ordered", "number", per_line=True),
    field("Quantity delivered", "number", per_line=True),
    field(
        "Short",
        "number",
        per_line=True,
        formula=Formula(how="difference", of=("quantity_ordered", "quantity_delivered")),
    ),
)
ROWS = [("Pine board", 10, 10), ("Brass hinge", 24, 20), ("Wood glue", 6, 5)]


def note(rows=ROWS):
    table = [
        ("Item", "Ordered", "Delivered"),
        *rows,
        ("Total", *(sum(row[n] for row in rows) for n in (1, 2))),
    ]
    lines = tuple(
        dict(zip([f.name for f in FIELDS], map(str, (*row, row[1] - row[2])), strict=True)) for row in rows
    )
    return Variant(
        document("\n".join("|".join(map(str, row)) for row in table)), FIELDS, (SHORT, ITEM), {}, lines=lines
    )


def printed(page):
    return [[cell.text for cell in row] for row in page.lines if len(row) == 3][1:]


def test_every_grown_answer_is_what_its_table_says():
    cases, reserve = grow([note(), note([("Sash cord", 8, 8), ("Door stop", 3, 1)])], seed=1)
    whole = [q for case in cases + reserve for q in case.questions if not q.removed]
    assert len(whole) > 15
    for question in whole:
        *rows, total = printed(question.document)
        worked = [(item, Decimal(ordered) - Decimal(delivered)) for item, ordered, delivered in rows]
        assert worked == [(row["item"], Decimal(row["short"])) for row in question.rows]
        assert total[1:] == [str(sum(int(row[n]) for row in rows)) for n in (1, 2)]
    assert any(
        len(first.lines) > len(second.lines)
        for first, second in (c.questions for c in cases if c.questions[1:])
    )
    assert any("on every line" in question.planted for question in whole)


def test_of_two_equal_figures_the_one_under_the_right_heading_changes():
    after = change(note(ROWS[:1]), DELIVERED, Random(1))
    assert (
        printed(after.document)[0]
        == ["Pine board", "10", after.lines[0]["quantity_delivered"]]
        != ["Pine board", "10", "10"]
    )


def test_a_line_taken_out_leaves_no_gap():
    after = take_line_out(note(), Random(1))
    assert after.document.text == note([row for row in ROWS if row[0] in after.document.text]).document.text


PINE, HINGE, GLUE = (Line(values=line) for line in note().lines)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ([GLUE, PINE, HINGE], None),
        ([PINE, GLUE], "It missed the line for “Brass hinge”."),
        ([PINE, HINGE, GLUE, GLUE], "It gave a line that is not in the document: Wood glue, 6, 5, 1."),
        (
            [GLUE, Line(values=HINGE.values | {"short": "2"}), PINE],
            "It gave 2 for the short on the line for “Brass hinge”. It should be 4.",
        ),
    ],
)
def test_lines_are_marked_in_any_order_and_a_fault_names_its_line(lines, said):
    question, response, matters = note().question(), Response(lines=lines), (SHORT, ITEM)
    marked = mark(question, response, matters)
    assert marked.vetoes == ((Veto.FIRST_WRONG,) if said else ())
    assert faults(question, response, marked, matters)[1:] == ([said] if said else [])
