import pytest


@pytest.mark.parametrize(
    ("message", "order"),
    [
        ("actually the VAT matters most", "vat gross date supplier"),
        ("no wait, the date", "date gross vat supplier"),
        ("suplier name is most importnat", "supplier gross vat date"),
        ("the VAT amount and the date matter most", "vat date gross supplier"),
        ("date first, then the supplier, then the total", "date supplier gross vat"),
        ("the date matters most, not the total", "date gross vat supplier"),
        ("the supplier is more important than the VAT", "gross supplier vat date"),
        ("the total is more important than the supplier", "gross vat date supplier"),
        ("total is less important than date", "date gross vat supplier"),
        ("I don't care about the date", "gross vat supplier"),
        ("currency matters too", "gross vat date supplier currency"),
        ("put the invoice number second", "gross number vat date supplier"),
        ("swap VAT and supplier", "gross supplier date vat"),
        ("the due date matters most", "gross vat date supplier"),
    ],
)
def test_what_matters_is_put_in_order_and_nothing_else_moves(ready, message, order):
    before = ready.sketch.finished()
    ready.say(message)
    assert ready.sketch.finished() == before.changed(priorities=order.split())


def test_it_is_asked_only_when_it_was_not_said(chat):
    chat.say("list my invoices for the VAT return")
    chat.say("yes")
    assert chat.question.text == "What matters most to get right?"
    chat.tap("Date")
    assert chat.sketch.priorities == ("date", "gross", "vat", "supplier")
    assert chat.question is None


def test_two_things_can_be_named_in_the_same_breath_as_the_job(chat):
    chat.say("list my invoices, the date and the VAT matter most")
    assert (chat.sketch.job, chat.sketch.priorities[:2]) == ("List my invoices.", ("date", "vat"))


def test_a_field_that_the_skill_lacks_is_said_to_be_lacking(ready):
    assert "cannot pick out" in ready.reply_to("also get the PO number")
    assert ready.sketch.skill == "invoices"
    ready.tap("Yes, use my list")
    assert (ready.sketch.skill, list(ready.noted)[-2:]) == ("described", ["Total", "PO number"])
