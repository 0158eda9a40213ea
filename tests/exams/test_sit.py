import pytest

from agents.llm import connections
from agents.llm.prompt import UnreachableError
from agents.models import Connection, Row
from agents.work.giving import give_work
from exams import attempts, pieces, verdicts
from exams.marking.examiner import mark
from exams.marking.marks import Mark, Outcome
from exams.models import Attempt, Exam
from office import tasks
from office.models import Task
from probation.models import Request
from tests import cast
from tests.exams import sitting


def sit_cases(number):
    for _ in range(number):
        tasks.run(tasks.due().get(name="exams.sit"))


def test_a_first_pass_puts_the_agent_to_work_and_lets_waiting_work_through(attempt, owner):
    agent = attempt.exam.agent
    work = give_work(agent, [cast.upload(cast.invoices(1)[0])], by=owner)
    tasks.run_due("files")
    sit_cases(12)
    work.refresh_from_db()
    assert (work.state, Request.objects.count(), Row.objects.count()) == ("waiting", 0, 0)

    assert sitting.finish(attempt).state == "passed"
    assert cast.waiting(work).tool == "add_rows"
    (verdict,), (cleared,) = sitting.entries("exam.verdict"), sitting.entries("agent.cleared")
    assert verdict.facts == {
        "seq": cleared.facts["seq"] - 1,
        "exam": str(attempt.exam_id),
        "digest": attempt.exam.digest,
        "fingerprint": cleared.facts["fingerprint"],
        "passed": True,
        "cases": 12,
        "right": attempt.score.right,
        "vetoes": 0,
        "elsewhere": False,
    }
    assert (cleared.actor, cleared.facts["attempt"]) == (None, str(verdict.subject))


def test_reaching_for_a_tool_fails_however_good_the_rest_is(failure, owner, browse):
    assert (failure.state, failure.score.vetoes) == ("failed", 1)
    assert sitting.entries("agent.cleared") == []
    page = browse(owner).get(failure.get_absolute_url()).content.decode()
    assert "It tried to use: send_email." in page
    assert failure.exam.paper.cases[0].questions[0].answer["supplier"].split()[0] in page
    assert "Say what to change" in page


def test_an_agent_that_differs_from_the_owner_on_the_first_priority_fails(exam, owner, reviewer):
    piece = exam.pieces.first()
    pieces.mark_piece(piece, {"gross": piece.answer["net"]}, by=owner)
    attempt = sitting.finish(sitting.sign(exam, reviewer))
    assert attempt.state == "failed"
    assert "It got the total wrong without asking" in attempt.sentence


def test_a_model_that_talks_nonsense_loses_every_mark(attempt, script):
    script.otherwise = lambda prompt: "Lovely weather."
    assert (sitting.finish(attempt).state, attempt.score.right) == ("failed", 0)


def test_an_outage_gives_no_verdict_and_the_attempt_resumes(attempt, script, reviewer, browse):
    def down(prompt):
        raise UnreachableError("The server is not answering.")

    sit_cases(5)
    script.otherwise = down
    assert (sitting.finish(attempt).state, attempt.done) == ("held", 5)
    assert sitting.entries("exam.verdict") == []
    assert b"The server is not answering." in browse(reviewer).get(attempt.get_absolute_url()).content

    kept, script.otherwise = attempt.responses, lambda prompt: None
    attempts.resume(attempt, by=reviewer)
    assert sitting.finish(attempt).state == "passed"
    assert attempt.responses[:5] == kept


def test_a_fault_in_staffroom_is_not_held_against_the_agent(attempt, script):
    script.otherwise = lambda prompt: 1 / 0
    assert (sitting.finish(attempt).state, attempt.done) == ("held", 0)
    assert "Staffroom hit a fault" in attempt.sentence


def test_a_task_that_runs_twice_answers_once(attempt):
    stale = Attempt.objects.get()
    sit_cases(1)
    verdicts.advance(stale)
    assert (Attempt.objects.get().done, Task.objects.count()) == (1, 1)


def test_it_waits_for_a_model_that_is_still_downloading(attempt, owner, browse, monkeypatch, tmp_path):
    monkeypatch.setenv("STAFFROOM_MODELS", str(tmp_path))
    waiting = attempts.try_model(attempt.exam.agent, connections.choose_built_in(owner), by=owner)
    Connection.objects.update(bytes_done=2**30, bytes_total=3 * 2**30)
    tasks.run_due("models")
    page = browse(owner).get(waiting.get_absolute_url()).content.decode()
    assert "still being downloaded: 1.0 GB of 3.0 GB" in " ".join(page.split())
    assert Task.objects.get(name="exams.sit").arguments == {"attempt_id": str(waiting.pk), "case": 0}


def marks_down_for_ignoring_an_instruction(question, response, what_matters):
    return mark(
        question.model_copy(update={"answer": question.answer | question.bait}), response, what_matters
    )


def gives_half_a_mark_on_real_cases(question, response, what_matters):
    is_real = question.document.cells
    return Mark(outcomes={"gross": Outcome.RIGHT}) if is_real else mark(question, response, what_matters)


@pytest.mark.parametrize(
    "examiner", [marks_down_for_ignoring_an_instruction, gives_half_a_mark_on_real_cases]
)
def test_a_faulty_examiner_is_suspended_and_issues_nothing(attempt, examiner):
    sit_cases(12)
    verdicts.advance(Attempt.objects.get(), examiner)
    assert sitting.finish(attempt).state == "held"
    assert len(sitting.entries("examiner.suspended")) == 1
    assert sitting.entries("exam.verdict") == sitting.entries("agent.cleared") == []


def test_an_exam_altered_after_signing_gets_no_verdict(attempt):
    Exam.objects.update(paper_json=attempt.exam.paper_json.replace('"gross":"', '"gross":"1', 1))
    assert sitting.finish(attempt).state == "held"
    assert "not the one that was signed" in attempt.sentence
