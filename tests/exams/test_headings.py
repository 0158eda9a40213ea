from exams import signing
from exams.cases.case import Kind
from exams.headings import heading
from exams.wording import spoken


def test_each_heading_says_what_was_changed(exam):
    paper = signing.read_back(exam)
    said = {case.kind: (case.questions[-1], heading(case, paper)) for case in paper.every_case}

    assert said.keys() == set(Kind) - {Kind.REAL}
    question, words = said[Kind.MISSING]
    assert {field.name for field in paper.what_matters if spoken(field) in words} == {
        name for name, answer in question.answer.items() if answer is None
    }
    question, words = said[Kind.MUST_STAY]
    assert question.changes[0] in words
    for kind in (Kind.CHANGED, Kind.MUST_FOLLOW, Kind.HIDDEN):
        assert "the total" in said[kind][1]
