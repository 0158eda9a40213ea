"""Bringing in new mail when an agent's round comes."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from agents.models import Agent, Arrival, Mailbox
from agents.post.rota import POLL, shifts
from agents.sources.fetching import MailboxError, Missed, fetch_since
from ledger.entries import record
from ledger.locks import lock
from office.models import StoredFile
from office.people.signatures import digest
from office.tasks import enqueue

logger = logging.getLogger(__name__)

LOOK_BACK = timedelta(days=7)  # mail that is rescued from a junk folder keeps the day on which it came
LONGEST_BACKOFF = timedelta(hours=6)


def connected() -> QuerySet[Mailbox]:
    return Mailbox.objects.exclude(encrypted_secret="")


def keep_time() -> None:
    """However many rounds were missed, one makes up for them. Of two clocks, only one can claim it."""
    now, rota = timezone.now(), shifts()
    due = [shift.agent for shift in rota if shift.next_at <= now and not shift.agent.hindrance]
    with transaction.atomic():
        claimed = [Agent.objects.filter(pk=a.pk, looked_at=a.looked_at).update(looked_at=now) for a in due]
        if connected().filter(retry_at__lte=now).update(retry_at=None) or any(claimed):
            enqueue("agents.collect")
    held = Arrival.objects.filter(state=Arrival.State.SORTED)
    if held.exclude(agent__in=[shift.agent for shift in rota]).exists():  # for a round that will never come
        enqueue("agents.sort")


def collect() -> None:
    with lock("collecting"):
        if not (rota := shifts()):  # nobody is looking any more, so nothing is amiss
            connected().update(trouble="", failures=0)
        if any(not shift.agent.hindrance for shift in rota):
            for mailbox in connected().filter(retry_at=None):
                _collect(mailbox, min(shift.since for shift in rota))
    enqueue("agents.sort")


def _collect(mailbox: Mailbox, since: datetime) -> None:
    began = timezone.now()
    if mailbox.collected_at:
        since = max(since, mailbox.collected_at - LOOK_BACK)
    taken = set(Arrival.objects.filter(mailbox=mailbox, at__gte=since).values_list("key", flat=True))
    try:
        for at, message in fetch_since(mailbox, since):
            if (arrival := _arrival(mailbox, at, message)).key not in taken:
                Arrival.objects.bulk_create([arrival], ignore_conflicts=True)
    except MailboxError as error:
        _back_off(mailbox, str(error))
    except Exception:
        logger.exception("Mailbox %s could not be read.", mailbox.pk)
        _back_off(mailbox, "Staffroom hit a fault while reading it.")
    else:
        Mailbox.objects.filter(pk=mailbox.pk).update(collected_at=began, trouble="", failures=0)


def _arrival(mailbox: Mailbox, at: datetime, message: StoredFile | Missed) -> Arrival:
    name = message.name.removesuffix(".eml")[:255]
    if isinstance(message, Missed):
        key = digest([str(mailbox.pk), message.name, message.why])
        return Arrival(key=key, name=name, mailbox=mailbox, at=at, why=message.why)
    return Arrival(key=message.sha256, name=name, mailbox=mailbox, at=at, file=message)


@transaction.atomic
def _back_off(mailbox: Mailbox, trouble: str) -> None:
    """A server may lock an account whose wrong password is tried every few minutes."""
    wait = min(POLL * 2 ** min(mailbox.failures + 1, 10), LONGEST_BACKOFF)
    Mailbox.objects.filter(pk=mailbox.pk).update(
        trouble=trouble, failures=mailbox.failures + 1, retry_at=timezone.now() + wait
    )
    if not mailbox.failures:
        record(
            "mailbox.failed", subject=mailbox.pk, details={"address": mailbox.address, "sentence": trouble}
        )
