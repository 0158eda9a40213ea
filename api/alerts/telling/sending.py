"""Sending each listener its message. One that fails is written afresh for the next try, so is never stale."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from threading import Thread
from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from api.alerts import leases, outlets
from api.alerts.models import Channel, Subscriber, Watch
from api.alerts.telling import apprising, messages, noticing
from office import secrets, site
from office.errors import RefusedError
from office.mail import notices, server, smtp
from office.models import Business
from office.people.roles import judges

FIRST_REST, LONGEST_REST = timedelta(minutes=1), timedelta(hours=1)

L = TypeVar("L", Channel, Subscriber)


def send_alerts() -> list[Thread]:
    """The chore. It does not wait for the threads that it starts."""
    if not Business.objects.exists():
        return []
    outlets.heed_restores()
    noticing.look()
    threads = [leases.in_background(partial(_tell, _channels(), [pk])) for pk in _due(_channels())]
    # Emails go one after another, since a mail server allows few connections at once.
    if server.current() and (due := _due(_subscribers())):
        threads.append(leases.in_background(partial(_tell, _subscribers(), due)))
    return threads


def try_out(listener: Channel | Subscriber) -> str:
    """Send a test now. Returns why it failed, or nothing."""
    return _send(listener, messages.trial())


def _due(listeners: QuerySet[L]) -> list[UUID]:
    return [each.pk for each in leases.free(listeners) if messages.is_due(each)]


def _tell(listeners: QuerySet[L], due: list[UUID]) -> None:
    for pk in due:
        with leases.holding(listeners.filter(pk=pk)) as listener:
            # Asked again under the lease, since another worker may have just told them.
            if listener and messages.is_due(listener):
                _tell_the_news(listener)


def _tell_the_news(listener: Channel | Subscriber) -> None:
    last_round = Watch.last_round()
    if not (message := messages.compose(listener, last_round)):
        return
    if _send(listener, message):
        listener.rest(min(FIRST_REST * 2 ** min(listener.failures - 1, 10), LONGEST_REST))
    else:
        listener.write(told_round=last_round, told_at=timezone.now())


def _send(listener: Channel | Subscriber, message: messages.Message) -> str:
    try:
        if isinstance(listener, Channel):
            apprising.send(secrets.decrypt(listener.encrypted_address), message)
        else:
            way_out = f"To choose which of these you get, open {site.address()}{reverse('my_alerts')}"
            with suppress(smtp.CutOffError):  # it has probably arrived, and is not worth sending twice
                notices.send([listener.person.email], message.title, [*message.paragraphs, way_out])
    except (RefusedError, smtp.NotSentError) as failure:
        listener.note_failure(str(failure))
        return str(failure)
    listener.note_success()
    return ""


def _channels() -> QuerySet[Channel]:
    return Channel.objects.filter(off="")


def _subscribers() -> QuerySet[Subscriber]:
    return Subscriber.objects.filter(person__in=judges()).select_related("person")
