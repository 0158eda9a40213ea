"""Following the sealed ledger for each webhook, by position, and trying each delivery for a day."""

import random
from datetime import timedelta
from functools import partial
from threading import Thread
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from api.alerts import leases, outlets
from api.alerts.models import TRIES, Delivery, Off, Webhook
from api.alerts.webhooks import events, posting
from ledger.models import Position
from ledger.sealing import BATCH, last_checkpoint

State = Delivery.State

AT_ONCE = 8
WAITS = [timedelta(minutes=each) for each in (0.1, 1, 5, 30, 120, 300, 480, 540)]  # between tries
SHORTEST_REST, LONGEST_REST = timedelta(seconds=30), timedelta(hours=1)
KEPT_FOR = timedelta(days=30)
_STRUGGLING = {None, 429, 502, 503, 504}


def send_webhooks() -> list[Thread]:
    """The chore. It does not wait for the threads that it starts."""
    if not Webhook.objects.filter(off="").exists():
        return []
    outlets.heed_restores()
    due = leases.free(_with_work()).values_list("pk", flat=True)
    return [leases.in_background(partial(_work_through, pk)) for pk in due]


def forget_old_deliveries() -> None:
    Delivery.objects.exclude(state=State.WAITING).filter(made_at__lt=timezone.now() - KEPT_FOR).delete()


def signed_size() -> int:
    return last.size if (last := last_checkpoint()) else 0


def _with_work() -> QuerySet[Webhook]:
    has_due = Exists(_due().filter(webhook=OuterRef("pk")))
    return Webhook.objects.filter(Q(position__lt=signed_size()) | has_due, off="")


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=State.WAITING, due_at__lte=timezone.now())


def _work_through(webhook_id: UUID) -> None:
    while _with_work().filter(pk=webhook_id).exists():
        with leases.holding(Webhook.objects.filter(pk=webhook_id)) as webhook:
            if webhook is None or webhook.off:
                return
            # The ledger is the queue: for a receiver that is down, no more is copied out than can be tried.
            if len(batch := _next_batch(webhook)) < AT_ONCE:
                _collect(webhook)
                batch = _next_batch(webhook)
            if batch:
                _note(webhook, batch, posting.post(webhook, batch))


def _next_batch(webhook: Webhook) -> list[Delivery]:
    return list(_due().filter(webhook=webhook).order_by("due_at", "pk")[:AT_ONCE])


def _collect(webhook: Webhook) -> None:
    start, wanted = webhook.position, events.in_groups(webhook.events)
    stop = min(start + BATCH, signed_size())
    if stop <= start:
        return
    page = Position.objects.filter(index__gte=start, index__lt=stop).order_by("index")
    found = (
        events.delivery_of(bytes(body), entry_id=entry_id, position=index, wanted=wanted)
        for index, entry_id, body in page.values_list("index", "entry", "entry__body")
    )
    deliveries = list(filter(None, found))
    for delivery in deliveries:
        delivery.webhook = webhook
    with transaction.atomic():
        if Webhook.objects.filter(pk=webhook.pk, position=start).update(position=stop):
            Delivery.objects.bulk_create(deliveries)


@transaction.atomic
def _note(webhook: Webhook, batch: list[Delivery], answers: list[posting.Answer]) -> None:
    if all(answer.failure for answer in answers):
        webhook.note_failure(answers[-1].failure)
    else:
        webhook.note_success()
    for delivery, answer in zip(batch, answers, strict=True):
        _move_on(delivery, answer)
    Delivery.objects.bulk_update(batch, ["state", "tries", "failure", "due_at"])

    if any(answer.status == 410 for answer in answers):
        outlets.switch_off(webhook, Off.GONE, by=None)
    elif webhook.has_failed_for_long:
        outlets.switch_off(webhook, Off.FAILING, by=None)
    elif any(answer.status == 429 for answer in answers) or all(a.status in _STRUGGLING for a in answers):
        asked = max(answer.retry_after for answer in answers)
        webhook.rest(min(max(asked, SHORTEST_REST), LONGEST_REST))


def _move_on(delivery: Delivery, answer: posting.Answer) -> None:
    delivery.tries, delivery.failure = delivery.tries + 1, answer.failure
    if not answer.failure:
        delivery.state = State.SENT
    elif delivery.tries >= TRIES:
        delivery.state = State.FAILED
    else:
        delivery.due_at = timezone.now() + WAITS[delivery.tries - 1] * random.uniform(1, 1.1)  # noqa: S311
