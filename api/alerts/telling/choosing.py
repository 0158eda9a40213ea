"""Choosing who is told what: a person for their own email, and an owner for channels."""

from collections.abc import Collection

from django.db import transaction

from api.alerts import outlets
from api.alerts.models import Channel, Listener, Pace, Subscriber, Watch
from api.alerts.telling import apprising
from ledger.entries import record
from office.access import JUDGES, OWNERS, require
from office.models import Person


def subscriber(person: Person) -> Subscriber:
    """Whoever joins hears of nothing that was noticed before."""
    return Subscriber.objects.get_or_create(person=person, defaults={"told_round": Watch.last_round()})[0]


@transaction.atomic
def choose_emails(*, topics: Collection[str], pace: int, by: Person) -> None:
    require(by, JUDGES)
    theirs = subscriber(by)
    _choose(theirs, topics, pace)
    record("alerts.chosen", actor=by.id, facts={"topics": theirs.chosen, "minutes": pace})


def add_channel(
    *, name: str, address: str, topics: Collection[str], pace: int = Pace.QUARTER_HOURLY, by: Person
) -> Channel:
    require(by, OWNERS)
    where = str(apprising.reachable_service(address).service_name)
    channel = Channel(name=name, where=where, pace=pace, told_round=Watch.last_round())
    channel.muted = _left_out(channel, topics)
    outlets.add(channel, address, by=by, topics=channel.chosen, minutes=pace)
    return channel


@transaction.atomic
def change_channel(channel: Channel, *, name: str, topics: Collection[str], pace: int, by: Person) -> None:
    require(by, OWNERS)
    channel.write(name=name)
    _choose(channel, topics, pace)
    outlets.enter(channel, "changed", by=by, topics=channel.chosen, minutes=pace)


def _choose(listener: Listener, topics: Collection[str], pace: int) -> None:
    listener.write(muted=_left_out(listener, topics), pace=pace)


def _left_out(listener: Listener, topics: Collection[str]) -> list[str]:
    return [name for name in listener.offered if name not in topics]
