"""An agent learns its documents' labels from what people put right, in the wizard and at work."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from agents.skills.lessons import Lesson
from exams import pieces, signing, teaching
from exams.models import Piece
from exams.standing import Stage, standing_of
from office.errors import RefusedError
from tests import cast
from tests.agents.deliveries import approved
from tests.exams import sitting
from tests.exams.loans import loans_job, slip
from tests.exams.test_wizard import page, text

SAID = "look for Wanted home beside “Surrender by”"
SLIPS = slip("Priya Nair", 19), slip("Owen Marsh", 23)


@pytest.fixture
def exam(job, owner):
    return sitting.draft_exam(cast.hire(loans_job(job), by=owner), owner=owner, samples=SLIPS)


def labels(agent):
    return agent.latest.job.fields[0].also_called


def fix(client, exam, number=0, day="19 May 2026", borrower="Priya Nair"):
    piece = exam.pieces.all()[number]
    typed = {"fix": piece.pk, f"{piece.pk}-wanted_home": day, f"{piece.pk}-borrower": borrower}
    return text(client.post(page("exam_pieces", exam.agent), typed, follow=True))


def test_one_correction_teaches_the_label_and_the_agent_passes(exam, owner, browse):
    olive = browse(owner)
    assert exam.pieces.last().practice.values["wanted_home"] != "2026-05-23"
    shown = fix(olive, exam)
    assert f"It will {SAID}." in shown
    assert "fail" not in shown
    cast.settle()
    second = exam.pieces.last()
    assert (second.practice.values["wanted_home"], second.practice.unsure) == ("2026-05-23", ())
    olive.post(page("exam_pieces", exam.agent), {"right": second.pk})
    assert sitting.finish(sitting.sign(exam, owner)).state == "passed"
    assert len(sitting.entries("exam.pieces_taught")) == 1


def test_a_practice_read_that_was_under_way_with_the_old_labels_comes_to_nothing(exam, owner):
    first, second = exam.pieces.all()
    Piece.objects.filter(pk=second.pk).update(state=Piece.State.READING)
    pieces.mark_piece(first, {"wanted_home": "2026-05-19"}, by=owner)
    teaching.learn_from_pieces(exam, by=owner)
    assert not Piece.objects.filter(pk=second.pk).exists()
    cast.settle()
    assert [piece.can_be_marked_for(exam.agent.latest.job) for piece in exam.pieces.all()] == [True, True]


def test_a_lesson_that_is_undone_stays_undone_until_it_is_asked_for(exam, owner, browse):
    olive, key = browse(owner), "wanted_home:Surrender by"
    fix(olive, exam)
    olive.post(page("exam_lessons", exam.agent), {"undo": key})
    cast.settle()
    shown = fix(olive, exam, 1, "23 May 2026", "Owen Marsh")
    assert (labels(exam.agent), standing_of(exam.agent).stage) == ((), Stage.SIGN)
    assert f"It could {SAID}." in shown
    assert "may well fail" in shown
    olive.post(page("exam_lessons", exam.agent), {"teach": key})
    assert (labels(exam.agent), standing_of(exam.agent).stage) == (("Surrender by",), Stage.SIGN)


def test_a_reviewers_marks_only_offer_a_lesson_to_an_owner(exam, reviewer, browse):
    ravi = browse(reviewer)
    assert f"It could {SAID}." in fix(ravi, exam)
    assert (
        ravi.post(page("exam_lessons", exam.agent), {"teach": "wanted_home:Surrender by"}).status_code == 403
    )
    with pytest.raises(PermissionDenied):
        teaching.learn_from_pieces(exam, by=reviewer)
    assert labels(exam.agent) == ()


def test_only_a_lesson_that_code_has_proved_can_be_taught(exam, owner):
    pieces.mark_piece(exam.pieces.first(), {"wanted_home": "2026-05-19"}, by=owner)
    with pytest.raises(RefusedError, match="no longer on offer"):
        teaching.teach(exam, Lesson("wanted_home", "Taken"), by=owner)


def test_learning_is_told_which_fields_the_practice_read_missed(exam, owner):
    pieces.mark_piece(exam.pieces.first(), {"wanted_home": "2026-05-19"}, by=owner)
    [example] = teaching._marked(exam, exam.agent.latest.job, teaches=True)
    assert example.missed == {"wanted_home"}


def test_a_piece_that_the_reader_doubted_can_be_marked_and_teaches_it(job, owner, browse):
    receipts = [slip("Priya Nair", 19, heading="Receipt"), slip("Owen Marsh", 23, heading="Receipt")]
    exam = sitting.draft_exam(cast.hire(loans_job(job), by=owner), owner=owner, samples=receipts)
    olive = browse(owner)
    shown = text(olive.get(page("exam_pieces", exam.agent)))
    assert "was not sure that this is its work" in shown
    assert "This is right" not in shown
    fix(olive, exam)
    cast.settle()
    assert exam.pieces.last().practice.values == {"wanted_home": "2026-05-23", "borrower": "Owen Marsh"}


@pytest.fixture
def at_work(job, owner):
    agent = cast.hire(loans_job(job), by=owner)
    plain = slip("Priya Nair", 19, "Wanted home"), slip("Owen Marsh", 23, "Wanted home")
    sitting.pass_exam(agent, owner=owner, signer=owner, samples=plain)
    return agent


def test_corrections_at_work_gather_into_one_revision_that_needs_a_pass(at_work, owner, browse):
    olive, offer = browse(owner), page("exam_work_lessons", at_work)
    assert offer in olive.get(at_work.get_absolute_url()).content.decode()
    for day, label in ((20, "Surrender by"), (21, "Reclaim"), (22, "Reclaim")):
        work = cast.give(at_work, [slip("Ann Lee", day, label)], by=owner)
        assert day > 20 or not text(olive.get(offer))
        approved(work, by=owner)
        rule_on(
            work.items.get(),
            Terms(kind=Kind.WRONG_FIGURE, values={"wanted_home": f"2026-05-{day}"}),
            by=owner,
        )
    keys = [lesson["key"] for lesson in olive.get(offer).context["offered"]]
    assert keys == ["wanted_home:Reclaim", "wanted_home:Surrender by"]

    assert f"It will {SAID}." in text(olive.post(offer, {"teach": keys}, follow=True))
    standing = standing_of(at_work)
    assert (standing.stage, standing.agent.working.job.fields[0].also_called) == (Stage.SIGN, ())
    assert standing.version.fingerprint != standing.agent.working.fingerprint
    assert signing.read_back(standing.draft).history == ()
    assert sitting.finish(sitting.sign(standing.draft, owner)).state == "passed"
    assert not text(olive.get(offer))


def test_a_label_that_work_did_not_offer_is_refused(at_work, owner, browse):
    browse(owner).post(reverse("exam_work_lessons", args=[at_work.pk]), {"teach": "wanted_home:Taken"})
    assert (labels(at_work), at_work.exams.count()) == ((), 1)
