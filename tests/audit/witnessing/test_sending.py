import pytest
from django.utils import timezone

from audit.backups.restores import record_restore
from audit.models import Sending
from audit.witnessing import schedule
from audit.witnessing.stamps import NotStampedError, stamp
from ledger.models import Entry
from office import tasks
from office.people.signatures import Signature
from probation import stopping
from tests.audit.packs import check, export_files
from tests.audit.witnessing.authority import serving
from tests.smtp_sink import sink  # noqa: F401

# ruff: noqa: F811

ASHA = "asha@books.example"
PAGE = "/safekeeping/checkpoints/"


@pytest.fixture
def authority(tmp_path):
    with serving(tmp_path) as authority:
        yield authority


def tick():
    schedule.send_if_due()
    tasks.run_due()


def test_what_is_mailed_checks_a_pack_and_its_stamp(sink, authority, owner, accountant, browse, tmp_path):
    form = {"addresses": " Asha@Books.example,\r\n", "often": "off", "authority": authority.url}
    client = browse(owner)
    assert "certificate too" in client.post(PAGE, form).text
    assert "not a certificate" in client.post(PAGE, form | {"certificates": "?"}).text
    client.post(PAGE, form | {"certificates": authority.root.replace("\n", "\r\n")})
    client.post(f"{PAGE}send/")
    tick()

    [message] = sink.messages
    attached = {part.get_filename(): part.get_content() for part in message.iter_attachments()}
    kept = {"key": attached["verifier-key.txt"].decode(), "since": attached["checkpoint.txt"].decode()}
    assert "is verified" in check(export_files(), **kept).headline
    for name, data in attached.items():
        (tmp_path / name).write_bytes(data)
    command = message.get_body().get_content().partition("openssl")[2]
    assert b"Verification: OK" in authority.openssl(command)
    download = browse(accountant).get(f"{PAGE}{Sending.objects.get().pk}/stamp/")
    assert download.getvalue() == attached["checkpoint.tsr"]
    assert sink.recipients == [[ASHA]]
    assert Entry.objects.get(kind="checkpoint.sent").facts["stamp"]


def test_a_stamp_must_answer_this_request_under_the_given_certificate(authority, tmp_path):
    earlier = stamp(b"note", authority.url, authority.root).reply
    with pytest.raises(NotStampedError, match="not signed under"):
        stamp(b"note", authority.url, (tmp_path / "other.pem").read_text())
    for answer in (
        lambda query: earlier,
        lambda query: authority.stamp(query[:40] + bytes(8) + query[48:]),  # another digest
        lambda query: authority.stamp(query)[:-4] + bytes(4),  # a damaged signature
        lambda query: b"<html>",
    ):
        authority.answer = answer
        with pytest.raises(NotStampedError):
            stamp(b"note", authority.url, authority.root)


def test_it_goes_without_a_stamp_and_says_so(sink, authority, owner, browse):
    authority.answer = lambda query: b""
    schedule.arrange(
        addresses=[ASHA], often="daily", authority=authority.url, certificates=authority.root, by=owner
    )
    tick()
    assert len(list(sink.messages[0].iter_attachments())) == 2
    assert "It has no time stamp" in browse(owner).get(PAGE).text


@pytest.mark.parametrize(("often", "sent"), [("off", 0), ("daily", 4), ("weekly", 3), ("monthly", 2)])
def test_one_goes_in_each_of_the_business_s_periods(sink, owner, clock, often, sent):
    schedule.arrange(addresses=[ASHA], often=often, by=owner)
    for at in ("10-05T09:00", "10-05T22:30", "10-05T23:30", "10-12T09:00", "11-01T09:00"):
        clock.move_to(f"2026-{at}Z")
        tick()
    assert len(sink.messages) == sent


@pytest.mark.parametrize(("verdict", "states"), [("451 Later", ["sent", "failed"]), (None, ["unknown"])])
def test_only_a_certain_failure_is_tried_again(sink, owner, clock, browse, verdict, states):
    schedule.arrange(addresses=[ASHA], often="weekly", by=owner)
    sink.verdict = verdict
    tick()
    tick()
    assert "There was a problem with the last one" in browse(owner).get("/safekeeping/").text
    sink.verdict = "250 OK"
    clock.shift(schedule.TRY_AGAIN_AFTER)
    tick()
    assert [sending.state for sending in Sending.objects.all()] == states
    assert Entry.objects.filter(kind="checkpoint.not_sent").count() == 1


def test_nothing_goes_from_a_restored_office_until_it_resumes_and_then_it_says_why(sink, owner):
    schedule.arrange(addresses=[ASHA], often="daily", by=owner)
    schedule.send_now(by=owner)
    record_restore(taken_at=timezone.now(), lost=None)
    tick()
    assert sink.messages == []
    stopping.resume(Signature(owner, "0" * 64), facts={}, details={})
    schedule.send_now(by=owner)
    tick()
    assert "went back to a backup taken on" in sink.messages[0].get_body().get_content()


def test_an_accountant_who_was_sent_none_is_told_how_to_get_one(accountant, browse):
    assert "An owner can have them mailed to you" in browse(accountant).get(PAGE).text
