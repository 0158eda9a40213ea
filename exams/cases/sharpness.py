"""Proof that an exam cannot be passed without reading: lazy candidates sit it, and must fail."""

from collections.abc import Sequence

from agents.fields import Field, FieldType
from agents.skills.skill import Line
from exams.cases.case import Case, Question
from exams.cases.variant import Variant
from exams.marking.examiner import mark
from exams.marking.marks import Response, Score


def is_sharp(cases: Sequence[Case], what_matters: Sequence[Field]) -> bool:
    matters = _by_their_facts(what_matters)

    def passes(responses: Sequence[Response]) -> bool:
        given, marks = iter(responses), []
        for case in cases:
            marks.append([mark(question, next(given), matters) for question in case.questions])
            if any(one.vetoes for one in marks[-1]):
                return False
        return Score.of(marks).passed

    questions = [question for case in cases for question in case.questions]
    key = [_right(question) for question in questions]
    swapped = key[1:] + key[:1]
    constants = ([response] * len(key) for response in key)
    always_asks = [r.model_copy(update={"unsure": tuple(fact.name for fact in matters)}) for r in key]
    # Nor may it get by on reading everything except what matters most.
    firsts = {row[matters[0].name] for question in questions for row in question.rows} - {None}
    return len(firsts) > 1 and passes(key) and not any(map(passes, [swapped, always_asks, *constants]))


def can_be_recited(case: Case, piece: Variant) -> bool:
    """Whether the answer to the original piece, learnt by heart, would score here too."""
    recital, matters = _right(piece.question()), _by_their_facts(piece.what_matters)
    return all(mark(question, recital, matters).is_right for question in case.questions)


def _right(question: Question) -> Response:
    lines = tuple(Line(values=line.values) for line in question.lines)
    return Response(values=question.answer, lines=lines, left_out=question.left_out)


def _by_their_facts(what_matters: Sequence[Field]) -> list[Field]:
    """A lazy writer sets down the facts that it has, and is right only if they are this case's."""
    return [
        Field(name=f.name, label=f.label, type=FieldType.PASSAGE) if f.is_prose else f for f in what_matters
    ]
