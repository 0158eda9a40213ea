import io
import logging

import pytest
from django.core.exceptions import PermissionDenied

from api.alerts import outlets
from api.alerts.models import Channel
from api.alerts.telling import apprising, choosing, sending
from api.alerts.telling.topics import TOPICS
from ledger.models import Detail, Entry
from office.errors import RefusedError
from tests.api.alerts.chores import alerts, alerts_after, finish, subjects
from tests.api.alerts.receiver import receiving

TEAMS = "workflows/4f1c0e6b2d/triggers/manual/paths/invoke?api-version=1&sp=%2Frun&sv=1.0&sig=aB-c_9"


def test_a_channel_is_told_once_with_no_names(scene, channel, receiver, clock):
    scene.ask(text="Pay Marguerite")
    alerts_after(clock, minutes=1)
    alerts_after(clock, hours=1)
    [post] = receiver.posts
    assert post.json["title"] == "Staffroom: A request is waiting"
    assert post.json["message"].split() == ["A", "request", "is", "waiting.", "http://127.0.0.1:8000/inbox/"]


def test_ntfy(owner, receiver):
    address = f"ntfy://{receiver.host}/workshop?priority=high"
    assert sending.try_out(choosing.add_channel(name="Phone", address=address, topics=[], by=owner)) == ""
    [post] = receiver.posts
    assert (post.json["topic"], post.json["title"]) == ("workshop", "Staffroom: A test")
    assert "github" not in f"{post.headers} {post.body}"


@pytest.mark.parametrize("scheme", ["ntfy", "json"])
def test_the_address_is_not_stored_plain_or_logged_or_shown(
    owner, receiver, browse, caplog, monkeypatch, scheme
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log := io.StringIO())])
    receiver.status, client = 403, browse(owner)
    form = {"name": "Phone", "address": f" {scheme}://{receiver.host}/hush-hush ", "pace": 15}
    client.post("/settings/alerts/channels/new/", form)
    page = client.post(f"{Channel.objects.get().get_absolute_url()}test/", follow=True)

    assert "It would not let Staffroom in. Its key or secret may have changed (code 403)." in page.text
    details = [bytes(body) for body in Detail.objects.values_list("body", flat=True)]
    overview = client.get("/settings/alerts/").text
    assert "hush" not in f"{page.text} {overview} {log.getvalue()} {list(Channel.objects.values())} {details}"


def test_a_redirect_is_not_followed(channel, receiver):
    with receiving() as elsewhere:
        receiver.status, receiver.reply_headers = 307, {"Location": elsewhere.url}
        assert "does not follow" in sending.try_out(channel)
    assert elsewhere.posts == []


def test_owners_hear_of_a_channel_that_has_failed_for_a_day(scene, channel, receiver, sink, owner, clock):
    receiver.status = 404
    scene.ask()
    for _ in range(8):
        alerts_after(clock, hours=3)
    assert len(subjects(owner, sink)) == 1
    for _ in range(2):
        alerts_after(clock, hours=3)
    assert subjects(owner, sink)[1:] == ["A channel or webhook is not working"]


def test_a_slow_channel_holds_up_no_other(scene, channel, receiver, owner):
    with receiving() as quick:
        choosing.add_channel(name="Yard", address=f"json://{quick.host}/", topics=TOPICS, by=owner)
        in_time = []
        receiver.behave = lambda *_: in_time.append(receiver.over.wait(3))
        quick.behave = lambda *_: receiver.over.set()
        scene.ask()
        alerts()
        scene.wait(minutes=1)
        finish(sending.send_alerts())
    assert in_time == [True]


def test_owners_alone_change_channels_and_each_change_is_an_entry(
    scene, channel, receiver, owner, reviewer, clock
):
    changes = [
        lambda by: choosing.change_channel(channel, name="Yard", topics=["waiting"], pace=60, by=by),
        lambda by: outlets.switch_off(channel, by=by),
        lambda by: outlets.switch_on(channel, by=by),
        lambda by: outlets.remove(channel, by=by),
    ]
    for change in changes:
        with pytest.raises(PermissionDenied):
            change(reviewer)
        change(owner)
    kinds = Entry.objects.filter(subject=channel.pk).order_by("pk").values_list("kind", flat=True)
    assert [kind.removeprefix("channel.") for kind in kinds] == [
        *("added", "changed", "switched_off", "switched_on", "removed")
    ]


@pytest.mark.parametrize(
    ("address", "service"),
    [
        ("https://hooks.slack.com/services/T0AAAAAAA/B0BBBBBBB/cccccccccccccccccccccccc", "Slack"),
        (f"https://prod-01.uksouth.logic.azure.com:443/{TEAMS}", "MSTeams"),
        (
            f"https://a1.b2.environment.api.powerplatform.com:443/powerautomate/automations/direct/{TEAMS}",
            "MSTeams",
        ),
        ("https://ntfy.sh/a-topic", "ntfy"),
        (f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 68}", "Discord"),
        (
            "https://chat.googleapis.com/v1/spaces/AAAA/messages?key=abc&token=def%3D&threadKey=x",
            "Google Chat",
        ),
        ("tgram://123456789:abcdefg_hijklmnop/12345", "Telegram"),
        (f"pover://{'u' * 30}@{'a' * 30}", "Pushover"),
        (f"pbul://{'a' * 32}", "Pushbullet"),
        (f"webex://{'a' * 80}", "Webex"),
        (f"twilio://AC{'a' * 32}:{'b' * 32}@15555550100/15555550101", "Twilio"),
        ("gotifys://push.example/abcdef", "Gotify"),
        ("mmosts://chat.example/abcdef?channel=books", "Mattermost"),
        ("rockets://web/token@chat.example/#books", "Rocket.Chat"),
        ("signals://signal.example/15555550100/15555550101", "Signal"),
    ],
)
def test_addresses_are_read_as_each_service_gives_them(address, service):
    assert service in str(apprising.service_at(address).service_name)


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("syslog://", "kind of address"),
        ("dbus://", "kind of address"),
        ("mailto://me:pass@mail.example", "kind of address"),
        ("apprise://hub.example/key", "kind of address"),
        ("file:///alerts.yml", "Copy it again"),
        ("https://hub.example/alerts.yml", "Copy it again"),
        ("slack://", "Copy it again"),
        ("the accounts channel", "Copy it again"),
        ("slack://T0AAAAAAA/B0BBBBBBB/cccc?template=card.json", "“template”"),
        ("slack://T0AAAAAAA/B0BBBBBBB/cccc?TEMPL%41TE=card.json", "“template”"),
        ("slack://T0AAAAAAA/B0BBBBBBB/cccc?image=no;template=card.json", "“template”"),
        (f"https://prod-01.uksouth.logic.azure.com/{TEAMS}&template=card.json", "“template”"),
        ("ntfys://push.example/books?attach=card.json", "“attach”"),
        ("jsons://hub.example/?verify=no", "“verify”"),
        ("jsons://hub.example/?redirect=yes", "“redirect”"),
        ("jsons://hub.example/?+Host=other", "not allowed"),
    ],
)
def test_other_services_and_options_are_refused(address, why):
    with pytest.raises(RefusedError, match=why):
        apprising.service_at(address)
