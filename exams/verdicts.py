"""The background part of an attempt: one case or one written answer at a time, and then the verdict."""

import json

from django.db import transaction
from django.db.models import QuerySet

from agents.llm.prompt import Model, UnreachableError
from exams.attempts import start_work
from exams.cases.case import digest_of
from exams.marking.examiner import Examiner, mark
from exams.marking.explaining import summary
from exams.marking.marks import Mark, Score
from exams.marking.prose_examiner import is_right
from exams.marking.responding import respond
from exams.marking.specimens import mismarked
from exams.models import MARKS, RESPONSES, Attempt
from exams.readiness import LOOK_AGAIN, model_if_ready
from exams.written_answers import WrittenAnswer, check_of, marks_by_code, to_be_read, with_prose_marked
from office.tasks import enqueue
from probation.locking import enter, locked

SUSPENDED = "The examiner is suspended, and gives no verdicts until Staffroom is mended."


def advance(attempt: Attempt, examiner: Examiner = mark) -> None:
    """Take one step. The examiner is examined before each, so a faulty one wastes nobody's time."""
    if wrong := mismarked(examiner):
        _hold(attempt, "examiner.suspended", f"{SUSPENDED} It gave the wrong mark for {wrong[0]}.")
    elif digest_of(attempt.exam.paper_json) != attempt.exam.digest:
        _hold(attempt, "exam.attempt_held", "The stored exam is not the one that was signed. Set a new exam.")
    elif attempt.version.agent.employee.dismissed:
        _hold(attempt, "exam.attempt_held", attempt.version.agent.hindrance)
    else:
        try:
            if attempt.done < attempt.cases:
                _sit_case(attempt)
            else:
                _mark(attempt, examiner)
        except UnreachableError as error:
            _hold(attempt, "exam.attempt_held", f"The exam was interrupted. {error}")


def _model_or_wait(attempt: Attempt) -> Model | None:
    if not (model := model_if_ready(attempt.version)):
        enqueue("exams.sit", delay=LOOK_AGAIN, attempt_id=str(attempt.pk), case=attempt.done)
    return model


def _sit_case(attempt: Attempt) -> None:
    if attempt.is_elsewhere or not (model := _model_or_wait(attempt)):  # it comes for each case itself
        return
    job, around = attempt.version.job, attempt.exam.surroundings
    questions = attempt.exam.paper.every_case[attempt.done].questions
    responses = [respond(job, question.document, surroundings=around, model=model) for question in questions]
    so_far = RESPONSES.dump_json([*attempt.responses, responses]).decode()
    with transaction.atomic():
        if _unmoved(attempt).update(responses_json=so_far, done=attempt.done + 1):
            enqueue("exams.sit", attempt_id=str(attempt.pk), case=attempt.done + 1)


def _mark(attempt: Attempt, examiner: Examiner) -> None:
    marks, names = marks_by_code(attempt, examiner), {field.name for field in attempt.exam.paper.what_matters}
    if not all(isinstance(one, Mark) and one.outcomes.keys() == names for case in marks for one in case):
        _hold(attempt, "examiner.suspended", f"{SUSPENDED} It left an answer without a whole mark.")
        return
    given = attempt.prose_marks
    if unread := [answer for answer in to_be_read(attempt, marks) if answer.key not in given]:
        _read_one(attempt, unread[0])
    elif None in given.values():
        _leave_to_a_person(attempt, "The model gave no usable mark for some of them.")
    else:
        _give_verdict(attempt, with_prose_marked(attempt, marks))


def _read_one(attempt: Attempt, answer: WrittenAnswer) -> None:
    if not (model := _model_or_wait(attempt)):
        return
    if (check := check_of(attempt, model)).mismarked:
        _leave_to_a_person(attempt, check.sentence)
        return
    so_far = json.dumps(attempt.prose_marks | {answer.key: is_right(answer.script, model)})
    with transaction.atomic():
        if _unmoved(attempt).update(prose_json=so_far):
            enqueue("exams.sit", attempt_id=str(attempt.pk), case=attempt.done)


def _leave_to_a_person(attempt: Attempt, why: str) -> None:
    _hold(
        attempt,
        "exam.attempt_held",
        f"Its written answers need a person’s marks. {why}",
        Attempt.State.MARKING,
    )


def _give_verdict(attempt: Attempt, marks: list[list[Mark]]) -> None:
    paper = attempt.exam.paper
    score, sentence = Score.of(marks), summary(marks, paper.what_matters)
    state = Attempt.State.PASSED if score.passed else Attempt.State.FAILED
    with locked(attempt.version.agent_id) as employee:
        if not _unmoved(attempt).update(
            state=state, sentence=sentence, marks_json=MARKS.dump_json(marks).decode()
        ):
            return
        enter(
            employee,
            "exam.verdict",
            subject=attempt.pk,
            facts={
                "exam": attempt.exam_id,
                "digest": attempt.exam.digest,
                "fingerprint": attempt.version.fingerprint,
                "passed": score.passed,
                "cases": score.cases,
                "right": score.right,
                "vetoes": score.vetoes,
                "elsewhere": attempt.is_elsewhere,
            },
            details={"sentence": f"{employee} {state.label.lower()} the exam. {sentence}"},
        )
        if score.passed and not (employee.fingerprint or employee.dismissed):
            start_work(attempt, by=None)


def _hold(attempt: Attempt, kind: str, why: str, state: Attempt.State = Attempt.State.HELD) -> None:
    with locked(attempt.version.agent_id) as employee:
        if _unmoved(attempt).update(state=state, sentence=why):
            enter(employee, kind, subject=attempt.pk, details={"sentence": why})


def _unmoved(attempt: Attempt) -> QuerySet[Attempt]:
    """A task can run twice. Only the run that finds the attempt where it left it may write."""
    return Attempt.objects.filter(
        pk=attempt.pk,
        state=Attempt.State.SITTING,
        done=attempt.done,
        responses_json=attempt.responses_json,
        prose_json=attempt.prose_json,
    )
