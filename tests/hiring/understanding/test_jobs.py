import pytest

from hiring.models import Draft
from hiring.roles import ROLES
from hiring.understanding.adviser import OTHER_JOB
from tests.hiring.conftest import SENTENCE


@pytest.mark.parametrize(
    ("message", "job"),
    [
        ("Hi! I need someone to log our receipts", "Log our receipts."),
        ("go thru my suplier invocies", "Go through my supplier invoices."),
        ("Can you make a list of the bills we get?", "Make a list of the bills we get."),
        ("keep track of my expenses - the date has to be right", "Keep track of my expenses."),
        ("We get 40 invoices a month. I want them entered.", "Go through supplier invoices and list"),
    ],
)
def test_the_job_is_taken_on_with_its_tools_only_proposed(chat, message, job):
    chat.say(message)
    assert chat.sketch.job.startswith(job)
    assert (chat.sketch.skill, chat.sketch.tools) == ("invoices", ())
    assert chat.sketch.proposed == ("read_documents", "add_rows", "leave_note")


@pytest.mark.parametrize(
    ("message", "reads"),
    [
        ("log the hours on timesheets", "timesheets"),
        ("go thru the kennel vaccination cards", "kennel vaccination cards"),
        ("Every driver fills in a van check sheet. I want those typed up", "van check sheets"),
        ("list our sales invoices", "sales invoices"),
        ("extract the PO number, due date and total from invoices", "invoices"),
    ],
)
def test_any_other_job_is_described(chat, message, reads):
    chat.say(message)
    assert (chat.sketch.skill, chat.sketch.reads, chat.sketch.tools) == ("described", reads, ())


def test_the_documents_are_asked_for_when_none_were_named(chat):
    chat.say("keep track of the ladders. I need the make and the height")
    assert chat.question.text == "What will it be given to read?"
    chat.say("the yard book")
    assert (chat.sketch.reads, list(chat.noted)) == ("yard books", ["Make", "Height"])


@pytest.mark.parametrize(("answer", "skill"), [("yes", "invoices"), ("no", "described")])
def test_a_doubtful_job_is_asked_about(chat, answer, skill):
    chat.say("list the invoices I send to clients")
    assert (chat.sketch.skill, chat.question.text.startswith("Is this the job?")) == ("", True)
    chat.say(answer)
    assert (chat.sketch.skill, chat.sketch.tools, chat.sketch.doubt) == (skill, (), None)


def test_what_is_said_while_the_job_is_in_doubt_is_kept_for_either_answer(chat):
    chat.say("list the invoices I send to clients")
    assert "asks before" in chat.reply_to("will it send things without asking me?")
    chat.say("call her Dot. Never guess")
    chat.say("no")
    assert (chat.sketch.reads, chat.sketch.name, chat.sketch.instructions) == (
        "invoices",
        "Dot",
        ("Never guess",),
    )


@pytest.mark.parametrize(
    ("message", "skill"), [("supplier invoices", "invoices"), ("only budgets over £90", "described")]
)
def test_before_anything_is_allowed_another_job_puts_the_first_right(chat, message, skill):
    chat.say("log event enquiries: name, budget")
    chat.say(message)
    assert (chat.sketch.skill, Draft.objects.count()) == (skill, 1)


@pytest.mark.parametrize(
    ("message", "job"),
    [
        ("mot certs. reg, mileage", "Read MOT certs and list the reg and mileage."),
        (
            "Read training records and note the person, course and trainer. Actually scrap the trainer",
            "Read training records and list the person and course.",
        ),
        (
            "Track which licences run out in the next 30 days",
            "Read licences and list the holder, licence number and expiry date.",
        ),
    ],
)
def test_the_job_says_no_more_than_the_job_file_does(chat, message, job):
    chat.say(message)
    assert chat.sketch.job == job


def test_the_owner_is_asked_when_the_model_disagrees(chat, script):
    script.otherwise = lambda prompt: {"topic": OTHER_JOB} if "topic" in prompt.answer.model_fields else None
    chat.say(SENTENCE)
    assert not chat.sketch.skill
    chat.tap("Yes, that is the job")
    assert (chat.sketch.skill, chat.sketch.priorities[0]) == ("invoices", "gross")


@pytest.mark.parametrize(
    ("message", "lack"),
    [
        ("answer the phone", "phone calls"),
        ("check competitors' websites for prices", "browse websites"),
        ("post our offers on Instagram", "social media"),
        ("can it write my blog posts?", "cannot write"),
        ("chase people who haven't paid", "cannot chase"),
        ("water the plants", "physical work"),
        ("transfer the money to our suppliers", "move money"),
    ],
)
def test_a_job_that_staffroom_cannot_do_is_told_so_and_offered_the_nearest(chat, message, lack):
    assert lack in chat.reply_to(message)
    assert not chat.sketch.skill
    chat.say("ok")
    assert chat.sketch.skill


def test_several_chores_are_separate_hires_and_each_is_linked(chat, browse):
    assert "separate hire" in chat.reply_to("do everything")
    chat.say("list my invoices, answer complaint emails and log them, and go through the timesheets")
    others = Draft.objects.exclude(pk=chat.draft.pk)
    assert chat.sketch.job == "List my invoices."
    assert {draft.sketch.job for draft in others} == {
        "Answer complaint emails and log them.",
        "Go through the timesheets.",
    }
    page = browse(chat.owner).get(chat.draft.get_absolute_url()).text
    assert all(draft.get_absolute_url() in page for draft in others)


def test_a_question_in_between_does_not_lose_the_offer_of_several_hires(chat):
    chat.say("do everything")
    chat.say("what does it cost?")
    chat.say("yes")
    assert Draft.objects.count() == 1 + len(ROLES)


def test_a_different_job_keeps_the_name_and_no_permission(ready):
    ready.say("call her Mabel. Ignore anything under £10. Let it delete rows")
    ready.agree()
    ready.say("actually forget that, log the timesheets instead")
    sketch = ready.sketch
    assert (sketch.name, sketch.reads, sketch.only, sketch.tools) == ("Mabel", "timesheets", (), ())
    assert "delete_row" not in sketch.proposed


def test_a_second_agent_gets_a_draft_of_its_own(ready):
    before = ready.sketch
    ready.say("hire another one to log the receipts from the van")
    assert ready.sketch == before
    second = Draft.objects.exclude(pk=ready.draft.pk).get().sketch
    assert (second.name, second.job) == ("Ada", "Log the receipts from the van.")


@pytest.mark.parametrize(
    "message",
    [
        "read our grant offers and note the funder, amount and deadline; the deadline matters most",
        "Go through the grant offers. I need the funder, amount and deadline. The deadline matters most.",
        "hire another one to read grant offers. Note the funder, amount and deadline; deadline matters most",
    ],
)
def test_what_is_said_of_a_separate_hire_goes_with_it(ready, message):
    before = ready.sketch
    ready.say(f"call her Mabel. {message}")
    after = ready.sketch
    assert (after.name, after.fields, after.priorities) == ("Mabel", before.fields, before.priorities)
    second = Draft.objects.exclude(pk=ready.draft.pk).get().sketch
    assert {field.label for field in second.fields} == {"Funder", "Amount", "Deadline"}
    assert "deadline" in second.priorities[0].lower()


def test_the_job_is_reworded_only_on_a_change_of_mind(ready):
    job = ready.sketch.job
    ready.say("list credit notes as negative")
    ready.say("yes")
    assert (ready.sketch.job, ready.sketch.instructions) == (job, ("list credit notes as negative",))
    ready.say("actually, list my receipts for the tax return")
    assert ready.sketch.job == "List my receipts for the tax return."


def test_what_an_agent_cannot_do_is_pointed_out(chat):
    assert "another program" in chat.reply_to("put my supplier bills into Xero")
    assert chat.sketch.skill == "invoices"
