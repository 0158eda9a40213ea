"""Each thing that is worth an alert, and who hears of it."""

from decimal import Decimal

from agents.costs import budgets
from agents.models import Arrival, Mailbox, Spending
from api.alerts.models import Concern
from api.alerts.telling import concerns
from api.alerts.telling.topics import TOPICS
from exams import attempts
from exams.models import Attempt
from probation import calls, employment, promotions
from probation.gate import Findings
from probation.tasks import give_up_on_interrupted
from tests import cast
from tests.api.alerts.chores import alerts, alerts_after, mail_to, subjects
from tests.exams import sitting


def test_every_topic_has_one_source():
    assert sorted([*concerns.ROWS, *concerns.WORKED_OUT]) == sorted(TOPICS)


def test_a_freedom_is_announced_to_its_signer_when_time_alone_makes_it_ready(
    scene, sink, owner, reviewer, clock
):
    scene.set_numbers(approvals=1, sittings=1, days=2)
    scene.approved()
    alerts_after(clock, days=1)
    assert sink.messages == []

    scene.wait(days=1)
    alerts_after(clock, minutes=1)
    assert (subjects(reviewer, sink), subjects(owner, sink)) == (["A freedom is ready to sign"], [])
    assert scene.freedom().get_absolute_url() in sink.messages[0].get_content()

    employment.name_signer(scene.agent.pk, owner, by=owner)
    alerts_after(clock, minutes=1)
    assert subjects(owner, sink) == ["A freedom is ready to sign"]

    promotions.decline(scene.freedom(), reason="Not yet.", by=owner)
    alerts()
    assert not Concern.objects.exists()


def test_a_failed_exam_stands_until_the_next_attempt(new_hire, script, sink, owner, reviewer, clock):
    attempt = sitting.sign(sitting.set_exam(new_hire, owner=owner), reviewer)
    script.steps = [{"tool": "send_email"}]
    sitting.finish(attempt)
    alerts_after(clock, minutes=1)
    assert subjects(owner, sink) == ["An agent failed its exam"]
    content = mail_to(owner, sink)[0].get_content()
    assert attempt.get_absolute_url() in content
    assert "Ivy" not in content

    sitting.instruct(new_hire, "Use only the tools in your job.", by=owner)
    attempts.start_attempt(new_hire, by=owner)
    alerts()
    assert not Concern.objects.exists()


def test_an_unknown_outcome_leads_a_message_about_several_things(scene, sink, owner, clock):
    calls.start(scene.approve(scene.ask()), Findings())
    scene.wait(minutes=3)
    give_up_on_interrupted()
    scene.ask()
    alerts_after(clock, minutes=1)
    assert subjects(owner, sink) == ["An action’s outcome is unknown, and more"]
    assert "A request is waiting." in mail_to(owner, sink)[0].get_content()


def test_owners_hear_once_of_each_budget_that_is_nearly_spent(ivy, model_connection, sink, owner, clock):
    def spend(dollars):
        account = {"month": budgets.this_month(), "agent": ivy, "connection": model_connection}
        Spending.objects.update_or_create(**account, defaults={"dollars": Decimal(dollars)})
        alerts_after(clock, hours=1)
        return len(sink.messages)

    budgets.set_budget(ivy, Decimal(10), by=owner)
    assert [spend(dollars) for dollars in ("7.99", "8", "7.9", "8.5")] == [0, 1, 1, 1]
    budgets.set_budget(ivy, Decimal(1000), by=owner)
    assert [spend("79"), spend("80")] == [1, 2]  # the office's own
    assert subjects(owner, sink) == ["A monthly budget is running out"] * 2


def test_work_that_is_handed_back_needs_a_person(new_hire, sink, owner, clock):
    cast.give(new_hire, cast.invoices(1), by=owner)
    employment.dismiss(new_hire.pk, reason="Not needed.", by=owner)
    cast.settle()
    alerts_after(clock, minutes=1)
    assert subjects(owner, sink) == ["A piece of work needs a person"]


def test_a_held_exam_unsorted_post_and_a_mailbox_that_keeps_failing(new_hire, sink, owner, reviewer, clock):
    sitting.sign(sitting.set_exam(new_hire, owner=owner), reviewer)
    Attempt.objects.update(state=Attempt.State.HELD)
    Arrival.objects.create(key="1", name="Overdue rent", state=Arrival.State.UNCLEAR)
    for failures in (1, 2):
        Mailbox.objects.create(port=failures, failures=failures, encrypted_secret="set")
    alerts_after(clock, minutes=1)
    assert mail_to(owner, sink)[0].get_content().splitlines()[:-1:3] == [
        "Something came in that needs sorting.",
        "An exam needs a person.",
        "A mailbox cannot be read.",
    ]
    assert "mailbox" not in mail_to(reviewer, sink)[0].get_content()
