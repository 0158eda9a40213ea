import pytest

from agents.fields import Field, Formula
from agents.jobs.formulas import check_formulas
from agents.skills.reading import worked_out
from agents.skills.skill import Line, Reading


def fields(how, first, second, result="number"):
    return [
        Field(name="a", label="A", type=first),
        Field(name="b", label="B", type=second),
        Field(name="c", label="C", type=result, formula=Formula(how=how, of=("a", "b"))),
    ]


@pytest.mark.parametrize(
    ("declared", "a", "b", "c"),
    [
        (("product", "number", "money", "money"), "2.5", "1.99", "4.98"),
        (("sum", "number", "number"), "40", "60", "100"),
        (("difference", "number", "number"), "2", "2", "0"),
        (("difference", "date", "date"), "2028-03-01", "2028-02-28", "2"),
        (("difference", "time", "time"), "17:20", "09:00", "8.33"),
        (("difference", "time", "time"), "06:00", "22:00", "8"),
        (("sum", "money", "money", "money"), "1.00", None, None),
    ],
)
def test_code_does_the_sum_whatever_the_reader_said(declared, a, b, c):
    check_formulas(fields(*declared))
    assert worked_out(fields(*declared), Reading(values={"a": a, "b": b, "c": "7"})).values["c"] == c


def test_a_total_of_lines_is_in_doubt_if_one_of_them_is():
    declared = [
        Field(name="hours", label="Hours", type="number", per_line=True),
        Field(name="total", label="Total", type="number", formula=Formula(how="sum", of=("hours",))),
    ]
    lines = [Line(values={"hours": "7.5"}), Line(values={"hours": "8"}, unsure=("hours",))]
    reading = worked_out(declared, Reading(values={}, lines=lines))

    assert (reading.values, reading.unsure) == ({"total": "15.5"}, ("total",))


@pytest.mark.parametrize(
    "declared",
    [fields("sum", "date", "date"), fields("sum", "text", "number"), fields("sum", "money", "money")[::-1]],
)
def test_a_formula_that_makes_no_sense_is_refused(declared):
    with pytest.raises(ValueError, match="“C” cannot be worked out"):
        check_formulas(declared)
