import pytest
from django.urls import reverse

from agents.skills.catalogue import SKILLS
from hiring.roles import DESCRIBED, ROLES
from tests import cast


def test_every_skill_can_be_hired_for():
    assert {*ROLES, DESCRIBED} == set(SKILLS)


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_a_role_is_found_by_its_offer_and_only_proposes_its_tools(chat, role):
    chat.say(role.offer)
    assert (chat.sketch.skill, chat.sketch.tools, chat.sketch.proposed) == (role.skill, (), role.tools)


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
