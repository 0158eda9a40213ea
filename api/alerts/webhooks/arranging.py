"""An owner's changes to a webhook."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from api.alerts import outlets
from api.alerts.models import Delivery, Webhook
from api.alerts.webhooks import posting, signing
from api.alerts.webhooks.delivering import signed_size
from api.alerts.webhooks.events import ping
from office import secrets
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person

OVERLAP = timedelta(days=1)


def add_webhook(*, name: str, address: str, events: Collection[str], by: Person) -> Webhook:
    """It starts at the ledger's end."""
    require(by, OWNERS)
    webhook = Webhook(
        name=name,
        where=posting.target_of(address).url.host,
        events=sorted(events),
        encrypted_secret=secrets.encrypt(signing.new_secret()),
        position=signed_size(),
    )
    outlets.add(webhook, address, by=by, events=webhook.events)
    return webhook


@transaction.atomic
def change_webhook(webhook: Webhook, *, name: str, events: Collection[str], by: Person) -> None:
    require(by, OWNERS)
    webhook.write(name=name, events=sorted(events))
    outlets.enter(webhook, "changed", by=by, events=webhook.events)


@transaction.atomic
def replace_secret(webhook: Webhook, *, by: Person) -> None:
    require(by, OWNERS)
    webhook.write(
        encrypted_old_secret=webhook.encrypted_secret,
        old_secret_until=timezone.now() + OVERLAP,
        encrypted_secret=secrets.encrypt(signing.new_secret()),
    )
    outlets.enter(webhook, "secret_replaced", by=by)


@transaction.atomic
def resend(webhook: Webhook, delivery_id: int | None = None, *, by: Person) -> int:
    """One delivery, or else all that were given up. Each keeps its id, and gets a day of tries."""
    require(by, OWNERS)
    if webhook.off:
        raise RefusedError("This webhook is switched off. Switch it on first.")
    webhook.write(rests_until=None)  # first, since a worker too locks the webhook before its deliveries
    which = {"state": Delivery.State.FAILED} if delivery_id is None else {"pk": delivery_id}
    many = webhook.deliveries.filter(**which).update(
        state=Delivery.State.WAITING, tries=0, failure="", due_at=timezone.now()
    )
    if many:
        outlets.enter(webhook, "resent", by=by, deliveries=many)
    return many


def try_out(webhook: Webhook) -> str:
    """Post a ping now. Returns why it failed, or nothing."""
    [answer] = posting.post(webhook, [ping()])
    if answer.failure:
        webhook.note_failure(answer.failure)
    else:
        webhook.note_success()
    return answer.failure
