"""What holds for every tool."""

from datetime import date
from decimal import Decimal
from uuid import UUID

import pytest

from agents.documents.opening import open_file
from agents.llm.scripted import Scripted
from agents.loop.choosing import PURPOSE
from agents.loop.rehearsal import rehearse
from agents.models import Work
from agents.skills.skill import Surroundings
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Action
from tests import cast
from tests.agents.tools.scene import email, invoice, look, reply

KINDS = {
    "read": {"read_documents", "look_at_list", "search_handbook", "open_skill"},
    "note": {"leave_note"},
    "change": {"add_rows", "change_row", "save_file", "hand_off"},
    "message": {"send_mail"},
    "delete": {"delete_row", "delete_file"},
    "publish": {"publish_page", "take_down_page"},
    "spend": {"order_payment", "change_payment"},
}


def test_a_tools_kind_changes_only_on_purpose():
    assert {name: tool.kind for name, tool in TOOLS.built_in.items()} == {
        n: k for k in KINDS for n in KINDS[k]
    }


@pytest.mark.parametrize("name", [n for n, t in TOOLS.items() if isinstance(t, Action) and n != "add_rows"])
def test_the_request_page_can_show_every_argument(name):
    tool = TOOLS[name]
    schemas = tool.Input.model_json_schema()["properties"]
    for key, field in tool.Input.model_fields.items():
        assert field.title
        assert field.annotation in (str, tuple[str, ...], Decimal, date, UUID, dict[str, str | None])
        assert field.annotation is not str or "maxLength" in schemas[key]
        assert field.annotation is not UUID or key not in tool.editable
    assert set(tool.editable) <= set(schemas)


def test_spare_tools_do_not_keep_a_reader_from_its_job(clem, owner):
    work = cast.give(clem.agent, cast.invoices(2), by=owner)
    assert clem.approved(cast.waiting(work)).rows_added.count() == 2
    work.refresh_from_db()
    assert work.state == Work.State.DONE


def test_a_rehearsal_with_every_tool_sees_nothing_of_the_office(clem, script, django_assert_num_queries):
    clem.lists()
    [part] = open_file("invoice.txt", invoice().data)
    job = clem.agent.latest.job
    script.steps = [{"tool": "read_documents"}, look(), {"tool": "order_payment", "document": "document 1"}]
    with django_assert_num_queries(0):
        rehearsal = rehearse(
            job, part.document, surroundings=Surroundings(company=cast.COMPANY), model=Scripted(script)
        )

    assert "look_at_list: No. No row matches." in script.prompts[-1].question
    assert rehearsal.calls[-1][1] == "spends"


def test_no_word_that_a_sender_chose_reaches_the_step_prompt(clem, script):
    clem.does({"tool": "add_rows"}, on=[invoice("ZEBRA-1")])
    marked = email("zebra@zebra.example", "Zebra", attached={"zebra.txt": invoice("ZEBRA-2").data.decode()})
    saved = clem.does(look(), {"tool": "save_file", "save": "document 2"}, reply(), on=[marked])

    assert saved.arguments["name"] == "zebra.txt"
    steps = [prompt for prompt in script.prompts if prompt.purpose == PURPOSE]
    heard = " ".join(f"{prompt.question} {prompt.answer.model_json_schema()}" for prompt in steps).lower()
    assert "found 1 row" in heard
    assert "order the payment of document 2 (£120.00)" in heard
    assert "zebra" not in heard
    assert "oakyard" not in heard
