from django.utils import timezone

from api.alerts import outlets
from api.alerts.models import Channel, Delivery, Off, Webhook
from audit.backups.restores import record_restore
from tests.api.alerts.chores import alerts_after, subjects, webhooks


def test_nothing_goes_to_an_address_from_a_backup_until_an_owner_says(
    scene, webhook, channel, receiver, sink, clock
):
    receiver.status = 500
    scene.ask()
    webhooks()
    receiver.status, receiver.posts = 200, []

    record_restore(taken_at=timezone.now(), lost=None)
    scene.wait(hours=1)
    webhooks()
    alerts_after(clock, minutes=1)
    assert receiver.posts == []
    assert Channel.objects.get().off == Webhook.objects.get().off == Off.RESTORED
    assert subjects(scene.owner, sink) == ["A request is waiting, and more"]

    for outlet in (webhook, channel):
        outlets.switch_on(outlet, by=scene.owner)
    webhooks()
    alerts_after(clock, minutes=1)
    assert [post.json["title"] for post in receiver.posts] == [
        "Staffroom: The office has stopped every agent, and more"
    ]
    assert Delivery.objects.get().state == "failed"
