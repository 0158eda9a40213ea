"""Calls with no work in hand, as from an agent that only wants its tools put on probation."""

import sys
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone
from mcp import MCPError, types

from agents.elsewhere import calls, work
from agents.jobs.versions import revise
from agents.models import SavedFile, Work
from agents.servers import talking
from agents.tools.catalogue import TOOLS
from agents.work import actions
from office.contacts import book
from probation import decisions, employment
from probation.calls import settle
from probation.models import Request
from probation.tasks import expire, give_up_on_interrupted
from tests import cast
from tests.agents.tools.scene import OLIVE, STRANGER
from tests.api.mcp.scene import request_of
from tests.api.outside_tools.servers import saying
from tests.exams.sitting import entries

FILE = {"name": "a.txt", "text": "Hello"}


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))


@pytest.fixture
def buyer(hire_otto, shop_tools):
    return hire_otto(*shop_tools.values()).is_cleared()


@pytest.fixture
def order(buyer, shop_tools):
    """Otto has earned the freedom to make this call."""
    buyer.is_approved(buyer(shop_tools["add_order"], item="first"))
    buyer.earns(shop_tools["add_order"])
    return lambda item: buyer(shop_tools["add_order"], item=item)


def test_a_days_calls_are_one_piece_of_work_that_asks_while_any_waits(otto):
    held = otto("save_file", **FILE)
    otto("look_at_list", containing="")
    day = Work.objects.get()
    assert (held["status"], day.route, day.state, SavedFile.objects.count()) == (
        "waiting",
        "own",
        "asking",
        0,
    )

    assert otto.is_approved(held)["status"] == "done"

    day.refresh_from_db()
    assert (day.state, request_of(held).counts, SavedFile.objects.count()) == ("done", True, 1)
    with later(days=1):
        otto("look_at_list", containing="")
    assert Work.objects.count() == 2


def test_a_note_reaches_a_person_at_once(otto):
    otto("save_file", **FILE)
    assert otto("leave_note", note="The shop is shut.")["status"] == "done"
    assert Work.objects.values_list("state", "why").get() == (
        "handed_back",
        "Otto left you a note: “The shop is shut.”",
    )


def test_a_repeat_of_a_held_call_is_the_same_request_however_late(otto):
    held = otto("save_file", **FILE)
    with later(days=2):
        assert otto("save_file", text="Hello", name="a.txt", copy_of="")["request"] == held["request"]
        otto.is_approved(held)
    with later(days=60):
        repeat = otto("save_file", **FILE)
    assert (repeat["request"], repeat["status"], "repeat" in repeat) == (held["request"], "done", True)


def test_he_hears_of_a_refusal_an_edit_and_an_expiry(otto, owner):
    refused, edited, expired = (otto("save_file", name=f"{n}.txt", text="Hello") for n in "abc")
    decisions.refuse(request_of(refused), request_of(refused).digest, reason="Not now", by=owner)
    better = TOOLS["save_file"].Input(name="b.txt", text="Better")
    actions.edit(request_of(edited), request_of(edited).digest, better, by=owner)
    cast.settle()

    assert "Not now" in otto("save_file", name="a.txt", text="Hello")["message"]
    assert "already said no" in otto("do_again", request=refused["request"])["message"]
    repeat = otto("save_file", name="b.txt", text="Hello")
    assert (repeat["status"], repeat["edited_to"]["text"]) == ("done", "Better")
    with later(days=15):
        expire()
        assert otto("check_request", request=expired["request"])["status"] == "expired"
        assert otto("save_file", name="c.txt", text="Hello")["status"] == "waiting"
    statuses = [each["status"] for each in otto("check_request")["requests"]]
    assert statuses == ["waiting", "blocked", "expired", "done", "refused"]


def test_an_earned_call_answers_at_once_and_its_retry_does_not_run(order, shop):
    done = order("screws")
    assert (done["status"], done["message"]) == ("done", "Shop answered: Did add_order.")
    assert order("screws")["request"] == done["request"]
    assert len(shop.calls) == 2
    with later(minutes=11):
        assert order("screws")["request"] != done["request"]
    assert len(shop.calls) == 3


def test_he_can_mean_to_do_it_again_but_each_request_is_followed_once(buyer, order, shop, shop_tools):
    done = order("screws")
    again = buyer("do_again", request=done["request"])
    assert buyer("do_again", request=done["request"])["request"] == again["request"] != done["request"]
    with later(minutes=11):
        assert buyer("do_again", request=done["request"])["request"] == again["request"]
    assert len(shop.calls) == 3

    held = buyer(shop_tools["delete_order"], number=1)
    assert buyer("do_again", request=held["request"])["request"] == held["request"]


def test_a_read_is_made_afresh_each_time(buyer, shop, shop_tools):
    assert len({buyer(shop_tools["check_stock"], item="hinges")["request"] for _ in range(2)}) == 2
    assert len(shop.calls) == 2


def test_a_call_that_reports_an_error_is_not_made_again_until_a_person_has_checked(buyer, order, shop, owner):
    async def stumble(context, params):
        return saying("The warehouse timed out.", is_error=True)

    shop.answer = stumble
    doubtful = order("screws")
    assert (doubtful["status"], Work.objects.get().state) == ("unknown", "asking")
    with later(minutes=11):
        assert order("screws")["request"] == doubtful["request"]
    assert buyer("do_again", request=doubtful["request"])["request"] == doubtful["request"]
    assert len(shop.calls) == 2

    settle(request_of(doubtful), happened=False, by=owner)
    assert buyer("do_again", request=doubtful["request"])["request"] != doubtful["request"]


def test_a_retry_does_not_run_what_a_person_has_just_found_done(order, shop, owner):
    async def stumble(context, params):
        return saying("The warehouse timed out.", is_error=True)

    shop.answer = stumble
    doubtful = order("screws")
    with later(hours=1):
        settle(request_of(doubtful), happened=True, by=owner)
        assert (order("screws")["status"], len(shop.calls)) == ("done", 2)


def test_a_program_that_has_yet_to_pass_learns_nothing_of_earlier_requests(otto, owner, model_connection):
    held, program = otto("save_file", **FILE), otto.agent.latest.job
    revise(otto.agent, program.changed(model=model_connection.pk), by=owner)
    otto.is_approved(held)
    otto.is_cleared()
    revise(otto.agent, program, by=owner)

    assert otto("check_request")["requests"] == []
    assert otto("check_request", request=held["request"])["status"] == "error"
    assert otto("save_file", **FILE)["status"] == "blocked"


def test_an_earned_call_that_fails_is_put_before_a_person(order, shop):
    async def refuse(context, params):
        raise MCPError(types.INVALID_PARAMS, "No such item.")

    shop.answer = refuse
    assert order("screws")["status"] == "failed"
    assert Work.objects.values_list("state", "why").get() == ("handed_back", "1 action failed.")


def test_the_gate_refuses_and_records_and_he_is_told_plainly(buyer, order, shop, shop_tools, owner):
    assert "not in the job file" in buyer("send_mail", to=[STRANGER])["message"]
    assert Work.objects.get().why == "The gate stopped 1 thing that it tried."
    assert "Quantity" in buyer(shop_tools["add_order"], item="nails", quantity=float("inf"))["message"]
    assert "Nobody has said" in buyer(shop_tools["mystery"])["message"]
    assert "not a contact" in buyer(shop_tools["send_message"], to=STRANGER, text="Hi")["message"]
    employment.pause(buyer.agent.pk, by=owner)
    assert "paused" in order("screws")["message"]
    assert buyer("x" * 101)["status"] == buyer("a\0b")["status"] == "error"

    reasons = list(Request.objects.order_by("made_at").values_list("reason", flat=True))
    assert reasons[1:] == ["not_in_job", "invalid", "unclassified", "stranger", "paused"]
    assert len(shop.calls) == 1
    employment.resume(buyer.agent.pk, by=owner)
    assert order("screws")["status"] == "done"


def test_an_earned_message_covers_his_report_and_no_other_contact(hire_otto, shop_tools, owner):
    send = shop_tools["send_message"]
    for address in (OLIVE, "tom@oakyard.example"):
        book.add(address, "", by=owner)
    otto = hire_otto(send, reports_to=(OLIVE,)).is_cleared()
    otto.is_approved(otto(send, to=OLIVE, text="Monday"))
    otto.earns(send)

    with later(days=2):
        assert "runs elsewhere" in otto(send, to="tom@oakyard.example", text="Hello")["message"]
        assert otto(send, to=OLIVE, text="Wednesday")["status"] == "done"


def test_he_cannot_ask_about_or_repeat_anothers_request(otto, hire_otto):
    held, other = otto("save_file", **FILE), hire_otto("save_file", name="Pia").is_cleared()
    for tool in ("check_request", "do_again"):
        assert other(tool, request=held["request"])["message"] == "You have made no request with that id."
    assert other("check_request")["requests"] == []
    assert other("save_file", **FILE)["request"] != held["request"]


def test_he_cannot_bury_the_inbox_or_the_ledger(otto, monkeypatch):
    monkeypatch.setattr(calls, "MOST_WAITING", 2)
    monkeypatch.setattr(calls, "MOST_NOTES", 1)
    monkeypatch.setattr(calls, "MOST_BLOCKED", 1)

    saved = [otto("save_file", name=f"{n}.txt", text="Hello")["status"] for n in "abca"]
    noted = [otto("leave_note", note=note)["status"] for note in "aba"]

    assert (saved, noted) == (["waiting", "waiting", "error", "waiting"], ["done", "error", "done"])
    assert [otto(tool)["status"] for tool in ("fly", "swim", "look_at_list")] == ["blocked", "error", "error"]
    assert otto("look_at_list", containing="")["status"] == "done"


def test_asking_on_after_three_refusals_cannot_fill_the_ledger(otto, owner, monkeypatch):
    monkeypatch.setattr(calls, "MOST_BLOCKED", 1)
    for name in "abc":
        request = request_of(otto("save_file", name=f"{name}.txt", text="Hello"))
        decisions.refuse(request, request.digest, reason="", by=owner)

    assert otto("save_file", name="d.txt", text="Hello")["status"] == "blocked"
    assert "already said no" in otto("save_file", name="e.txt", text="Hello")["message"]
    assert (Request.objects.count(), len(entries("call.proposed"))) == (4, 4)


def test_an_earned_call_that_a_crash_left_is_carried_out_once(otto, monkeypatch):
    otto.is_approved(otto("save_file", name="first.txt", text="Hello"))
    otto.earns("save_file")
    with monkeypatch.context() as crashing, pytest.raises(SystemExit):  # noqa: PT012
        crashing.setattr(actions, "carry_out", sys.exit)
        otto("save_file", **FILE)
    assert otto("save_file", **FILE)["status"] == "running"

    with later(minutes=3):
        work.sweep()
        work.sweep()
        cast.settle()
        assert otto("save_file", **FILE)["status"] == "done"
    assert SavedFile.objects.count() == 2


def test_the_start_of_an_outside_effect_is_committed_before_it_runs(committed_db, order, monkeypatch):
    def crash(*arguments):
        assert not connection.in_atomic_block
        sys.exit()

    with monkeypatch.context() as crashing, pytest.raises(SystemExit):  # noqa: PT012
        crashing.setattr(talking, "call", crash)
        order("screws")
    assert order("screws")["status"] == "running"

    with later(minutes=3):
        work.sweep()
        give_up_on_interrupted()
        cast.settle()
        assert order("screws")["status"] == "unknown"
