"""Work that a person hands to an agent that runs elsewhere."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from agents.elsewhere import work
from agents.handbook import articles
from agents.jobs.job_file import Budget, HandOff
from agents.jobs.versions import revise
from agents.models import Article, Row, Work
from agents.samples.mailbox import SampleFile
from agents.skills.catalogue import SKILLS
from agents.teamwork import arranging
from agents.tools.catalogue import TOOLS
from agents.work import routing
from agents.work.references import give_reference
from hiring.roles import ROLES
from office.contacts import book
from office.errors import RefusedError
from probation import employment, stopping
from probation.models import Request
from tests import cast
from tests.agents.deliveries import FIELDS, REPLY, note
from tests.agents.tools.scene import TOM, email
from tests.api.mcp.scene import invoice, read, request_of
from tests.exams.sitting import entries, instruct


def needed(result):
    return [step["tool"] for step in result["steps"] if step["needed"]]


def earn_rows(otto):
    otto.reads(invoice("OT-1"))
    otto.is_approved(otto("add_rows"))
    otto("finish_work")
    assert otto.work_now.state == "done"
    otto.earns("add_rows")


def test_work_waits_for_him_and_ends_when_its_request_does(otto, owner, script):
    otto.work = cast.give(otto.agent, [invoice("OT-1"), invoice("OT-1")], note="Quickly", by=owner)
    assert otto.work.state == "waiting"

    taken = otto("take_work")
    assert (taken["the_owner_says"], needed(taken)) == ("Quickly", ["read_documents"])
    assert otto("take_work") == taken
    assert "You have yet to read" in otto("finish_work")["message"]
    documents = otto("read_documents")["documents"]
    kept = otto("hand_in", documents=[{"document": each["document"], **read(each)} for each in documents])
    assert needed(kept) == ["add_rows"]
    held = otto("add_rows")
    assert otto("add_rows")["request"] == held["request"]
    assert (otto("finish_work")["status"], otto.work_now.state) == ("waiting", "asking")
    assert otto("take_work")["status"] == "none"

    otto.is_approved(held)

    assert (otto.work_now.state, Row.objects.count(), script.prompts) == ("done", 1, [])
    assert [(e.facts["exit"], e.facts["cost"]) for e in entries("run.stopped")] == [
        ("waiting", None),
        ("answered", None),
    ]
    assert len(entries("work.taken")) == 1


def test_code_writes_the_rows_and_a_doubt_holds_even_an_earned_one(otto):
    earn_rows(otto)
    otto.reads(invoice("OT-2"))
    forged = {"document": str(otto.work.items.get().pk), "values": {"gross": "9"}}
    assert otto("add_rows", list_name="Purchase list", rows=[forged])["status"] == "blocked"
    done = otto("add_rows")
    assert (done["status"], otto("add_rows")["request"]) == ("done", done["request"])
    otto("finish_work")
    assert otto.work_now.why == "The gate stopped 1 thing that it tried."

    otto.reads(invoice("OT-3"), answer=lambda document: read(document) | {"unsure": ["vat"]})
    assert "unsure of 1 row" in otto("add_rows")["message"]


@pytest.fixture
def buyer(hire_otto, shop_tools):
    """Otto has earned the freedom to `order`."""
    otto = hire_otto(shop_tools["add_order"], "search_handbook").is_cleared()
    otto.order = lambda item: otto(shop_tools["add_order"], item=item)
    otto.is_approved(otto.order("first"))
    otto.earns(shop_tools["add_order"])
    return otto


@pytest.mark.parametrize("how", ["stopped", "out of time"])
def test_work_that_is_taken_from_him_does_not_carry_on_as_his_own_calls(buyer, owner, how):
    buyer.reads()
    if how == "stopped":
        routing.stop(buyer.work, by=owner)
    else:
        with time_machine.travel(timezone.now() + timedelta(minutes=61)):
            work.sweep()
            cast.settle()

    held = buyer.order("hinges")
    assert held["status"] == "waiting"
    assert buyer.work.title in held["message"]

    routing.close(buyer.work, by=owner)
    assert buyer.order("screws")["status"] == "done"


@pytest.mark.parametrize(("unsure", "status"), [([], "done"), (["gross"], "waiting")])
def test_a_doubt_still_holds_once_he_has_set_the_work_down(buyer, unsure, status):
    buyer.reads(answer=lambda document: read(document) | {"unsure": unsure})
    buyer("search_handbook")
    buyer("add_rows")
    assert buyer("finish_work")["status"] == "waiting"

    assert buyer.order("hinges")["status"] == status


def test_he_cannot_leave_documents_unread_by_setting_the_work_down(buyer, owner):
    cast.give(buyer.agent, [invoice()], by=owner)
    buyer("take_work")
    assert buyer.order("hinges")["status"] == buyer("finish_work")["status"] == "waiting"

    assert "yet to read" in buyer.order("screws")["message"]


def test_a_doubt_holds_back_any_earned_tool(otto):
    otto.is_approved(otto("save_file", name="a.txt", text="Hello"))
    otto.earns("save_file")
    otto.reads(answer=lambda document: read(document) | {"unsure": ["gross"]})

    assert "not sure" in otto("save_file", name="b.txt", text="Hello")["message"]


def test_the_handbook_holds_back_an_earned_outside_tool(buyer, owner):
    warning = Article(title="Oakyard Timber", text="They overcharge.", topic="supplier", needs_a_look=True)
    articles.write(warning, by=owner)
    buyer.reads()
    buyer("search_handbook")

    assert "asks for a person" in buyer.order("hinges")["message"]


def test_the_same_words_about_another_works_document_are_no_repeat(otto):
    letter = {"to": [TOM], "subject": "A bill", "body": "Attached.", "attachments": ["scan.txt (document 1)"]}
    asked = []
    for number in ("OT-1", "OT-2"):
        otto.reads(SampleFile("scan.txt", invoice(number).data))
        asked += [otto("send_mail", **letter)["request"] for _ in range(2)]
        otto("finish_work")

    assert asked[0] == asked[1] != asked[2] == asked[3]


def test_he_takes_no_work_while_the_office_is_stopped(otto, owner):
    otto.work = cast.give(otto.agent, [invoice()], by=owner)
    stopping.stop_after_restore(facts={})

    assert (otto("take_work")["status"], otto.work_now.state) == ("error", "waiting")


def test_a_reading_is_handed_in_once_and_a_bad_one_keeps_none(otto, owner):
    otto.work = cast.give(otto.agent, [invoice("OT-1"), invoice("OT-2")], by=owner)
    good = {"document": 1, "values": {"gross": "1"}}
    assert "no work in hand" in otto("hand_in", documents=[good])["message"]
    otto("take_work")

    for bad, why in [
        ({"document": 2, "values": {"gross": "lots"}}, "Document 2: gross"),
        ({"document": 3, "values": {"gross": "1"}}, "Document 3: It is not one"),
        (good, "each document once"),
    ]:
        assert why in otto("hand_in", documents=[good, bad])["message"]

    assert otto("hand_in", documents=[good])["status"] == "kept"
    assert [each["document"] for each in otto("read_documents")["documents"]] == [2]
    assert "It is not one" in otto("hand_in", documents=[good])["message"]


def test_each_line_is_a_row_and_code_does_the_sums(hire_otto):
    otto = hire_otto(skill="described", fields=FIELDS, priorities=("delivered",)).is_cleared()
    lines = [
        {"values": {"item": item, "ordered": 5, "delivered": 3, "short": 99}} for item in ("hinges", "nails")
    ]

    otto.reads(note("3 of 5"), answer=lambda _: {"values": {"supplier": "Oakyard"}, "lines": lines})
    otto.is_approved(otto("add_rows"))

    assert [row.values["short"] for row in Row.objects.all()] == ["2", "2"]


def test_he_gets_nobody_elses_work_and_none_while_paused(otto, hire_otto, owner):
    other = hire_otto(name="Pia").is_cleared()
    cast.give(otto.agent, [invoice()], by=owner)
    assert other("take_work")["status"] == "none"
    otto("take_work")
    assert "documents" not in other("read_documents")

    employment.pause(otto.agent.pk, by=owner)

    assert otto("take_work")["message"] == "Otto is paused."
    assert "documents" not in otto("read_documents")
    assert otto("hand_in", documents=[{"document": 1, "left_out": "No."}])["message"] == "Otto is paused."


def test_a_job_that_may_not_read_documents_is_shown_none(hire_otto, owner):
    otto = hire_otto()
    revise(otto.agent, otto.agent.latest.job.changed(tools=("leave_note",)), by=owner)
    cast.give(otto.is_cleared().agent, [invoice()], by=owner)
    assert "OT-1001" not in str([otto("take_work"), otto("read_documents")])
    assert "does not let you" in otto("hand_in", documents=[{"document": 1, "left_out": "No."}])["message"]


def test_work_that_he_abandons_goes_back_to_a_person_who_can_try_again(otto, owner):
    otto.reads()
    for minutes, state in [(59, "working"), (61, "handed_back")]:
        with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
            work.sweep()
            assert otto.work_now.state == state
    assert otto.work.why == "Out of time. It took this work, and left it for 60 min."
    assert "no work in hand" in otto("finish_work")["message"]

    routing.try_again(otto.work, by=owner)
    assert otto.work_now.state == "waiting"
    otto("take_work")
    otto("finish_work", problem="It is in Welsh.")
    assert otto.work_now.why == "It gave up. It said: “It is in Welsh.”"


def test_work_in_hand_is_offered_afresh_once_his_job_changes(otto, owner):
    otto.reads()
    instruct(otto.agent, "Be careful.", by=owner)
    otto.is_cleared()
    work.sweep()
    assert otto.work_now.state == "waiting"
    assert needed(otto("take_work")) == ["read_documents"]


def test_his_turns_are_counted(hire_otto):
    otto = hire_otto("look_at_list", budget=Budget(turns=2)).is_cleared()
    otto.reads()
    assert [otto("look_at_list", containing="")["status"] for _ in range(3)] == ["done", "done", "error"]
    assert otto.work_now.why == "Out of turns. The limit is 2."


def test_a_reply_always_waits_and_the_work_comes_back_until_it_is_sent(hire_otto, job, owner):
    book.add(TOM, "Tom", by=owner)
    otto = hire_otto("send_mail", fields=(*job.fields, REPLY)).is_cleared()
    otto.reads(email(), answer=lambda _: {"values": {"supplier": "Tom", "reply": "On Friday."}})
    rows = otto("add_rows")
    otto("finish_work")
    otto.is_approved(rows)
    assert otto.work_now.state == "waiting"

    [step] = otto("take_work")["steps"]
    assert (step["tool"], step["arguments"]["to"], step["arguments"]["body"]) == (
        "send_mail",
        [TOM],
        "On Friday.",
    )
    held = otto("send_mail", **step["arguments"] | {"subject": "Your doors"})
    assert "cannot tell whether it had anyone else’s mail in view" in request_of(held).caution
    otto("finish_work")
    otto.is_approved(held)
    assert "1 action failed" in otto.work_now.why  # the office has no mail server


def test_an_earned_call_waits_for_his_checker_and_cannot_get_ahead_of_it(otto, job, owner):
    earn_rows(otto)
    otto.is_approved(otto("save_file", name="a.txt", text="Hello"))
    otto.earns("save_file")
    ivy = cast.clear(cast.hire(job, by=owner))
    arranging.set_checker(otto.agent, ivy, by=owner)
    with pytest.raises(RefusedError, match="cannot call on it"):
        arranging.set_checker(ivy, otto.agent, by=owner)
    cast.give(otto.agent, [invoice("OT-2")], by=owner)
    otto("take_work")

    assert "yet to read" in otto("save_file", name="b.txt", text="Hello")["message"]
    [document] = otto("read_documents")["documents"]
    otto("hand_in", documents=[{"document": 1, "values": read(document)["values"] | {"gross": "999"}}])
    assert "Ivy is still checking" in otto("add_rows")["message"]
    cast.settle()
    assert "disagrees" in otto("add_rows")["message"]


def test_the_handbook_is_searched_first_and_can_ask_for_a_person(hire_otto, owner):
    otto = hire_otto("search_handbook").is_cleared()
    earn_rows(otto)
    warning = Article(title="Oakyard Timber", text="They overcharge.", topic="supplier", needs_a_look=True)
    articles.write(warning, by=owner)
    articles.write(Article(title="Timber", text="It must be dry.", may_be_told=True), by=owner)

    assert needed(otto.reads(invoice("OT-2"))) == ["search_handbook"]
    found = otto("search_handbook")
    assert "Oakyard Timber" in found["message"]
    assert found["handbook"] == {"Timber": "It must be dry."}
    assert "asks for a person" in otto("add_rows")["message"]


def test_he_can_pass_documents_on(hire_otto, job, owner):
    ivy = cast.clear(cast.hire(job.changed(list_name="Copies"), by=owner))
    otto = hire_otto("hand_off", passes_to=(HandOff(colleague=ivy.pk, when="done"),)).is_cleared()
    otto.reads()
    otto.is_approved(otto("add_rows"))
    otto.is_approved(otto("hand_off"))
    assert Work.objects.get(agent=ivy).source == otto.work


def test_he_can_change_a_row_that_he_has_looked_at(otto):
    earn_rows(otto)
    [step] = otto("look_at_list", containing="Oakyard")["steps"]
    change = {"row": step["takes"]["properties"]["row"]["const"], "field": "gross", "value": "121"}
    held = otto("change_row", **change)
    otto.is_approved(held)
    otto("change_row", **change)
    assert Row.objects.current().get().values["gross"] == "121.00"
    assert Request.objects.filter(tool="change_row").exclude(state="blocked").count() == 1


@pytest.mark.parametrize("role", [role for role in ROLES if SKILLS[ROLES[role].skill].needs])
def test_he_is_given_the_files_that_a_role_works_from(hire_otto, owner, role):
    skill = SKILLS[ROLES[role].skill]
    otto = hire_otto(skill=skill.name, fields=ROLES[role].fields, priorities=ROLES[role].priorities)
    give_reference(otto.agent, skill.needs[0], given := skill.sample_for(skill.needs[0]), by=owner)
    cast.give(otto.is_cleared().agent, [email()], by=owner)
    otto("take_work")

    [shown] = otto("read_documents")["office"]["works_from"].values()

    assert set(re.findall(r"\w+", given.data.decode())) <= set(re.findall(r"\w+", shown))


def test_every_built_in_tool_can_be_listed(hire_otto, job):
    otto = hire_otto(*(name for name in TOOLS if name not in job.tools)).is_cleared()
    assert set(otto.tools) == {*TOOLS, "take_work", "hand_in", "finish_work", "check_request", "do_again"}
    assert {tool["inputSchema"]["type"] for tool in otto.tools.values()} == {"object"}
