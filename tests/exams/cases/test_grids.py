"""A timesheet with a row for each job and a column for each day."""

from decimal import Decimal

import pytest

from agents.llm.scripted import Scripted
from agents.skills.described.reader import read_described
from agents.skills.skill import Brief
from benchmarks.described import files
from exams.cases.growing import grow
from exams.cases.variant import Variant
from tests.exams.jobs import field

FIELDS = EMPLOYEE, TOTAL, DAY, HOURS = (
    field("Employee", "name"),
    field("Total hours", "number"),
    field("Day", "text", per_line=True),
    field("Hours", "number", per_line=True),
)
PAGE = """Timesheet
Employee: {}
Total hours: 36

Job            Monday    Tuesday    Wednesday    Thursday    Total
Bay Dental     8         4          0            0           12
Oakley Homes   0         5          7            12          24
"""
DAILY = "Daily total    8         9          7            12          36"
WEEK = {"Monday": "8", "Tuesday": "9", "Wednesday": "7", "Thursday": "12"}


@pytest.mark.parametrize("footer", ["", DAILY])
@pytest.mark.parametrize("form", ["sheet", "text"])
def test_every_grown_case_adds_up_to_its_answer(form, footer):
    lines = tuple({"day": day, "hours": hours} for day, hours in WEEK.items())
    pieces = [
        Variant(
            files.document(form, PAGE.format(name) + footer),
            FIELDS,
            (HOURS, DAY, EMPLOYEE, TOTAL),
            {"employee": name, "total_hours": "36"},
            lines=lines,
        )
        for name in ("Leah Ford", "Harry Singh")
    ]
    questions = [question for cases in grow(pieces, seed=1) for case in cases for question in case.questions]
    assert len({str(question.lines) for question in questions}) > 4
    for question in questions:
        rows = [row[1:] for row in question.document.lines if len(row) == 6][1:]
        figures = [[Decimal(cell.text) for cell in row] for row in rows]
        days = [sum(column) for column in zip(*figures[:2], strict=True)]
        assert all(sum(row[:-1]) == row[-1] for row in figures)
        assert figures[2:] == [days] * bool(footer)
        assert [Decimal(line.values["hours"]) for line in question.lines] == days[:-1]
        assert question.answer["total_hours"] in (None, str(days[-1]))
        reading = read_described(question.document, Brief(reads="timesheets", fields=FIELDS), Scripted())
        assert [line.values for line in reading.lines] == [line.values for line in question.lines]
