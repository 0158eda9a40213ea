import pytest

from agents.llm.scripted import Scripted
from agents.skills.forms import SKILL
from agents.skills.skill import Brief
from benchmarks.described.cases import load
from tests.agents.skills.described.reading import guesses
from tests.agents.skills.invoices.pages import document, never_asked

FORM = (SKILL.folder / "assets/samples/exam/starter-form-imogen-clarke.txt").read_text()


def read(old, new):
    return SKILL.read(document(FORM.replace(old, new)), Brief(), Scripted(never_asked))


@pytest.mark.parametrize(
    ("written", "value", "is_flagged"),
    [
        ("jk482173b", "JK482173B", False),
        ("J  K  4  8  2  1  7  3  B", "JK482173B", False),
        ("JK 48 2I 73 8", "JK482173B", True),
        ("QQ 12 34 56 A", "QQ123456A", True),
        ("JK 48 21 7 B", None, True),
        ("", None, True),
    ],
)
def test_an_ni_number_is_never_mended_silently(written, value, is_flagged):
    reading = read("JK 48 21 73 B", written)
    assert reading.values["ni_number"] == value
    assert reading.unsure == ("ni_number",) * is_flagged


def test_the_emergency_contact_is_not_the_employee():
    assert read("Imogen Clarke", "").values["name"] is None


@pytest.mark.parametrize("written", ["17/03/1964", "17/03/64", "1 7 0 3 1 9 6 4"])
def test_a_birth_before_1970(written):
    assert read("17/03/1994", written).values["date_of_birth"] == "1964-03-17"


def test_the_hmrc_checklist_and_employers_own_forms_are_read_whole():
    for case in load("forms"):
        reading = SKILL.read(case.document, Brief(), Scripted(guesses))
        assert (list(reading.values.values()), reading.warning) == (list(case.values.values()), "")
