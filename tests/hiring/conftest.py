import pytest

from hiring.drafts import starting, turns
from hiring.drafts.questions import next_question
from hiring.lines import condition_items
from office import tasks

SENTENCE = "go through my supplier invoices and list them for the VAT return; the total matters most"


class Chat:
    """An owner in front of a draft, who answers whichever question is on the screen."""

    def __init__(self, draft):
        self.draft, self.owner = draft, draft.owner

    @property
    def sketch(self):
        self.draft.refresh_from_db()
        return self.draft.sketch

    @property
    def question(self):
        return next_question(self.sketch)

    def say(self, message):
        turn = turns.say(self.draft, message, answering=getattr(self.question, "key", ""), by=self.owner)
        tasks.run_due("chat")
        turn.refresh_from_db()
        self.draft.refresh_from_db()
        return turn

    def reply_to(self, message):
        return " ".join(self.say(message).remarks)

    def agree(self):
        """Tap the first answer to every question."""
        while question := self.question:
            self.tap(next(iter(question.answers)))

    @property
    def noted(self):
        return {field.label: field.type for field in self.sketch.fields}

    @property
    def conditions(self):
        return [item.text for item in condition_items(self.sketch)]

    def tap(self, answer):
        turns.tap(self.draft, answer, answering=self.question.key, by=self.owner)
        self.draft.refresh_from_db()


@pytest.fixture
def described(chat):
    """A job with no starter role, and nothing left to ask."""
    chat.say("read job sheets and note the customer, date, hours and hourly rate")
    chat.agree()
    return chat


@pytest.fixture
def chat(owner, reviewer, model_connection):
    return Chat(starting.start_hire(by=owner))


@pytest.fixture
def ready(chat):
    """A conversation with nothing left to ask."""
    chat.say(SENTENCE)
    chat.tap("Yes, allow these")
    return chat


@pytest.fixture
def revising(ivy, owner):
    return Chat(starting.resume_revision(ivy, by=owner))
