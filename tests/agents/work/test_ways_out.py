"""Each way out of the loop is recorded, explained, and loses nothing."""

from decimal import Decimal

import pytest

from agents.documents.opening import open_file
from agents.jobs.job_file import Budget
from agents.jobs.versions import revise
from agents.llm.prompt import Reply, UnreachableError
from agents.llm.scripted import Scripted
from agents.loop.exits import Exit
from agents.loop.rehearsal import rehearse
from agents.models import Row, Work
from agents.samples.mailbox import SampleFile
from agents.skills.skill import Surroundings
from agents.work import routing
from ledger.models import Entry
from probation.decisions import approve
from probation.models import Request, State
from tests import cast


def exits():
    return [entry.facts["exit"] for entry in Entry.objects.filter(kind="run.stopped").order_by("pk")]


def test_it_waits_for_a_person_and_then_answers(ivy, owner):
    work = cast.give(ivy, cast.invoices(2), by=owner)
    assert (work.state, exits(), Row.objects.count()) == (Work.State.ASKING, [Exit.WAITING], 0)

    request = cast.waiting(work)
    approve(request, request.digest, by=owner)
    cast.settle()

    work.refresh_from_db()
    assert (work.state, exits()) == (Work.State.DONE, [Exit.WAITING, Exit.ANSWERED])
    assert {row.values["gross"] for row in Row.objects.all()} == {
        s.answers[0].gross for s in cast.invoices(2)
    }


def test_out_of_turns(ivy, owner, script):
    script.steps = [{"tool": "make_tea"}] * 20
    work = cast.give(ivy, cast.invoices(1), by=owner)

    assert (work.state, exits()) == (Work.State.HANDED_BACK, [Exit.OUT_OF_TURNS])
    assert Request.objects.filter(state=State.BLOCKED).count() == ivy.latest.job.budget.turns
    assert "That tool is not in the job file." in script.prompts[-1].question


@pytest.mark.parametrize("reply", ["", "certainly!", '{"step": {"tool": "finish"}}'])
def test_the_model_stopped_short(ivy, owner, script, reply):
    script.otherwise = lambda prompt: reply
    work = cast.give(ivy, cast.invoices(1), by=owner)

    assert (work.state, exits()) == (Work.State.HANDED_BACK, [Exit.STOPPED_SHORT])
    assert not Request.objects.exists()


def test_an_unreachable_model_loses_nothing(ivy, owner, script):
    def dead(prompt):
        raise UnreachableError("Nothing is listening.")

    script.otherwise = dead
    work = cast.give(ivy, cast.invoices(1), by=owner)
    assert (work.why, exits()) == ("The model was unreachable. Nothing is listening.", [Exit.UNREACHABLE])

    script.otherwise = lambda prompt: None
    routing.try_again(work, by=owner)
    cast.settle()
    assert len(cast.waiting(work).arguments["rows"]) == 1


class Priced(Scripted):
    def quote(self, prompt):
        return Decimal("0.30")

    def complete(self, prompt):
        return Reply(super().complete(prompt).text, cost=Decimal("0.25"))


def test_the_budget_is_reserved_before_each_call(ivy, owner, job, monkeypatch):
    monkeypatch.setattr("agents.llm.connections.Scripted", Priced)
    revise(ivy, job.changed(budget=Budget(dollars=Decimal("0.50"))), by=owner)
    work = cast.give(ivy, cast.invoices(1), by=owner)

    assert exits() == [Exit.OUT_OF_BUDGET]
    assert [call.cost for call in work.runs.get().model_calls.all()] == [Decimal("0.25")]


def test_out_of_time(ivy, owner, monkeypatch):
    clock = iter(range(0, 10**6, 3600))
    monkeypatch.setattr("agents.loop.meter.monotonic", lambda: next(clock))
    work = cast.give(ivy, cast.invoices(1), by=owner)

    assert (work.state, exits()) == (Work.State.HANDED_BACK, [Exit.OUT_OF_TIME])


def test_a_rehearsal_takes_the_same_steps_and_stores_nothing(new_hire, job, django_assert_num_queries):
    [sample] = cast.invoices(1)
    [part] = open_file(sample.name, sample.data)
    with django_assert_num_queries(0):
        rehearsal = rehearse(
            job, part.document, surroundings=Surroundings(company=cast.COMPANY), model=Scripted()
        )

    assert [proposal.tool for proposal, _ in rehearsal.calls] == ["read_documents", "add_rows"]
    assert rehearsal.reading.values["gross"] == sample.answers[0].gross


def test_a_note_is_offered_only_with_cause(ivy, owner, script):
    plain, asking = cast.invoices(2)
    cast.give(ivy, [plain], by=owner)
    assert "leave_note" not in script.prompts[-1].question

    cast.give(ivy, [asking], note="Let me know if any is overdue.", by=owner)
    assert "leave_note" in script.prompts[-1].question

    script.steps = [{"tool": "make_tea"}, {"tool": "leave_note", "note": "There is no kettle."}]
    work = cast.give(ivy, [SampleFile("memo.txt", b"Tea, please.")], by=owner)
    assert "Ivy left you a note: “There is no kettle.”" in work.why
