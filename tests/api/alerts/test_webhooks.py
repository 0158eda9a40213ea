import ssl
from datetime import timedelta

import pytest
import trustme
from django.db import transaction
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from api.alerts import outlets
from api.alerts.models import Delivery, Off
from api.alerts.webhooks import arranging, delivering, events, posting, signing
from audit.telling.wording import WORDING
from ledger.entries import record
from ledger.models import Entry
from ledger.sealing import seal
from office.errors import RefusedError
from tests.api.alerts.chores import alerts_after, finish, subjects, webhooks
from tests.api.alerts.receiver import receiving


@transaction.atomic
def happen(many=1):
    for number in range(many):
        record("request.expired", facts={"seq": number})


def verified(post, secret):
    return Verifier(secret).verify(post.body, post.headers)


def now(webhook):
    webhook.refresh_from_db()
    return webhook


def test_chosen_events_arrive_once_signed_and_without_details(scene, webhook, receiver):
    request = scene.ask(text="Pay Marguerite")
    scene.run(scene.approve(request))
    scene.ask("no_such_tool")
    webhooks()
    webhooks()

    assert receiver.events == ["request.approved", "request.waiting"]
    [secret] = signing.secrets_of(webhook)
    message = next(
        m for post in receiver.posts if (m := verified(post, secret))["type"] == "request.approved"
    )
    entry = Entry.objects.get(kind="request.approved")
    assert message == {
        "type": "request.approved",
        "timestamp": "2027-01-11T09:00:00+00:00",
        "data": {
            "position": entry.position.index,
            "actor": str(scene.owner.pk),
            "agent": str(scene.agent.pk),
            "subject": str(request.pk),
            "facts": entry.facts,
            "url": f"http://127.0.0.1:8000/ledger/{entry.pk}/",
        },
    }
    assert not any(b"Marguerite" in post.body or b"Ivy" in post.body for post in receiver.posts)


def test_every_event_is_a_kind_of_entry():
    assert events.in_groups(events.GROUPS) - WORDING.keys() == {"request.waiting"}


def test_it_gets_no_history_and_nothing_unsealed(owner, receiver):
    happen()
    seal()
    arranging.add_webhook(name="Books", address=receiver.url, events=["decisions"], by=owner)
    happen(2)
    finish(delivering.send_webhooks())
    assert receiver.posts == []
    webhooks()
    assert len(receiver.posts) == 2


def test_an_entry_that_commits_late_with_a_low_id_is_sent(webhook, receiver):
    def commit(id_):
        body = bytes(first.body).replace(b'"seq":0', b'"seq":%d' % id_)
        Entry.objects.create(pk=id_, body=body, kind=first.kind, at=first.at)
        webhooks()

    happen()
    first = Entry.objects.latest("pk")
    commit(first.pk + 9)
    commit(first.pk + 5)
    assert len({post.headers["webhook-id"] for post in receiver.posts}) == 3


def test_it_is_tried_for_a_day_then_switched_off_and_loses_nothing(
    webhook, receiver, sink, owner, clock, browse
):
    receiver.status = 500
    happen()
    webhooks()
    webhooks()
    assert len(receiver.posts) == 1
    while not now(webhook).off:
        clock.move_to(Delivery.objects.get().due_at)
        webhooks()
    stamps = [int(post.headers["webhook-timestamp"]) for post in receiver.posts]
    assert (len(stamps), len({post.headers["webhook-id"] for post in receiver.posts})) == (9, 1)
    assert 24 <= (stamps[-1] - stamps[0]) / 3600 < 28
    assert Entry.objects.get(kind="webhook.switched_off").facts == {"why": "failing"}
    assert "nothing had got through for a day" in browse(owner).get("/settings/alerts/").text
    alerts_after(clock, minutes=1)
    assert subjects(owner, sink) == ["A channel or webhook is not working"]

    receiver.status, receiver.posts = 204, []
    happen()
    webhooks()
    with pytest.raises(RefusedError, match="Switch it on"):
        arranging.resend(webhook, by=owner)
    assert receiver.posts == []
    outlets.switch_on(webhook, by=owner)
    assert arranging.resend(now(webhook), by=owner) == 1
    webhooks()
    assert list(Delivery.objects.values_list("state", flat=True)) == ["sent", "sent"]


def test_a_weekend_with_the_office_off_is_not_lasting_failure(webhook, receiver, clock):
    receiver.status = 500
    happen()
    webhooks()
    clock.shift(timedelta(days=3))
    webhooks()
    assert (len(receiver.posts), now(webhook).off) == (2, "")


def test_gone_means_stop(webhook, receiver):
    receiver.status = 410
    happen(20)
    webhooks()
    assert (len(receiver.posts), now(webhook).off) == (delivering.AT_ONCE, Off.GONE)


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [("600", 600), ("Mon, 11 Jan 2027 09:05:00 GMT", 300), ("9" * 40, 30), ("99999", 3600)],
)
def test_a_busy_receiver_is_left_alone_for_as_long_as_it_asks(webhook, receiver, clock, asked, seconds):
    receiver.status, receiver.reply_headers = 429, {"Retry-After": asked}
    happen(20)
    webhooks()
    receiver.status = 200
    for wait, sent in ((seconds - 1, 0), (1, 20)):
        clock.shift(timedelta(seconds=wait))
        webhooks()
        assert Delivery.objects.filter(state="sent").count() == sent


def test_a_delivery_that_is_refused_holds_up_no_other(webhook, receiver):
    receiver.behave = lambda handler, post: 500 if post.json["data"]["facts"]["seq"] == 0 else 200
    happen(20)
    webhooks()
    assert (Delivery.objects.filter(state="sent").count(), now(webhook).failures) == (19, 0)


def test_a_slow_receiver_holds_up_neither_the_chore_nor_another_and_is_sent_it_once(webhook, receiver, owner):
    receiver.behave = lambda *_: 200 if receiver.over.wait(10) else 500
    happen()
    seal()
    slow = delivering.send_webhooks()
    with receiving() as quick:
        arranging.add_webhook(name="Quick", address=quick.url, events=["decisions"], by=owner)
        quick.behave = lambda *_: receiver.over.set()
        happen(2)
        webhooks()
    finish(slow)
    webhooks()
    assert (len(receiver.posts), len(quick.posts)) == (3, 2)
    assert not Delivery.objects.exclude(state="sent").exists()


def test_a_redirect_is_not_followed(webhook, receiver):
    with receiving() as elsewhere:
        receiver.status, receiver.reply_headers = 307, {"Location": elsewhere.url}
        assert "does not follow" in arranging.try_out(webhook)
    assert elsewhere.posts == []


def test_an_endless_or_senseless_answer_is_cut_short(webhook, receiver, monkeypatch):
    def for_ever(start):
        def behave(handler, post):
            handler.wfile.write(start)
            while not receiver.over.wait(0.01):
                handler.wfile.write(b"x")
            return False

        receiver.behave = behave
        return arranging.try_out(webhook)

    assert for_ever(b"HTTP/1.1 200 OK\r\n\r\n") == ""
    assert "made no sense" in for_ever(b"HTTP/1.1 200 OK\r\nX: " + b"x" * 500_000)
    monkeypatch.setattr(posting, "DEADLINE", 0.2)
    assert "did not answer within" in for_ever(b"HTTP/1.1 200 OK\r\nX: ")


def test_the_certificate_must_be_for_the_name_in_the_address(owner, receiver, monkeypatch, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    for name, failure, posts in (("localhost", "", 1), ("other.example", "It could not prove who it is", 0)):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(tls)
        with receiving(tls) as secure:
            host = f"localhost:{secure.server_port}"
            webhook = arranging.add_webhook(name=name, address=f"https://{host}/", events=["rows"], by=owner)
            assert arranging.try_out(webhook).partition(",")[0] == failure
        assert [post.headers["Host"] for post in secure.posts] == [host] * posts


def test_a_replaced_secret_signs_for_one_more_day(webhook, receiver, owner, clock):
    [old] = signing.secrets_of(webhook)
    arranging.replace_secret(webhook, by=owner)
    new, _ = signing.secrets_of(now(webhook))
    arranging.try_out(webhook)
    assert verified(receiver.posts[0], old)["type"] == verified(receiver.posts[0], new)["type"] == "ping"

    clock.shift(timedelta(days=1))
    arranging.try_out(webhook)
    assert verified(receiver.posts[1], new)
    with pytest.raises(WebhookVerificationError):
        verified(receiver.posts[1], old)


def test_old_deliveries_are_forgotten_unless_still_waiting(webhook, receiver, clock):
    receiver.behave = lambda handler, post: 200 if post.json["data"]["facts"]["seq"] else 500
    happen(2)
    webhooks()
    for days, left in ((29, 2), (2, 1)):
        clock.shift(timedelta(days=days))
        delivering.forget_old_deliveries()
        assert Delivery.objects.count() == left
