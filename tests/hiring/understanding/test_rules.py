import pytest

from hiring.understanding.adviser import CHAT, MOST_QUESTIONS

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
    assert "Nothing enforces them" in chat.reply_to(NOTES)
    sketch = chat.sketch
    assert sketch.job == "Go through the supplier invoices."
    assert (sketch.priorities[:2], sketch.signer) == (("vat", "gross"), owner.pk)
    assert sketch.instructions == (
        "ignore statements and pro formas",
        "Bright Sparks Ltd. is the same as BS Electrical",
        "if anything is over £5,000.00, leave me a note",
        "never pay anything",
    )


def test_long_notes_ask_the_model_little_and_say_what_did_not_fit(ready, script):
    script.prompts.clear()
    reply = ready.reply_to("\n".join(f"Van {number} is leased" for number in range(25)))
    assert len(script.prompts) == MOST_QUESTIONS
    assert len(ready.sketch.instructions) == 20
    assert "not kept “Van 24 is leased”" in reply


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
    assert "have not put" in ready.reply_to("back in five minutes")
    assert ready.sketch.instructions == ()
