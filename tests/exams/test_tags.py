from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from exams import drafts, pieces
from office import business
from tests import cast
from tests.exams import sitting


def render(source, **context):
    return " ".join(Template("{% load exams %}" + source).render(Context(context)).split())


def told(person):
    return render("{% exams_to_sign user %}", user=person)


def test_the_named_signer_is_told_until_it_is_signed(exam, owner, reviewer, accountant):
    assert "Ivy’s exam is waiting for your signature" in told(reviewer)
    assert told(owner) == told(accountant) == ""
    sitting.sign(exam, reviewer)
    assert told(reviewer) == ""


def test_others_are_told_when_the_named_signer_is_barred(exam, owner, reviewer):
    rosa = cast.invite("reviewer", "Rosa Bell", by=owner)
    business.describe(name=cast.COMPANY, time_zone="Europe/London", separate_signers=True, by=owner)
    pieces.mark_piece(exam.pieces.first(), by=reviewer)
    assert [bool(told(person)) for person in (owner, reviewer, rosa)] == [False, False, True]


def test_an_exam_that_is_not_ready_does_not_crowd_out_one_that_is(exam, job, owner, reviewer, monkeypatch):
    monkeypatch.setattr("exams.templatetags.exams.MOST_TO_SIGN", 1)
    half_set = drafts.put_in_order(cast.hire(job, by=owner), job.priorities, by=owner)
    piece = exam.pieces.first()
    piece.pk, piece.exam = None, half_set
    piece.save(force_insert=True)
    assert told(reviewer).count("is waiting for your signature") == 1


def test_the_card_shows_the_attempts_and_the_next_step(failure, owner):
    card = render("{% exam_card agent %}", agent=failure.exam.agent, user=owner)
    assert failure.sentence in card
    assert f'href="{failure.get_absolute_url()}">See what went wrong' in card


def test_badges_take_the_same_queries_for_any_number_of_agents(exam, job, owner):
    def badges(agents):
        with CaptureQueriesContext(connection) as queries:
            page = render("{% for each in agents %}{% exam_status each agents %}{% endfor %}", agents=agents)
        return page, len(queries)

    _, for_one = badges([exam.agent])
    page, for_three = badges([exam.agent, cast.hire(job, by=owner), cast.hire(job, by=owner)])
    assert (page.count("Exam to sign"), page.count("Needs an exam"), for_three) == (1, 2, for_one)
