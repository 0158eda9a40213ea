"""What goes to the gate is the reply as it was written, or else the owner's fallback."""

from dataclasses import replace

import pytest

from agents.inbox import ruled_rows
from agents.models import Work
from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from agents.work.routing import try_again
from agents.writing.question import Written
from office.contacts import book
from probation.decisions import refuse
from probation.models import Request
from tests import cast
from tests.agents.deliveries import FIELDS, REPLY, approved
from tests.agents.tools.scene import TOM, Clerk, email

FALLBACK = "Thank you. We will be in touch."
WRITTEN = "Thank you for the delivery. We have 3 hinges. We have 1 latches."
DELIVERY = email(words="3 of 5 hinges\n1 of 2 latches")


@pytest.fixture
def dot(hire_dot, script, owner):
    book.add(TOM, by=owner)
    script.otherwise = lambda prompt: {"text": WRITTEN} if prompt.answer is Written else None
    tools = ("read_documents", "add_rows", "send_mail")
    return hire_dot(fields=(*FIELDS, REPLY), tools=tools, fallback=FALLBACK)


def approve_as_ruled(work, terms, by):
    rule_on(work.items.get(line=0), terms, by=by)
    request = cast.waiting(work)
    ruled_rows.approve(request, request.digest, ruled_rows.digest_of(ruled_rows.rows_now(request)), by=by)
    cast.settle()


def test_the_reply_goes_once_and_whole_after_its_rows(dot, owner, sink):
    work = cast.give(dot, [DELIVERY], by=owner)
    rows, letter = approved(work, by=owner), approved(work, by=owner)

    assert [row["values"]["reply"] for row in rows.arguments["rows"]] == [WRITTEN, None]
    assert (letter.arguments["subject"], letter.arguments["body"]) == ("Re: A question", WRITTEN)
    assert (sink.recipients, work.state) == ([[TOM]], "done")


def test_refused_rows_are_not_confirmed_to_the_sender(dot, owner):
    work = cast.give(dot, [DELIVERY], by=owner)
    request = cast.waiting(work)
    refuse(request, request.digest, reason="Not ours.", by=owner)
    cast.settle()

    assert not Request.objects.filter(tool="send_mail").exists()


def test_a_reply_whose_facts_were_corrected_gives_way_to_the_fallback(dot, owner):
    work = cast.give(dot, [DELIVERY], by=owner)
    approve_as_ruled(work, Terms(kind=Kind.WRONG_FIGURE, values={"delivered": "4"}), owner)

    assert cast.waiting(work).arguments["body"] == FALLBACK


def test_a_reply_that_a_person_rewrote_goes_in_their_words(dot, owner):
    work = cast.give(dot, [DELIVERY], by=owner)
    approve_as_ruled(
        work, Terms(kind=Kind.WRONG_FIGURE, values={"delivered": "4", "reply": "Four came."}), owner
    )

    assert cast.waiting(work).arguments["body"] == "Four came."


def test_an_email_left_without_a_reply_comes_back_to_a_person(hire_dot, script, owner):
    script.otherwise = lambda prompt: {"text": "Dear {name}"} if prompt.answer is Written else None
    dot = hire_dot(fields=(*FIELDS, REPLY), tools=("read_documents", "add_rows", "send_mail"))
    work = cast.give(dot, [DELIVERY], by=owner)
    approved(work, by=owner)

    assert (work.state, work.why) == ("handed_back", "1 email got no reply.")


@pytest.mark.parametrize(
    ("words", "reason"),
    [("2 of 2 knobs", "earned"), ("2 of 2 knobs?", "not_covered"), ("1 of 2 latches", "not_covered")],
    ids=["sure", "unsure", "answered before"],
)
def test_an_earned_freedom_covers_a_first_reply_that_is_in_no_doubt(
    hire_dot, script, owner, sink, words, reason
):
    book.add(TOM, by=owner)
    dot = hire_dot(fields=(*FIELDS, REPLY), tools=("read_documents", "send_mail"), fallback=FALLBACK)
    approved(cast.give(dot, [email(words="1 of 2 latches")], by=owner), by=owner)
    Clerk(dot, script, owner).earns("send_mail")
    work = cast.give(dot, [email(words=words)], by=owner)

    assert Request.objects.get(work=work.pk, tool="send_mail").reason == reason


@pytest.mark.parametrize(
    "sent",
    [
        replace(email(words="2 of 2 knobs"), data=b"Auto-Submitted: auto-replied\n" + DELIVERY.data),
        email(words="2 of 2 knobs", attached={"more.pdf": "%PDF-1.7 broken"}),
    ],
    ids=["from a machine", "partly unreadable"],
)
def test_an_earned_freedom_does_not_cover_a_reply_to(hire_dot, script, owner, sink, sent):
    book.add(TOM, by=owner)
    dot = hire_dot(fields=(*FIELDS, REPLY), tools=("read_documents", "send_mail"), fallback=FALLBACK)
    approved(cast.give(dot, [email(words="1 of 2 latches")], by=owner), by=owner)
    Clerk(dot, script, owner).earns("send_mail")
    work = cast.give(dot, [sent], by=owner)

    assert Request.objects.get(work=work.pk, tool="send_mail").reason == "not_covered"


def test_an_email_with_rows_in_its_attachment_too_gets_one_reply(dot, owner, sink):
    sent = email(words="3 of 5 hinges\n1 of 2 latches", attached={"more.txt": "2 of 2 knobs"})
    work = cast.give(dot, [sent], by=owner)
    approved(work, by=owner)

    assert (approved(work, by=owner).arguments["body"], work.state) == (FALLBACK, "done")


def test_a_waiting_reply_is_not_sent_once_its_rows_have_been_corrected(dot, owner, sink):
    work = cast.give(dot, [DELIVERY], by=owner)
    approved(work, by=owner)
    rule_on(work.items.get(line=1), Terms(kind=Kind.WRONG_FIGURE, values={"delivered": "2"}), by=owner)
    approved(work, by=owner)

    assert (sink.recipients, cast.waiting(work).arguments["body"]) == ([], FALLBACK)


def test_a_correction_after_the_reply_has_gone_brings_no_second_one(dot, owner, sink):
    work = cast.give(dot, [DELIVERY], by=owner)
    approved(work, by=owner), approved(work, by=owner)
    rule_on(work.items.get(line=1), Terms(kind=Kind.WRONG_FIGURE, values={"delivered": "2"}), by=owner)
    Work.objects.update(state=Work.State.HANDED_BACK)
    try_again(work, by=owner)
    cast.settle()

    assert Request.objects.filter(tool="send_mail").count() == 1
