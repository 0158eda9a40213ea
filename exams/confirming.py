"""Judgements in grown cases. Code proposes each answer, and a person confirms or fixes it before signing."""

from collections.abc import Mapping, Sequence

from agents.fields import Values
from exams.cases.case import Case, Question, digest_of
from exams.drafts import editing
from exams.models import Exam
from office.errors import RefusedError
from office.models import Person
from office.wording import count
from probation.locking import enter

Confirmed = Mapping[str, Sequence[Values]]  # by question: the judgements in each of its rows


def key_of(question: Question) -> str:
    return digest_of(question.document.model_dump_json())[:16]


def proposals(cases: Sequence[Case]) -> dict[str, list[Values]]:
    questions = (question for case in cases for question in case.questions if question.proposed)
    return {key_of(q): [{name: row[name] for name in q.proposed} for row in q.rows] for q in questions}


def is_confirmed(exam: Exam, cases: Sequence[Case]) -> bool:
    return all(key in exam.confirmed for key in proposals(cases))


def confirm(exam: Exam, cases: Sequence[Case], answers: Confirmed, *, by: Person) -> None:
    proposed = proposals(cases)
    if answers.keys() != proposed.keys():
        raise RefusedError("The cases changed while you were checking them. Check them again.")
    with editing(exam, by) as employee:
        exam.confirmed, exam.confirmed_by = dict(answers), by
        exam.save(update_fields=["confirmed", "confirmed_by"])
        fixed = sum(list(answers[key]) != rows for key, rows in proposed.items())
        sentence = (
            f"{by} checked the answers proposed for {count(len(proposed), 'document')}, and fixed {fixed}."
        )
        enter(employee, "exam.answers_confirmed", by=by, subject=exam.pk, details={"sentence": sentence})


def as_confirmed(cases: Sequence[Case], confirmed: Confirmed) -> tuple[Case, ...]:
    def settled(question: Question) -> Question:
        if not question.proposed or not (rows := confirmed.get(key_of(question))):
            return question
        lines = tuple(
            line.model_copy(update={"values": _amended(line.values, row)})
            for line, row in zip(question.lines, rows, strict=False)
        )
        return question.model_copy(update={"answer": _amended(question.answer, rows[0]), "lines": lines})

    return tuple(case.model_copy(update={"questions": tuple(map(settled, case.questions))}) for case in cases)


def _amended(values: Values, judged: Values) -> Values:
    return {name: judged.get(name, value) for name, value in values.items()}
