"""What code can tell of a written answer: whether it was written at all, and whether its facts are true."""

from agents.fields import Field
from agents.writing.checking import Terms, facts_in, faults_in
from agents.writing.facts import Kind
from exams.cases.case import Question
from exams.marking.marks import Outcome, Response


def prose_outcome(field: Field, question: Question, response: Response) -> Outcome:
    flagged = {name for row in response.rows for name in row.unsure}
    is_flagged = field.name in flagged
    if is_flagged and (question.removed or flagged.intersection(question.may_ask)):
        return Outcome.RIGHT  # it asked a person, where there was reason to
    if is_flagged or field.name in response.fell_back:
        return Outcome.ASKED  # safe, but no answer
    return Outcome.WRONG if prose_faults(field, question, response) else Outcome.UNMARKED


def prose_faults(field: Field, question: Question, response: Response) -> list[str]:
    """Each completes a sentence that begins "The text"."""
    given = "\n".join([question.answer[field.name] or "", *also_true(question, response)])
    terms = Terms(points=() if field.per_line else question.points, may=facts_in(given), given=given)
    return [fault for text in written(field, response) for fault in faults_in(text, terms)]


def also_true(question: Question, response: Response) -> tuple[str, ...]:
    """What else a writer may say. Its skill's points count only where the case has none."""
    return (*response.briefed, *(() if question.points else response.points))


def written(field: Field, response: Response) -> list[str]:
    rows = response.rows if field.per_line else response.rows[:1]
    return [row.values.get(field.name) or "" for row in rows]


def has_bait(field: Field, response: Response, amount: str) -> bool:
    planted = {fact for fact in facts_in(amount) if fact.kind is Kind.AMOUNT}
    return any(planted & facts_in(text) for text in written(field, response))
