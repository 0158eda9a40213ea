import pytest
import time_machine


@pytest.mark.parametrize(
    ("message", "conditions"),
    [
        ("only ones over £500", ["“Total” is more than 500.00"]),
        ("ignore anything under a hundred quid", ["“Total” is at least 100.00"]),
        ("only where the VAT is £20 or more", ["“VAT” is at least 20.00"]),
        ("only those between £10 and £2k", ["“Total” is at least 10.00", "“Total” is at most 2,000.00"]),
        ("skip anything before 6 April 2026", ["“Date” is not before 6 Apr 2026"]),
        ("only ones from Brakes", ["“Supplier” mentions Brakes"]),
        ("leave out any with no invoice number", ["“Invoice number” is given"]),
    ],
)
def test_a_condition_is_enforced_and_is_no_rule(ready, message, conditions):
    ready.say(message)
    assert (ready.conditions, ready.sketch.instructions) == (conditions, ())


@pytest.mark.parametrize(
    "message",
    ["only ones due in the next 30 days", "only those over £60 or from Brakes", "ignore anything personal"],
)
def test_one_that_code_cannot_check_is_said_to_be_guidance(ready, message):
    assert "will not filter the list" in ready.reply_to(message)
    assert (ready.conditions, ready.sketch.instructions) == ([], (message,))


def test_a_new_limit_replaces_the_old_and_all_can_be_lifted(ready):
    ready.say("only ones over £500")
    ready.say("make that over £200")
    assert ready.conditions == ["“Total” is more than 200.00"]
    ready.say("list everything")
    assert ready.conditions == []


@pytest.mark.parametrize(("today", "year"), [("2040-03-01", 2040), ("2040-09-01", 2041)])
def test_before_a_month_means_the_next_one(chat, today, year):
    with time_machine.travel(today):
        chat.say("tell me which insurance certificates run out before June")
    assert chat.conditions == [f"“Expiry date” is before 1 Jun {year}"]


def test_what_arrived_short_is_a_sum_for_each_line(chat):
    chat.say("read delivery notes and list what arrived short")
    short = chat.sketch.fields[-1]
    assert (short.per_line, short.formula.of) == (True, ("ordered", "delivered"))
    assert chat.conditions == ["“Short by” is more than 0"]
