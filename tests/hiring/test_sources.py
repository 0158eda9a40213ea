import pytest

from agents.models import Mailbox
from hiring.drafts.questions import next_question
from hiring.drafts.sketch import Sketch
from hiring.drafts.transfer import as_text, import_job
from hiring.forms.lines import SourcesForm
from hiring.lines import changes


@pytest.fixture
def sketch(job):
    return Sketch(**dict(job), settled=("priorities",))


def test_the_owner_is_asked_about_mail_once_there_is_a_mailbox(sketch):
    assert next_question(sketch) is None
    Mailbox.objects.create(address="accounts@shop.example", port=993, encrypted_secret="x")
    question = next_question(sketch)
    allowed, declined = question.yes.applied_to(sketch), question.no.applied_to(sketch)

    assert (allowed.sources, declined.sources) == (("uploads", "mailboxes"), ("uploads",))
    assert next_question(allowed) is next_question(declined) is None


def test_the_line_can_be_changed_and_is_read_back_in_plain_words(sketch, job):
    form = SourcesForm({"mail": "on"}, sketch)
    assert form.is_valid()
    [change] = changes(job, form.patch().applied_to(sketch).finished())
    assert change["now"] == ["Your connected mailboxes"]


def test_an_imported_file_cannot_grant_itself_the_mail(job, owner):
    text = as_text(job.changed(sources=("uploads", "mailboxes")))
    draft = import_job(text.encode(), by=owner)
    draft.refresh_from_db()
    assert (draft.sketch.skill, draft.sketch.sources) == ("invoices", ("uploads",))


@pytest.mark.parametrize(
    ("answer", "schedule", "sources"),
    [("yes", "weekly", ("uploads", "mailboxes")), ("no", "as_work_arrives", ("uploads",))],
)
def test_a_timetable_holds_only_if_the_owner_allows_the_mail(ready, answer, schedule, sources):
    ready.say("do it every Friday")
    assert (ready.question.key, ready.sketch.sources) == ("sources", ("uploads",))
    ready.say(answer)
    assert (ready.sketch.schedule, ready.sketch.sources, ready.question) == (schedule, sources, None)
