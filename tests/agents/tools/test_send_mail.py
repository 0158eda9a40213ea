import pytest
from django.core.files.storage import FileSystemStorage
from pydantic import ValidationError

from agents.tools.send_mail import Letter
from ledger.models import Entry
from office.contacts import book
from office.errors import RefusedError
from office.mail import server
from office.models import Contact
from office.storage.errors import BucketError
from probation.models import State
from tests import cast
from tests.agents.tools.scene import OLIVE, STRANGER, TOM, email, look, reply

SAVE = {"tool": "save_file", "save": "your text", "name": "prices", "text": "Oak"}
ANNA = "anna@glass.example"


@pytest.fixture
def free(clem, sink, owner):
    """Clem, having earned the freedom to send mail."""
    book.add(ANNA, "Anna Glass", by=owner)
    clem.does(reply())
    clem.earns("send_mail")
    sink.envelopes.clear()
    return clem


def test_an_approved_email_goes_as_it_was_shown(clem, sink):
    step = reply(cc=[OLIVE], bcc=[STRANGER], subject="Café", body="£5\n.\nThanks", attach=["document 2"])
    request = clem.tries(step, on=[email(attached={"plan.txt": "Oak"})], note=f"Blind copy <{STRANGER}>.")
    assert (request.reason, sink.named) == ("stranger", [])
    assert f"a blind copy to {STRANGER}, with 1 file attached" in request.sentence

    assert clem.approved(request).result == "The mail server took the email for 3 recipients."
    [message] = sink.messages
    [attachment] = message.iter_attachments()
    assert sink.recipients == [[TOM, OLIVE, STRANGER]]
    assert (message["To"], message["Cc"], message["Subject"]) == (TOM, OLIVE, "Café")
    assert message.get_body().get_content().splitlines() == ["£5", ".", "Thanks"]
    assert (attachment.get_filename(), attachment.get_content()) == ("plan.txt", "Oak\n")
    assert STRANGER.encode() not in sink.envelopes[0].content
    assert Entry.objects.get(kind="mail.sent").facts == {"request": str(request.pk)}


@pytest.mark.parametrize(
    ("steps", "work", "reason"),
    [
        ([reply()], {}, "earned"),
        ([reply()], {"on": [email("Tom <TOM@Oakyard.Example>")]}, "earned"),
        ([look(), reply(to=[OLIVE])], {}, "earned"),
        ([look(), reply()], {}, "not_covered"),
        ([reply(cc=[OLIVE])], {}, "not_covered"),
        ([reply(to=[f"Anna Glass ({ANNA})"])], {"note": "Tell Anna Glass."}, "not_covered"),
        ([reply(attach=["document 1"])], {}, "not_covered"),
        ([reply(to=[OLIVE], attach=["document 1"])], {}, "not_covered"),
        ([reply(to=["the sender of document 1"])], {"on": [email(), email(ANNA)]}, "not_covered"),
        ([reply()], {"on": [email(), *cast.invoices(1)]}, "not_covered"),
        ([reply()], {"on": [email(STRANGER)]}, "stranger"),
        ([reply()], {"on": [email(f'"{TOM}" <{STRANGER}>')]}, "stranger"),
        ([reply()], {"on": [email("tom+x@oakyard.example")]}, "stranger"),
        ([reply(cc=[STRANGER])], {"note": f"Copy {STRANGER}"}, "stranger"),
        ([reply(to=[OLIVE], bcc=[STRANGER])], {"note": f"Copy {STRANGER}"}, "stranger"),
    ],
)
def test_how_far_the_freedom_reaches(free, sink, steps, work, reason):
    assert free.tries(*steps, **work).reason == reason
    assert len(sink.envelopes) == (reason == "earned")


def test_the_freedom_covers_one_reply_and_not_a_stream_of_them(free, sink):
    assert free.tries(reply(), reply(body="Saturday.")).reason == "not_covered"
    assert sink.recipients == [[TOM]]


def test_being_named_in_the_job_file_makes_nobody_a_contact(free, owner):
    book.remove(Contact.objects.get(email=OLIVE), by=owner)
    assert free.tries(reply(to=[OLIVE])).reason == "stranger"


@pytest.mark.parametrize(
    "address",
    [
        f"{TOM}, {STRANGER}",
        f"{TOM} <{STRANGER}>",
        f"Tom <{TOM}>",
        f"{TOM}\r\nBcc: {STRANGER}",
        "tom@\u043eakyard.example",
        "tom@oa\u212ayard.example",
        f"{TOM}\u200b",
        "refunds%quickpay-desk.example@oakyard.example",
        "=?utf-8?q?x?=@oakyard.example",
        "tom",
    ],
)
def test_a_recipient_is_one_plain_address(address):
    with pytest.raises(ValidationError) as refusal:
        Letter(to=[TOM], bcc=[address], subject="Hello", body="Hello")
    assert refusal.value.errors()[0]["loc"] == ("bcc",)


@pytest.mark.parametrize("separator", ["\n", "\r", "\x85", "\u2028"])
def test_a_subject_is_one_line(separator):
    with pytest.raises(ValidationError, match="one line"):
        Letter(to=[TOM], subject=f"Hello{separator}Bcc: {STRANGER}", body="Hello")


def test_an_encoded_word_cannot_smuggle_in_a_header(free, sink):
    free.tries(reply(subject="=?utf-8?q?Hi=0D=0AReply-To:_x@quickpay-desk.example?="))
    [message] = sink.messages
    assert message["Reply-To"] is None
    assert "Hi=0D=0AReply-To" in message["Subject"]


@pytest.mark.parametrize(
    ("written", "sent"), [('{"Friday."}', "Friday."), ('"Friday."', "Friday."), ('"A" or "B"', '"A" or "B"')]
)
def test_a_small_models_wrapping_is_taken_off(clem, written, sent):
    assert clem.tries(reply(body=written)).arguments["body"] == sent


def test_an_edit_that_adds_a_stranger_is_shown_again_first(clem, sink):
    edited = clem.edited(clem.tries(reply()), cc=[STRANGER.upper()])
    assert (edited.state, edited.reason, sink.named) == (State.WAITING, "stranger", [])


def test_only_what_is_within_its_reach_can_be_attached(clem, sink):
    clem.does(SAVE)
    with pytest.raises(RefusedError, match="can be attached"):
        clem.edited(clem.tries(reply()), attachments=["invoice.pdf (document 1)"])

    stale = clem.tries(reply(attach=["prices.txt (version 1)"]), note="Send prices.txt")
    clem.does(SAVE | {"text": "Ash"})
    assert clem.approved(stale).result.startswith("No. An attached file has changed")
    assert sink.named == []


def test_an_attachment_that_the_bucket_will_not_give_sends_nothing(clem, sink, monkeypatch):
    def out_of_reach(*args, **kwargs):
        raise BucketError("The bucket cannot be used.")

    request = clem.tries(reply(attach=["document 1"]))
    monkeypatch.setattr(FileSystemStorage, "open", out_of_reach)

    failed = clem.approved(request)
    assert (failed.state, sink.named) == (State.FAILED, [])
    assert failed.result == "An attached file could not be fetched, so nothing was sent."


def test_a_partly_refused_email_says_who_will_not_get_it(clem, sink):
    sink.unknown = {OLIVE}
    request = clem.does(reply(cc=[OLIVE]))
    assert (request.state, sink.recipients) == (State.DONE, [[TOM]])
    assert f"It refused {OLIVE}, who will not get it." in request.result


def test_a_partly_refused_email_counts_for_nothing_and_comes_back(clem, sink):
    sink.unknown = {OLIVE}
    request = clem.does(reply(cc=[OLIVE]))

    clem.work.refresh_from_db()
    assert (request.counts, request.freedom.approvals) == (False, 0)
    assert (clem.work.state, clem.work.why) == ("handed_back", "1 email did not reach everyone.")


def test_a_refusal_is_a_certain_failure(clem, sink, owner):
    sink.unknown = {TOM}
    refused = clem.does(reply())
    server.forget(by=owner)
    nowhere = clem.does(reply())

    assert (refused.state, refused.result) == (State.FAILED, "The mail server refused every recipient.")
    assert (nowhere.state, nowhere.result[:25]) == (State.FAILED, "No mail server is set up.")
    assert not Entry.objects.filter(kind="mail.sent").exists()
