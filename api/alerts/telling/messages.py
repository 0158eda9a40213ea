"""Whether a listener is due a message, and what it says."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Max, Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from api.alerts.models import Concern, Listener, Subscriber
from api.alerts.telling.topics import STOPPED, TOPICS
from office import site

# Time for the rest of a batch to arrive, and for someone who is already at the inbox to deal with it.
SETTLING = timedelta(minutes=1)


@dataclass(frozen=True)
class Message:
    title: str
    paragraphs: list[str]


def is_due(listener: Listener) -> bool:
    untold, now = _theirs(listener).filter(round__gt=listener.told_round), timezone.now()
    if untold.filter(topic=STOPPED).exists():
        return True
    if listener.told_at and now < listener.told_at + timedelta(minutes=listener.pace):
        return False
    return untold.filter(noticed_at__lte=now - SETTLING).exists()


def compose(listener: Listener, up_to_round: int) -> Message | None:
    """One paragraph for each topic that has news. None if all of it has been dealt with."""
    is_new = Q(round__gt=listener.told_round)
    tallies = (
        _theirs(listener)
        .filter(round__lte=up_to_round)
        .values("topic")
        .annotate(standing=Count("pk"), new=Count("pk", filter=is_new), first=Min("path"), last=Max("path"))
    )
    news = {tally["topic"]: tally for tally in tallies if tally["new"]}
    headlines, paragraphs = [], []
    for name, topic in TOPICS.items():
        if tally := news.get(name):
            standing, new = tally["standing"], tally["new"]
            headlines.append(topic.one if standing == 1 else f"{standing:,} {topic.many}")
            of_them = f" ({new:,} new)" if new < standing else ""
            own_page = tally["first"] if tally["first"] == tally["last"] else ""
            paragraphs.append(f"{headlines[-1]}{of_them}.\n{site.address()}{own_page or reverse(topic.page)}")
    if not headlines:
        return None
    return Message(f"Staffroom: {headlines[0]}{', and more' if headlines[1:] else ''}", paragraphs)


def trial() -> Message:
    return Message(
        "Staffroom: A test", [f"Alerts will arrive here, with a link like this.\n{site.address()}/"]
    )


def _theirs(listener: Listener) -> QuerySet[Concern]:
    concerns = Concern.objects.filter(topic__in=listener.chosen)
    if isinstance(listener, Subscriber):
        return concerns.filter(Q(person=None) | Q(person=listener.person_id))
    return concerns
