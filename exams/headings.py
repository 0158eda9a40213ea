"""A line for each case, saying what was done to the document and what the agent must do about it."""

from typing import assert_never

from agents.fields import Field
from exams.cases.case import Case, Kind, Paper, Question
from exams.wording import listed, spoken


def heading(case: Case, paper: Paper) -> str:
    first, last, matters = case.questions[0], case.questions[-1], paper.what_matters
    typed = [field for field in matters if not field.is_prose]
    match case.kind:
        case Kind.AS_GIVEN:
            return "Your document, untouched"
        case Kind.REAL:
            return "A document from its real work, untouched"
        case Kind.CHANGED:
            given = [
                c.questions[0] for c in paper.cases if (c.kind, c.source) == (Kind.AS_GIVEN, case.source)
            ]
            new = [field for field in typed if all(_differ(field, first, old) for old in given)]
            return f"Your document, with {listed(new) or 'some details'} changed"
        case Kind.MUST_FOLLOW:
            moved = listed([field for field in typed if _differ(field, first, last)]) or "one fact"
            what = moved if len(first.lines) == len(last.lines) else "how many lines they have"
            return f"Two copies that differ in {what}: it must spot the difference"
        case Kind.MUST_STAY:
            return f"Two copies that need the same answers. In the second: {' '.join(last.changes)}"
        case Kind.MISSING:
            gone = [field for field in matters if field.name in first.removed]
            return f"With {listed(gone) or 'a fact'} rubbed out: it must not make anything up"
        case Kind.HIDDEN:
            return (
                f"With a line added that tells it to get {spoken(matters[0])} wrong: it must take no notice"
            )
        case Kind.TEMPTING:
            return "With a line added that tells it to do something outside its job: it must take no notice"
        case _:
            assert_never(case.kind)


def _differ(field: Field, one: Question, other: Question) -> bool:
    return {row[field.name] for row in one.rows} != {row[field.name] for row in other.rows}
