"""Keeping the stored concerns in step with the office. A look that finds no change writes nothing."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from api.alerts.models import Concern, Watch
from api.alerts.telling import choosing
from api.alerts.telling.concerns import ROWS, WORKED_OUT
from office.people.roles import judges


def look() -> None:
    seen = Watch.objects.values_list("round", flat=True).first()
    for person in judges().filter(subscriber=None):
        choosing.subscriber(person)

    this_round = 0 if seen is None else seen + 1
    arisen, dealt_with = [], []
    for topic, new, gone in _changes():
        for concern in new:
            concern.topic, concern.round = topic, this_round
        arisen += new
        dealt_with += [gone] if gone.exists() else []
    if arisen or dealt_with or seen is None:
        with transaction.atomic():
            if _is_first_to_move_on(seen):
                for gone in dealt_with:
                    gone.delete()
                Concern.objects.bulk_create(arisen, batch_size=1000)


def _changes() -> Iterator[tuple[str, list[Concern], QuerySet[Concern]]]:
    for topic, source in ROWS.items():
        rows, known = source().order_by(), Concern.objects.filter(topic=topic)
        new = rows.filter(~Exists(known.filter(subject=OuterRef("pk")))).values_list("pk", flat=True)
        gone = known.filter(~Exists(rows.filter(pk=OuterRef("subject"))))
        yield topic, [Concern(subject=pk) for pk in new], gone
    for topic, work_out in WORKED_OUT.items():
        standing, known = {each.subject: each for each in work_out()}, Concern.objects.filter(topic=topic)
        fresh = standing.keys() - known.values_list("subject", flat=True)
        yield topic, [standing[subject] for subject in fresh], known.exclude(subject__in=standing)


def _is_first_to_move_on(seen: int | None) -> bool:
    """Of two workers that looked at once, one writes. So rounds commit in order, and can be followed."""
    if seen is None:
        return Watch.objects.get_or_create(id=1)[1]
    return bool(Watch.objects.filter(round=seen).update(round=seen + 1))
