import re

from django.db import transaction
from standardwebhooks import Webhook as Verifier

from api.alerts import outlets
from api.alerts.models import Channel, Subscriber, Webhook
from audit.telling.wording import WORDING
from ledger.entries import record
from ledger.models import Entry
from tests.api.alerts.chores import webhooks

NEW_WEBHOOK = "/settings/alerts/webhooks/new/"


def secret_on(page):
    return re.findall(r"whsec_[\w+/=]+", page.text)


def test_a_reviewer_has_a_page_of_their_own_and_an_accountant_has_none(reviewer, accountant, sink, browse):
    client = browse(reviewer)
    page = client.get("/alerts/")
    assert "A request is waiting" in page.text
    assert "budget" not in page.text

    client.post("/alerts/", {"topics": ["ready"], "pace": 60})
    theirs = Subscriber.objects.get(person=reviewer)
    assert (theirs.chosen, theirs.pace) == (["ready"], 60)
    assert "The test was sent." in client.post("/alerts/test/", follow=True).text
    assert sink.recipients == [[reviewer.email]]

    assert client.get("/settings/alerts/").status_code == 403
    assert browse(accountant).get("/alerts/").status_code == 403


def test_without_a_mail_server_the_page_says_so(owner, browse):
    assert "has no mail server" in browse(owner).get("/alerts/").text


def test_a_webhook_from_adding_to_removing(owner, receiver, browse):
    client = browse(owner)
    page = client.post(
        NEW_WEBHOOK, {"name": "Books", "address": receiver.url, "events": ["rows"]}, follow=True
    )
    here, [first] = Webhook.objects.get().get_absolute_url(), secret_on(page)
    assert "no-store" in page["Cache-Control"]
    assert "hush" not in page.text
    assert secret_on(client.get(here)) == []

    [second] = secret_on(client.post(f"{here}secret/", follow=True))
    assert second != first
    client.post(here, {"name": "Ledger sync", "events": ["decisions"]})
    with transaction.atomic():
        record("request.expired")
    webhooks()
    [delivery] = client.get(here).context["page"]
    client.post(f"{here}resend/{delivery.pk}/")
    webhooks()
    once, again = receiver.posts
    assert once.headers["webhook-id"] == again.headers["webhook-id"]
    assert Verifier(second).verify(again.body, again.headers)["type"] == "request.expired"

    assert "An owner switched it off." in client.post(f"{here}off/", follow=True).text
    client.post(f"{here}on/")
    assert client.get(f"{here}remove/").status_code == 405
    assert "“Ledger sync” is removed" in client.post(f"{here}remove/", follow=True).text
    kinds = set(Entry.objects.filter(kind__startswith="webhook.").values_list("kind", flat=True))
    assert kinds == {kind for kind in WORDING if kind.startswith("webhook.")}


def test_a_refused_address_keeps_what_was_typed(owner, receiver, browse, settings):
    settings.ALERT_NETWORKS = []
    for address, why in ((receiver.url, "private network"), (f"{receiver.url}\u200b", "hidden characters")):
        page = browse(owner).post(NEW_WEBHOOK, {"name": "Books", "address": address, "events": ["rows"]})
        assert all(words in page.text for words in (why, 'value="Books"', address))
    assert not Webhook.objects.exists()


def test_there_is_a_limit(channel, owner, receiver, browse, monkeypatch):
    monkeypatch.setattr(outlets, "MOST", 1)
    form = {"name": "More", "address": f"json://{receiver.host}/", "pace": 15}
    assert "Remove one first" in browse(owner).post("/settings/alerts/channels/new/", form).text
    assert Channel.objects.count() == 1
