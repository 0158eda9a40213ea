from api.alerts.telling import choosing
from api.alerts.webhooks import arranging
from tests.api.alerts.chores import alerts_after, webhooks
from tests.audit.erasing.scene import NAME, erase, traces


def test_a_name_is_struck_from_channels_and_webhooks_which_carry_on(scene, channel, webhook, receiver, clock):
    choosing.change_channel(channel, name=f"{NAME}’s phone", topics=["waiting"], pace=15, by=scene.owner)
    arranging.change_webhook(webhook, name=f"{NAME}’s sync", events=["waiting"], by=scene.owner)
    assert {"alerts.Channel", "alerts.Webhook"} <= traces("Quillfeather")

    erase(by=scene.owner)
    assert traces("Quillfeather") == set()
    scene.ask()
    webhooks()
    alerts_after(clock, minutes=1)
    assert len(receiver.posts) == 2
