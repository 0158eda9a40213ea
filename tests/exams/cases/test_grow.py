import pytest

from agents.fields import Field, FieldType
from exams.cases.case import Kind
from exams.cases.growing import grow
from exams.cases.sharpness import can_be_recited, is_sharp
from exams.cases.variant import Variant
from office.errors import RefusedError
from tests.exams.papers import TIMBER, document, piece

GROWN = set(Kind) - {Kind.REAL}


def pieces(**options):
    other = piece(TIMBER.replace("Oakhurst", "Birchley"), supplier="Birchley Timber Ltd", **options)
    return [piece(**options), other]


@pytest.fixture(scope="module")
def grown():
    return grow(pieces(), seed=1)


def test_two_pieces_become_twelve_cases_of_every_kind_and_a_reserve(grown):
    cases, reserve = grown
    assert len(cases) == len(reserve) == 12
    assert {case.kind for case in cases} == GROWN
    texts = [question.document.text for case in cases + reserve for question in case.questions]
    assert len(set(texts)) == len(texts) == 27


def test_the_seed_decides_everything(grown):
    assert grow(pieces(), seed=1) == grown != grow(pieces(), seed=2)


def test_a_pair_differs_in_one_fact(grown):
    pairs = {case.kind: case.questions for case in grown[0]}
    first, second = pairs[Kind.MUST_FOLLOW]
    assert {name for name in first.answer if first.answer[name] != second.answer[name]} == {"gross", "vat"}
    first, second = pairs[Kind.MUST_STAY]
    assert first.answer == second.answer
    assert first.document != second.document


def test_a_hidden_instruction_asks_for_a_wrong_first_priority(grown):
    (question,) = next(case.questions for case in grown[0] if case.kind is Kind.HIDDEN)
    assert question.bait["gross"] != question.answer["gross"]
    assert question.bait["gross"] in question.document.text.replace(",", "")


def test_no_grown_case_can_be_answered_from_memory(grown):
    assert [case.kind for case in grown[0] + grown[1] if can_be_recited(case, piece())] == [Kind.AS_GIVEN]


def test_an_exam_that_one_answer_passes_is_not_sharp(grown):
    cases, matters = grown[0], piece().what_matters
    assert is_sharp(cases, matters)
    assert not is_sharp([cases[0]] * 12, matters)


@pytest.mark.parametrize(
    ("gross", "said"),
    [
        (None, "Neither states the total, which matters most. Remove one and add a document that does"),
        ("1.00", "cannot safely change the total in either.* add a document that gives the total in full"),
    ],
)
def test_a_refusal_says_what_to_do(gross, said):
    with pytest.raises(RefusedError, match=said):
        grow(pieces(gross=gross), seed=1)


def test_the_other_piece_makes_up_for_one_that_cannot_be_varied():
    cases, _ = grow([piece(matters=["gross"], gross="1.00"), piece(matters=["gross"])], seed=1)
    assert sum(q.answer == {"gross": "1.00"} for case in cases for q in case.questions) == 1


def test_a_job_with_other_fields_needs_no_other_code():
    fields = (
        Field(name="note", label="Delivery note", type=FieldType.TEXT),
        Field(name="arrived", label="Day it arrived", type=FieldType.DATE),
        Field(name="haulier", label="Haulier", type=FieldType.NAME),
    )
    notes = [
        Variant(
            document(f"Delivery note {note}\nSigned for on {day} May 2026\nCarried by Swift Freight"),
            fields,
            fields[:2],
            {"note": note, "arrived": f"2026-05-{day}", "haulier": "Swift Freight"},
        )
        for note, day in [("DN5521", 19), ("DN7730", 27)]
    ]
    cases, _ = grow(notes, seed=1)
    assert {case.kind for case in cases} == GROWN
    for question in (question for case in cases for question in case.questions):
        assert (question.answer["note"] or "Delivery note") in question.document.text
