from random import Random

import pytest

from agents.llm.scripted import Scripted
from agents.skills.orders import SKILL
from tests.agents.documents.files import only
from tests.agents.skills.orders.shop import brief

BRIEF = brief(SKILL.sample_for(SKILL.needs[0]).data)


@pytest.mark.parametrize(("name", "data"), SKILL.samples("exam"), ids=["prose", "list"])
def test_each_changed_order_is_read_as_its_change_says(name, data):
    document = only(data, name)
    reading = SKILL.read(document, BRIEF, Scripted())
    variations = list(SKILL.vary(document, reading, BRIEF, Random(1)))
    for words in ("became", "not on the price list", "taken out", "now comes from"):
        assert any(words in variation.change for variation in variations)
    for variation in variations:
        assert variation.reading != reading
        assert (
            SKILL.read(variation.document, BRIEF, Scripted()).model_copy(update={"warning": ""})
            == variation.reading
        )


def test_a_line_whose_answer_is_not_on_the_page_is_left_alone():
    name, data = SKILL.samples("exam")[0]
    document = only(data, name)
    reading = SKILL.read(document, BRIEF, Scripted())
    elsewhere = document.rewritten(lambda text: "Hello").model_copy(update={"mail": None})
    assert not list(SKILL.vary(elsewhere, reading, BRIEF, Random(1)))
