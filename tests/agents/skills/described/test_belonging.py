import pytest

from benchmarks.described import files
from tests.agents.skills.described.reading import guesses, read

JOB = "gas safety records | Engineer:name | Date checked:date | Next due:date"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Subject: Offers\n\nBoilers are half price.\n\nUnsubscribe", "newsletter"),
        ("Subject: Paperwork\nAttached: record.pdf\n\nPlease find it attached.", "covering email"),
        ("Subject: Automatic reply: Boiler\n\nI am away until 14 May 2026.", "automatic reply"),
    ],
)
def test_mail_that_is_plainly_not_its_work_troubles_nobody(typed, reason):
    reading = read(files.document("mail", f"From: Kim <kim@calder.example>\n{typed}"), JOB)
    assert reason in reading.left_out
    assert not reading.unsure


def test_a_title_that_could_be_anything_leaves_nothing_out():
    reading = read("CP12 Certificate\n\nEngineer: Tom Ash\nChecked: 14/04/2026\nRetest: 13/04/2027", JOB)
    assert list(reading.values.values()) == ["Tom Ash", "2026-04-14", "2027-04-13"]


def test_a_page_with_none_of_the_facts_is_left_out_whatever_the_model_says():
    assert read("The lane will be closed for resurfacing.", JOB, guesses).left_out
