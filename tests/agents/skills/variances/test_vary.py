from random import Random

import pytest

from agents.llm.scripted import Scripted
from agents.skills.variances import SKILL
from tests.agents.documents.files import only
from tests.agents.skills.variances.books import brief

BRIEF = brief(SKILL.sample_for(SKILL.needs[0]).data)
WIDE = b"Line,Jan budget,Jan actual,Feb budget,Feb actual\nSales,400,500,600,700\nRent,200,200,200,250"
FILES = [*SKILL.samples("exam"), *SKILL.samples("work"), ("wide.csv", WIDE)]


@pytest.mark.parametrize(("name", "data"), FILES, ids=[name for name, _ in FILES])
def test_each_changed_file_is_read_as_its_change_says(name, data):
    document = only(data, name)
    reading = SKILL.read(document, BRIEF, Scripted())
    variations = list(SKILL.vary(document, reading, BRIEF, Random(1)))
    assert {variation.reading.lines == reading.lines for variation in variations} == {True, False}
    for variation in variations:
        again = SKILL.read(variation.document, BRIEF, Scripted())
        assert (again.lines, again.points) == (variation.reading.lines, variation.reading.points), (
            variation.change
        )
