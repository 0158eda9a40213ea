import pytest
import time_machine
from django.utils import timezone

from agents.llm import builtin, connections
from agents.llm.prompt import UnreachableError
from agents.models import Connection
from hiring.drafts import turns
from hiring.drafts.answering import LOOK_AGAIN
from hiring.drafts.sketch import Patch
from hiring.models import Turn
from office import tasks
from office.errors import RefusedError
from tests.hiring.conftest import SENTENCE


def refuse_the_key(prompt):
    raise UnreachableError("The key was not accepted.")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [(refuse_the_key, "The key was not accepted."), (lambda prompt: "{", "tried 3 times")],
)
def test_a_failing_model_is_reported_and_the_message_can_be_tried_again(chat, script, browse, answer, reason):
    script.otherwise = answer
    chat.say(SENTENCE)
    page = browse(chat.owner).get(chat.draft.get_absolute_url()).text
    assert reason in page
    assert SENTENCE in page
    assert "hx-trigger" not in page
    assert not chat.sketch.skill

    script.otherwise = lambda prompt: None
    turns.try_again(chat.draft, by=chat.owner)
    tasks.run_due("chat")
    assert chat.sketch.skill == "invoices"


def test_the_hire_gets_the_model_that_replaced_a_dead_one(chat, tmp_path):
    (path := tmp_path / "other.gguf").write_bytes(b"GGUF")
    replacement = connections.connect_file(path, by=chat.owner)
    chat.tap("List my supplier invoices and receipts")
    assert chat.sketch.model == replacement.pk


def test_a_message_waits_for_a_download_and_carries_on_by_itself(
    chat, model_connection, browse, monkeypatch, tmp_path
):
    monkeypatch.setenv("STAFFROOM_MODELS", str(tmp_path))
    assert not builtin.is_ready()
    connections.choose_built_in(chat.owner)
    assert chat.say(SENTENCE).state == Turn.State.WAITING
    assert "still downloading" in browse(chat.owner).get(chat.draft.get_absolute_url()).text

    Connection.objects.update(is_downloading=False)
    connections.choose(model_connection, by=chat.owner)
    with time_machine.travel(timezone.now() + LOOK_AGAIN):
        tasks.run_due("chat")
    assert chat.sketch.skill == "invoices"


def test_an_edit_made_while_the_model_works_is_not_overwritten(ready, script):
    def edit_meanwhile(prompt):
        turns.edit(ready.draft, Patch(instructions=("Never guess",)), by=ready.owner)

    script.otherwise = edit_meanwhile
    ready.say("Arval leases the van")
    ready.tap("Keep it as a rule")
    assert ready.sketch.instructions == ("Never guess", "Arval leases the van")


def test_changes_are_undone_latest_first(ready):
    before = ready.draft.text
    named, ordered = ready.say("call her Mabel"), ready.say("the VAT matters most")
    assert named.changes == [{"title": "Name", "was": ["Ivy"], "now": ["Mabel"], "adds": False}]
    for turn in (named, ordered, ordered):
        turns.undo(ready.draft, turn.pk, by=ready.owner)
    assert (ready.sketch.name, ready.sketch.priorities[0]) == ("Mabel", "gross")
    ready.say("oops, undo that")
    assert ready.draft.text == before


def test_too_long_a_message_is_refused_and_left_in_its_box(chat, browse):
    page = browse(chat.owner).post(chat.draft.get_absolute_url(), {"message": "notes " * 1001 + "end"}).text
    assert "I can take 6,000 at a time" in page
    assert "notes end</textarea>" in page
    assert not chat.draft.turns.exists()


def test_only_a_few_messages_can_wait(chat):
    for _ in range(turns.MOST_WAITING):
        turns.say(chat.draft, "hello", by=chat.owner)
    with pytest.raises(RefusedError, match="still working"):
        turns.say(chat.draft, "hello", by=chat.owner)
