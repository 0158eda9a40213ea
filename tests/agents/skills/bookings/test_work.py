"""From an email to a row in the list and a reply at the mail server."""

from datetime import datetime

import pytest

from agents.models import Row, Work
from agents.samples.mailbox import SampleFile
from agents.skills.bookings import SKILL
from agents.skills.skill import Reference
from agents.work.references import give_reference
from hiring.roles import ROLES
from probation.models import Request
from tests import cast
from tests.agents.deliveries import approved
from tests.agents.skills.bookings.salon import LONDON
from tests.smtp_sink import sink  # noqa: F401

CALENDAR = SKILL.needs[0]
DENTIST = b"BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20270302T150000\nDURATION:PT1H\nEND:VEVENT\nEND:VCALENDAR"


@pytest.fixture(autouse=True)
def _monday_morning(time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 8, tzinfo=LONDON))


@pytest.fixture
def bea(model_connection, owner):
    agent = cast.hire(ROLES["bookings"].job_file(model=model_connection.pk, signer=owner.pk), by=owner)
    give_reference(agent, CALENDAR, SKILL.sample_for(CALENDAR), by=owner)
    return cast.clear(agent)


def request_from(name):
    head = f"From: {name} Lee <{name.lower()}@lee.example>\nTo: bea@salon.example\nSubject: Booking\n"
    return SampleFile(f"{name}.eml", f"{head}\nCould I book tomorrow at 3?\n".encode())


def booked():
    rows = (row.values for row in Row.objects.current())
    return [(row["customer"], row["date"], row["time"]) for row in rows if row["time"]]


def test_an_email_becomes_a_booking_and_then_a_reply(bea, owner, sink):  # noqa: F811
    work = cast.give(bea, [request_from("Ann")], by=owner)
    approved(work, by=owner)
    assert (booked(), sink.recipients) == ([("Ann Lee", "2027-03-02", "15:00")], [])

    approved(work, by=owner)
    assert sink.recipients == [["ann@lee.example"]]
    assert "booked for Tuesday 2 March at 3pm" in sink.messages[0].get_body().get_content()


@pytest.mark.parametrize("together", [True, False])
def test_of_two_who_ask_for_one_time_the_second_is_offered_others(bea, owner, sink, together):  # noqa: F811
    emails = [request_from("Ann"), request_from("Bob")]
    for batch in [emails] if together else zip(emails):
        cast.give(bea, batch, by=owner)
    for work in Work.objects.order_by("-given_at"):
        approved(work, by=owner)
        approved(work, by=owner)

    replies = {message["To"]: message.get_body().get_content() for message in sink.messages}
    assert booked() == [("Ann Lee", "2027-03-02", "15:00")]
    assert "is booked for Tuesday" in replies["ann@lee.example"]
    assert "nothing is booked yet" in replies["bob@lee.example"]


def test_a_time_taken_while_its_row_waited_is_neither_booked_nor_confirmed(bea, owner):
    work = cast.give(bea, [request_from("Ann")], by=owner)
    give_reference(bea, CALENDAR, Reference(name="new.ics", data=DENTIST), by=owner)
    approved(work, by=owner)

    letters = Request.objects.filter(tool="send_mail")
    assert booked() == []
    assert "no longer free" in work.items.get().reading.left_out
    assert not any("is booked" in letter.arguments["body"] for letter in letters)
