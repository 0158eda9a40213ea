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
        ("no more than a tenner", ["“Total” is at most 10.00"]),
        ("only when the supplier is Brakes", ["“Supplier” mentions Brakes"]),
        ("only those before 2028", ["“Date” is before 1 Jan 2028"]),
        ("only ones from Brakes", ["“Supplier” mentions Brakes"]),
        ("leave out any with no invoice number", ["“Invoice number” is given"]),
    ],
)
def test_a_condition_is_enforced_and_is_no_rule(ready, message, conditions):
    ready.say(message)
    assert (ready.conditions, ready.sketch.instructions) == (conditions, ())


@pytest.mark.parametrize(
    ("message", "why"),
    [
        ("only ones due in the next 30 days", "cannot count from today"),
        ("skip last year's", "cannot count from today"),
        ("only those over £60 or from Brakes", "this or that"),
        ("only the big ones", "needs a fixed amount"),
    ],
)
def test_one_that_code_cannot_check_says_why_and_changes_nothing(ready, message, why):
    before = ready.sketch
    assert why in ready.reply_to(message)
    assert ready.sketch == before


def test_what_code_cannot_leave_out_is_a_rule(ready):
    assert "filters no rows" in ready.reply_to("ignore anything personal")
    assert (ready.conditions, ready.sketch.instructions) == ([], ("ignore anything personal",))


@pytest.mark.parametrize(
    ("message", "condition"),
    [
        ("read the lab results and tell me when pH is over 7.8", "“pH” is more than 7.8"),
        ("log the marking sheets: pupil, grade. Only grades below 3", "“Grade” is less than 3"),
        ("from job sheets list the customer and hours where hours is over 3", "“Hours” is more than 3"),
    ],
)
def test_a_condition_is_about_the_thing_that_was_named(chat, message, condition):
    chat.say(message)
    assert chat.conditions == [condition]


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
