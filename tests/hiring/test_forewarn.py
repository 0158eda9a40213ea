"""What an owner is told before the exam, while a change is still cheap."""

import pytest
from django.urls import reverse

from hiring.lines import describe
from office.models import MailServer
from tests.hiring.conftest import SENTENCE


def pages(chat, browse):
    client = browse(chat.owner)
    return [client.get(reverse(name, args=[chat.draft.pk])).text for name in ("draft", "check_draft")]


def test_email_with_no_mail_server_is_warned_of(ready, browse):
    assert "“Send email”" in ready.reply_to("email me when done")
    ready.say("yes")
    assert all(reverse("mail_server") in page for page in pages(ready, browse))
    MailServer.objects.create(sender="office@shop.example", host="smtp.shop.example", port=587)
    assert not any("No mail server" in page for page in pages(ready, browse))


def test_a_report_that_cannot_be_sent_is_warned_of(ready, browse):
    ready.say("email me when done")
    ready.say("no thanks")
    assert all("no report will be sent" in page for page in pages(ready, browse))


@pytest.mark.parametrize("joint", [". I want ", " and make ", ", "])
def test_a_wish_for_a_spreadsheet_is_answered(chat, joint):
    reply = chat.reply_to(f"list my supplier invoices{joint}a spreadsheet for my accountant each quarter")
    assert reply.startswith("I have started a job file for Ivy.")
    assert ("downloads as a spreadsheet" in reply, chat.sketch.instructions) == (True, ())


def test_a_model_on_this_computer_costs_nothing(chat):
    chat.say(SENTENCE)
    [cost] = [line.items[0].text for line in describe(chat.sketch) if line.key == "budget"]
    assert cost.startswith("Nothing")
