"""Labels that are learnt from a person's answers, and then found on the next document."""

from dataclasses import replace

import pytest

from agents.skills.described.learning import learn
from agents.skills.lessons import taught
from agents.skills.skill import Example, Line, Reading
from benchmarks.described.cases import brief_of
from tests.agents.skills.described.reading import guesses, lines, read
from tests.agents.skills.invoices.pages import document

LOANS = "loan slips | Wanted home:date"
MAY = {"wanted_home": "2026-05-19"}


def example(page, values, rows=(), **rest):
    return Example(document(page), Reading(values=values, lines=[Line(values=row) for row in rows]), **rest)


def labels(job, *examples):
    return [lesson.label for lesson in learn(brief_of(job), examples)]


def read_after(job, lesson_from, page):
    brief = brief_of(job)
    return read(page, job, fields=taught(brief.fields, learn(brief, [lesson_from])))


@pytest.mark.parametrize(
    ("page", "label"),
    [
        ("Loan slip\nTaken: 14 May 2026\nSurrender by: {}", "Surrender by"),
        ("Loan slip\n\nTaken        14 May 2026\nSurrender    {}", "Surrender"),
        ("Loan slip\n\nTaken          Surrender\n14 May 2026    {}", "Surrender"),
        ("Loan slip\n\nYou took it on 14 May 2026, and we reclaim it on {}.", "reclaim it on"),
        ("Loan slip\n\nLent 14 May 2026. Sign and return the slip no later than {}.", "later than"),
        ("Loan slip\n\n{}\n\nThe last one was lent on 14 May 2026.", "the date at the top"),
    ],
)
def test_a_label_is_found_wherever_it_stands(page, label):
    first = example(page.format("19 May 2026"), MAY)
    assert labels(LOANS, first) == [label]
    second = read_after(LOANS, first, page.format("23 June 2026"))
    assert (second.values, second.unsure) == ({"wanted_home": "2026-06-23"}, ())


def test_a_columns_heading_is_learnt():
    job = "tally sheets | *Item:text | *Gone:number"
    page = "Tally sheet\n\nItem      Shelf    Spoilt\nApples    40       {}\nPears     25       {}"
    rows = [{"item": "Apples", "gone": "3"}, {"item": "Pears", "gone": "7"}]
    second = read_after(job, example(page.format(3, 7), {}, rows), page.format(9, 1))
    assert lines(second) == [("Apples", "9"), ("Pears", "1")]


def test_a_name_with_no_label_is_learnt_by_its_place():
    job, page = "loan slips | Depot:name", "{}\n\nLoan slip\nBorrower: Priya Nair"
    first = example(page.format("Fell Plant Ltd"), {"depot": "Fell Plant Ltd"})
    assert labels(job, first) == ["whoever sent it"]
    assert read_after(job, first, page.format("Lune Tools Ltd")).values == {"depot": "Lune Tools Ltd"}


def test_a_place_is_taught_when_code_was_right_but_the_model_disputed_it():
    job, page = "grant offers | Funder:name", "Ferrowby Borough Council\n\nNotice of Award\nProject: Games"
    first = example(page, {"funder": "Ferrowby Borough Council"})
    disputed = replace(first, missed=frozenset({"funder"}))
    assert (labels(job, first), labels(job, disputed)) == ([], ["whoever sent it"])


def test_a_label_that_would_spoil_another_answer_is_not_learnt():
    first = example("Loan slip\nTaken: 14 May 2026\nStamped: 19 May 2026", MAY)
    other = example("Loan slip\nStamped: 13 May 2026\nWanted home: 19 May 2026", MAY, teaches=False)
    assert (labels(LOANS, first), labels(LOANS, first, other)) == (["Stamped"], [])


@pytest.mark.parametrize(
    "page", ["Loan slip\nWanted home: 19 May 2026", "Loan slip\nTaken: 14 May 2026\nStamped: 15 May 2026"]
)
def test_nothing_is_learnt_from_a_plain_answer_or_one_that_is_not_on_the_page(page):
    assert labels(LOANS, example(page, MAY)) == []


def test_a_persons_name_is_never_taught_as_a_label():
    page = "Loan slip\nBorrower: Priya Nair\n\nTaken         14 May 2026\nPriya Nair    19 May 2026"
    learnt = labels(f"{LOANS} | Borrower:name", example(page, MAY | {"borrower": "Priya Nair"}))
    assert not any("Nair" in label for label in learnt)


def test_a_dates_own_weekday_is_never_taught_as_its_label():
    page = "Loan slip\n\nYou took it on 14 May 2026, and we reclaim it on Tuesday 19 May 2026."
    assert not any("Tuesday" in label for label in labels(LOANS, example(page, MAY)))


def test_a_taught_label_that_is_left_blank_does_not_take_the_value_under_it():
    page = (
        "Loan slip\n\nTaken    14 May 2026   Surrender   {}\nBranch   Leeds         Printed     15 May 2026"
    )
    blank = read_after(LOANS, example(page.format("19 May 2026"), MAY), page.format(""))
    assert blank.values == {"wanted_home": None}


def test_taught_labels_outweigh_a_strange_title_but_leave_the_layout_unproven():
    page, job = "Receipt\nSurrender by: 19 May 2026\nBorrower: Priya Nair", f"{LOANS} | Borrower:name"
    assert read(page, job, guesses).left_out
    after = read_after(job, example(page, MAY | {"borrower": "Priya Nair"}), page)
    assert (after.left_out, after.layout.unproven) == ("", ("wanted_home", "borrower"))


def test_an_example_that_only_guards_teaches_nothing():
    first = example("Loan slip\nTaken: 14 May 2026\nSurrender by: 19 May 2026", MAY)
    assert labels(LOANS, replace(first, teaches=False)) == []
