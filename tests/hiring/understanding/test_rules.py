import pytest

from hiring.understanding.adviser import CHAT

NOTES = """Notes for the new person:
- VAT matters most, then total
- go through the supplier invoices
- ignore statements and pro formas
- Bright Sparks Ltd. is the same as BS Electrical
- if anything is over £5,000.00, leave me a note
1. never pay anything
2. I'll sign
"""


def test_a_page_of_notes_is_sorted_into_the_job_file(chat, owner):
    assert "Nothing enforces it" in chat.reply_to(NOTES)
    sketch = chat.sketch
    assert sketch.job == "Go through the supplier invoices."
    assert (sketch.priorities[:2], sketch.signer) == (("vat", "gross"), owner.pk)
    assert sketch.instructions == (
        "ignore statements and pro formas",
        "Bright Sparks Ltd. is the same as BS Electrical",
        "if anything is over £5,000.00, leave me a note",
        "never pay anything",
    )


def test_notes_that_were_not_understood_are_asked_about_together(ready):
    reply = ready.reply_to("\n".join(f"Van {number} is leased" for number in range(25)))
    assert ("and 24 more" in reply, "not kept “Van 20 is leased”" in reply) == (True, True)
    assert ready.sketch.instructions == ()
    ready.tap("Keep them as rules")
    assert len(ready.sketch.instructions) == 20


@pytest.mark.parametrize(
    ("message", "guess", "labels"),
    [
        ("the hourly rate is pointless", "Drop Hourly rate", ["Hours"]),
        (
            "we could do with knowing the site address",
            "Also note the site address",
            ["Hours", "Hourly rate", "Site address"],
        ),
    ],
)
def test_what_was_not_understood_changes_nothing_until_a_guess_is_tapped(described, message, guess, labels):
    before = described.sketch.finished()
    assert "did not follow" in described.reply_to(message)
    described.say("yes")
    assert described.sketch.finished() == before
    described.tap(guess)
    assert list(described.noted)[2:] == labels


@pytest.mark.parametrize(
    ("message", "rule", "proposed"),
    [
        ("never guess, and email me a summary", "never guess", ("send_mail",)),
        ("never pay, delete or publish", "never pay, delete or publish", ()),
    ],
)
def test_a_rule_ends_where_the_owner_ends_it(ready, message, rule, proposed):
    ready.say(message)
    assert (ready.sketch.instructions, ready.sketch.proposed) == ((rule,), proposed)


def test_a_rule_can_be_dropped_by_what_it_is_about(ready):
    ready.say("ignore statements. Never guess a date")
    ready.say("forget the rule about statements")
    assert ready.sketch.instructions == ("Never guess a date",)


@pytest.mark.parametrize("message", ["don't ask me before adding rows", "pay them without asking"])
def test_no_rule_switches_off_the_gate(ready, message):
    before = ready.sketch
    assert "No rule can switch off the asking" in ready.reply_to(message)
    assert ready.sketch == before


def test_the_model_tells_small_talk_from_a_rule(ready, script):
    script.otherwise = lambda prompt: {"topic": CHAT}
    assert "changed nothing. To keep" in ready.reply_to("back in five minutes")
    assert ready.sketch.instructions == ()
