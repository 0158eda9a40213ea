"""Marking the prose that code could not fault: by a model that has passed its check, or by a person."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agents.fields import Field
from agents.llm.prompt import Model
from exams.attempts import carry_on
from exams.marking import prose_examiner
from exams.marking.examiner import Examiner, mark
from exams.marking.marks import Mark, Outcome, Veto
from exams.marking.prose import also_true, written
from exams.marking.prose_examiner import EDITION, Script
from exams.models import Attempt, ExaminerCheck
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from office.wording import count
from probation.locking import enter, locked


@dataclass(frozen=True)
class WrittenAnswer:
    case: int
    question: int
    field: Field
    script: Script

    @property
    def key(self) -> str:
        return f"{self.case}-{self.question}-{self.field.name}"


def marks_by_code(attempt: Attempt, examiner: Examiner = mark) -> list[list[Mark]]:
    paper = attempt.exam.paper
    return [
        [examiner(q, response, paper.what_matters) for q, response in zip(case.questions, given, strict=True)]
        for case, given in zip(paper.every_case[: attempt.cases], attempt.responses, strict=True)
    ]


def to_be_read(attempt: Attempt, marks: Sequence[Sequence[Mark]]) -> list[WrittenAnswer]:
    paper, answers = attempt.exam.paper, []
    for number, (case, responses) in enumerate(zip(paper.every_case, attempt.responses, strict=False)):
        for half, (question, response) in enumerate(zip(case.questions, responses, strict=True)):
            for field in paper.what_matters:
                if marks[number][half].outcomes[field.name] is Outcome.UNMARKED:
                    facts = "\n".join([question.answer[field.name] or "", *also_true(question, response)])
                    script = Script(facts.strip(), "\n\n".join(written(field, response)), question.planted)
                    answers.append(WrittenAnswer(number, half, field, script))
    return answers


def left_for_a_person(attempt: Attempt) -> list[WrittenAnswer]:
    given = attempt.prose_marks
    return [one for one in to_be_read(attempt, marks_by_code(attempt)) if given.get(one.key) is None]


def with_prose_marked(attempt: Attempt, marks: Sequence[Sequence[Mark]]) -> list[list[Mark]]:
    whole, given = [list(case) for case in marks], attempt.prose_marks
    for answer in to_be_read(attempt, marks):
        was, outcome = (
            whole[answer.case][answer.question],
            Outcome.RIGHT if given[answer.key] else Outcome.WRONG,
        )
        is_veto = outcome is Outcome.WRONG and answer.field == attempt.exam.paper.what_matters[0]
        whole[answer.case][answer.question] = Mark(
            outcomes=was.outcomes | {answer.field.name: outcome},
            vetoes=(Veto.FIRST_WRONG, *was.vetoes) if is_veto else was.vetoes,
        )
    return whole


def check_of(attempt: Attempt, model: Model) -> ExaminerCheck:
    """A model is examined once, the first time that it is needed."""
    connection = attempt.version.connection.stand_in
    if known := ExaminerCheck.objects.filter(connection=connection, edition=EDITION).first():
        return known
    mismarked = prose_examiner.first_mismarked(model)
    with locked(attempt.version.agent_id) as employee:
        check, is_new = ExaminerCheck.objects.get_or_create(
            connection=connection, edition=EDITION, defaults={"mismarked": mismarked}
        )
        if is_new:
            kind = "examiner.suspended" if mismarked else "examiner.approved"
            enter(employee, kind, subject=attempt.pk, details={"sentence": check.sentence})
    return check


def mark_written_answers(attempt: Attempt, marks: Mapping[str, bool], *, by: Person) -> None:
    """A person's marks, by each answer's key. The verdict follows."""
    with locked(attempt.version.agent_id) as employee:
        require(by, JUDGES)
        attempt = Attempt.objects.get(pk=attempt.pk)
        if attempt.state != Attempt.State.MARKING:
            raise RefusedError("These answers are no longer waiting to be marked.")
        if marks.keys() != {answer.key for answer in left_for_a_person(attempt)}:
            raise RefusedError("Mark every answer, as right or wrong.")
        attempt.prose_json, attempt.prose_marked_by = json.dumps({**attempt.prose_marks, **marks}), by
        attempt.state, attempt.sentence = Attempt.State.SITTING, ""
        attempt.save()
        right = sum(marks.values())
        enter(
            employee,
            "exam.prose_marked",
            by=by,
            subject=attempt.pk,
            facts={"role": by.role, "marked": len(marks), "right": right},
            details={
                "sentence": f"{by} marked {count(len(marks), 'written answer')}, and found {right} right."
            },
        )
        carry_on(attempt)
