import pytest

from agents.servers.recipients import UnclearError, recipients_in
from agents.servers.schemas import Shape
from agents.tools.catalogue import TOOLS
from agents.work import actions
from office.contacts import book
from probation import calls
from probation.gate import Findings
from probation.models import Freedom
from tests.api.outside_tools.servers import TEXT, classify

ANN, BOB = "ann@oakyard.example", "bob@oakyard.example"
SHAPE = Shape.of(
    {
        "$defs": {"Person": {"type": "object", "properties": {"email": TEXT, "name": TEXT}}},
        "properties": {
            "to": {"anyOf": [TEXT, {"type": "array", "items": TEXT}]},
            "copies": {"type": "array", "items": {"$ref": "#/$defs/Person"}, "default": None},
            "bcc": {"type": "string", "default": "archive@oakyard.example"},
            "headers": {"type": "object"},
        },
    }
)
PATHS = [("to",), ("copies", "email"), ("bcc",)]


@pytest.mark.parametrize(
    "arguments",
    [
        {"to": f"{ANN.upper()}, {BOB},"},
        {"to": f"{ANN};{BOB}", "copies": None},
        {"to": [ANN, BOB], "headers": {}},
        {"to": [], "copies": [{"email": ANN, "name": "Ann"}, {"email": BOB}]},
    ],
)
def test_addresses_are_found_however_they_are_given(arguments):
    assert set(PATHS) <= SHAPE.arguments().keys()
    assert recipients_in({"bcc": ""} | arguments, SHAPE, PATHS) == {ANN, BOB}


@pytest.mark.parametrize(
    "arguments",
    [
        {"to": ""},
        {"to": None, "copies": [{"email": ANN}]},
        {"to": f"{ANN} {BOB}"},
        {"to": f"{ANN}\n"},
        {"to": f"{ANN} <{BOB}>"},
        {"to": "#general"},
        {"to": [ANN, 7]},
        {"to": [ANN, None]},
        {"to": {"email": ANN}},
        {"to": ANN, "bcc": None},
        {"to": ANN, "copies": [BOB]},
        {"to": ANN, "copies": [{"name": "Bob"}]},
        {"to": ANN, "copies": [{"email": ANN, "also": BOB}]},
        {"to": ANN, "headers": {"Bcc": BOB}},
        {"to": ANN, "reply_all": True},
    ],
)
def test_anything_unreadable_absent_or_undeclared_is_unclear(arguments):
    with pytest.raises(UnclearError):
        recipients_in({"bcc": ""} | arguments, SHAPE, PATHS)


def test_a_schema_that_contains_itself_has_a_limited_number_of_arguments():
    schema = {"properties": {name: {"$ref": "#"} for name in "abcdefgh"}, "allOf": [{"$ref": "#"}]}

    assert len(Shape.of(schema).arguments()) < 400


def earned(dot):
    Freedom.objects.filter(employee=dot.agent.pk).update(earned_at=dot.work.given_at)
    return dot


def test_an_earned_freedom_reaches_only_what_earned_mail_does(tools, owner, caller_with):
    send = tools["send_message"]
    dot = earned(caller_with(send, reports_to=(ANN,)))
    assert dot.asks(send, to=ANN, text="Hello").reason == "stranger"
    book.add(ANN, by=owner)
    book.add(BOB, by=owner)

    assert dot.asks(send, to=ANN, cc=["eve@oakyard.example"], text="Hello").reason == "stranger"
    assert dot.asks(send, to=ANN, bcc=BOB, text="Hello").reason == "stranger"
    assert dot.asks(send, to=BOB, text="Hello").reason == "not_covered"
    assert dot.does(send, to=ANN, text="Hello").reason == "earned"
    assert dot.asks(send, to=ANN, text="Again").reason == "not_covered"


def test_a_reply_waits_once_another_outside_tool_has_answered(tools, owner, caller_with):
    send = tools["send_message"]
    dot = earned(caller_with(send, tools["check_stock"]))
    book.add(ANN, by=owner)
    dot.work.items.update(sender=ANN)
    assert dot.asks(send, to=ANN, text="Hello").reason == "earned"

    dot.does(tools["check_stock"], item="everyone’s orders")

    assert dot.asks(send, to=ANN, text="Hello").reason == "not_covered"


def test_so_does_a_reply_by_the_offices_own_mail(tools, owner, caller_with):
    mail, letter = TOOLS["send_mail"], {"to": [ANN], "subject": "Your order", "body": "Hello"}
    dot = earned(caller_with(mail, tools["check_stock"]))
    book.add(ANN, by=owner)
    dot.work.items.update(sender=ANN)
    assert dot.asks(mail, **letter).reason == "earned"

    dot.does(tools["check_stock"], item="everyone’s orders")

    assert dot.asks(mail, **letter).reason == "not_covered"


@pytest.mark.parametrize("first", ["by mail", "by the outside tool"])
def test_a_second_report_waits_while_the_first_is_on_its_way(tools, owner, caller_with, first):
    mail, send = TOOLS["send_mail"], tools["send_message"]
    dot = earned(caller_with(mail, send, reports_to=(ANN,)))
    book.add(ANN, by=owner)
    reports = {
        "by mail": lambda words: dot.asks(mail, to=[ANN], subject="Report", body=words),
        "by the outside tool": lambda words: dot.asks(send, to=ANN, text=words),
    }
    queued = reports[first]("Queued")

    assert calls.start(reports[first]("One"), Findings())

    assert {report("Two").reason for report in reports.values()} == {"not_covered"}
    actions.carry_out(queued)
    queued.refresh_from_db()
    assert queued.state == "waiting"


def test_with_no_recipients_signed_for_it_always_asks(tools, owner, caller_with):
    send = classify(tools["send_message"], "messages", by=owner)
    book.add(ANN, by=owner)

    assert earned(caller_with(send, reports_to=(ANN,))).asks(send, to=ANN, text="Hello").reason == "stranger"


def test_a_contact_who_is_removed_after_approval_is_not_written_to(dot, tools, shop, owner):
    contact = book.add(ANN, by=owner)
    request = dot.asks(tools["send_message"], to=ANN, text="Hello")
    book.remove(contact, by=owner)

    assert (dot.runs(request).state, shop.calls) == ("waiting", [])


def test_an_undeclared_argument_never_runs_unasked(dot, tools):
    earned(dot)

    assert dot.asks(tools["add_order"], item="hinges").reason == "earned"
    assert dot.asks(tools["add_order"], item="hinges", pay=True).reason == "not_covered"
    assert dot.asks(tools["check_stock"], item="hinges", empty_it=True).reason == "invalid"
