import pytest
from django.urls import reverse

from agents.llm.connections import default_connection, open_model
from agents.skills.catalogue import SKILLS
from hiring.roles import DESCRIBED, ROLES
from hiring.understanding.adviser import Adviser
from hiring.understanding.meaning import Situation
from hiring.understanding.message import understand
from tests import cast


def test_every_skill_can_be_hired_for():
    assert {*ROLES, DESCRIBED} == set(SKILLS)


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_a_role_is_found_by_its_offer_and_only_proposes_its_tools(chat, role):
    chat.say(role.offer)
    assert (chat.sketch.skill, chat.sketch.tools, chat.sketch.proposed) == (role.skill, (), role.tools)


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_a_role_is_found_by_each_of_its_own_examples(chat, role):
    situation = Situation(chat.sketch, chat.owner, Adviser(lambda: open_model(default_connection())))
    for example in role.asked_for:
        starters = [meaning.patch.starter for meaning in understand(example, situation)]
        assert [starter.skill for starter in starters if starter] == [role.skill], example


def test_the_check_page_names_what_a_role_works_from(chat, browse):
    chat.tap(ROLES["orders"].offer)
    chat.agree()
    page = browse(chat.owner).get(reverse("check_draft", args=[chat.draft.pk])).text
    assert SKILLS["orders"].needs[0].label in page.partition("What to add next")[2]


def test_each_hire_from_a_role_gets_a_name_of_its_own(owner, model_connection):
    hired = [
        cast.hire(ROLES["invoices"].job_file(model=model_connection.pk, signer=owner.pk), by=owner)
        for _ in range(9)
    ]
    assert [str(agent) for agent in (*hired[:2], *hired[-2:])] == ["Ivy", "Ada", "Ivy 2", "Ivy 3"]
