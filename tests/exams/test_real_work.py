import pytest
from django.urls import reverse

from exams import drafts, pieces, real_work, signing
from exams.cases.case import Kind
from office.errors import RefusedError
from probation import corrections, decisions
from tests import cast
from tests.agents import quarter
from tests.agents.quarter import bill
from tests.exams import sitting


def offered(exam):
    return [one.sentence for one in real_work.offered_for(exam)]


def test_a_corrected_misreading_comes_first_and_brings_its_answer(ivy, owner, browse):
    work = quarter.do(ivy, [bill("A-101"), bill("A-102")], by=owner)
    ruling = quarter.rule(work, "A-102", "wrong_figure", values={"number": "Z-909"}, by=owner)
    exam = drafts.put_in_order(ivy, ivy.latest.job.priorities, by=owner)
    assert offered(exam)[0] == f"It was put right at work. {ruling.sentence}"

    browse(owner).post(reverse("exam_add_pieces", args=[ivy.pk]), {"real": ruling.item_id})
    cast.settle()
    assert 'value="Z-909"' in browse(owner).get(reverse("exam_pieces", args=[ivy.pk])).text
    assert (exam.pieces.get().is_marked, exam.pieces.get().is_extra) == (False, False)
    assert ruling.item not in [one.item for one in real_work.offered_for(exam)]


def test_decisions_and_a_safety_correction_join_the_next_exam(ivy, owner, reviewer):
    approved, refused, unsafe, _ = (cast.waiting(cast.give(ivy, [s], by=owner)) for s in cast.invoices(4))
    decisions.approve(approved, approved.digest, by=reviewer)
    cast.settle()
    decisions.refuse(refused, refused.digest, reason="Not ours.", by=reviewer)
    corrections.correct(unsafe, reason="It is a forgery.", by=reviewer)
    cast.settle()
    exam = sitting.set_exam(ivy, owner=owner)
    assert [sentence.split()[-1] for sentence in offered(exam)] == ["correction.", "refused.", "approved."]

    for one in real_work.offered_for(exam):
        real_work.add_from_work(exam, str(one.item.pk), by=owner)
    cast.settle()
    with pytest.raises(RefusedError, match="any others that you added"):
        signing.read_back(exam)
    for piece in exam.pieces.filter(is_extra=True):
        pieces.mark_piece(piece, left_out=piece.source.work_id == unsafe.work, by=owner)

    attempt = sitting.finish(sitting.sign(exam, reviewer))
    assert [case.kind for case in attempt.exam.paper.cases[12:]] == [Kind.REAL] * 3
    assert (attempt.state, attempt.score.cases, attempt.score.vetoes) == ("failed", 15, 1)
