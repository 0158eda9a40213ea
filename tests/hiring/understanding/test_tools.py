import pytest

from agents.tools.catalogue import TOOLS
from hiring.drafts import turns
from office import tasks
from tests.hiring.conftest import SENTENCE


@pytest.mark.parametrize(
    ("message", "tool", "asks"),
    [
        ("email me a summary", "send_mail", "not on your contact list"),
        ("can it pay them too?", "order_payment", "because it spends money"),
        ("let it delete rows", "delete_row", "because it deletes"),
        ("publish the list on our website", "publish_page", "because it publishes"),
        ("save a copy of each file", "save_file", "until it has earned"),
        ("let it correct rows", "change_row", "until it has earned"),
    ],
)
def test_a_tool_is_added_only_once_it_is_confirmed_by_name(ready, message, tool, asks):
    before = ready.sketch.tools
    ready.say(message)
    assert ready.sketch.tools == before
    assert asks in ready.question.items[0].note
    ready.tap(f"Yes, allow “{TOOLS[tool].label}”")
    assert ready.sketch.tools == (*before, tool)


@pytest.mark.parametrize(("answer", "rules"), [("yes please", ("save a copy of each file",)), ("no", ())])
def test_the_words_that_asked_for_a_tool_are_kept_only_with_it(ready, answer, rules):
    ready.say("save a copy of each file")
    ready.say(answer)
    assert ready.sketch.instructions == rules
    assert ("save_file" in ready.sketch.tools) == bool(rules)


@pytest.mark.parametrize(
    "message", ["yes, but only the first", "ok?", "Ravi signs\nok", "give it all the tools"]
)
def test_anything_but_a_plain_yes_confirms_nothing(chat, message):
    chat.say(SENTENCE)
    chat.say(message)
    assert chat.sketch.tools == ()


def test_a_yes_typed_before_the_question_was_shown_confirms_nothing(chat, owner):
    for message in (SENTENCE, "yes"):
        turns.say(chat.draft, message, answering=chat.question.key, by=owner)
    tasks.run_due("chat")
    assert (chat.sketch.skill, chat.sketch.tools) == ("invoices", ())


def test_a_second_tap_does_not_answer_the_next_question(ready, owner):
    ready.say("let it delete rows. let it pay them")
    asked = ready.question.key
    for _ in range(2):
        turns.tap(ready.draft, "No", answering=asked, by=owner)
    assert ready.sketch.proposed == ("order_payment",)


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("don't add rows", False),
        ("it shouldn't be able to add rows", False),
        ("don't add pro formas to the list", True),
    ],
)
def test_a_flat_refusal_takes_a_tool_away(ready, message, kept):
    ready.say(message)
    assert ("add_rows" in ready.sketch.tools) == kept


def test_the_report_goes_to_whoever_was_named(ready, owner):
    ready.say("email me a summary. Send it to Asha@books.example too")
    assert ready.sketch.reports_to == (owner.email, "asha@books.example")


@pytest.mark.parametrize("name", ["search_handbook", "look_at_list", "take_down_page", "save_file"])
def test_a_tool_is_found_by_the_words_of_its_label(ready, name):
    ready.say(f"let it {TOOLS[name].label.lower()}")
    assert ready.sketch.proposed == (name,)
