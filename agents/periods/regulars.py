"""Who usually has a row by now, and has none this time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from django.db.models import Max, Min

from agents.fields import Field, FieldType, Values
from agents.lists.identity import first_of, party, party_named
from agents.lists.stated import Stated
from agents.models import Period, Row, Rule
from agents.rulings.effects import Kind

LOOK_BACK = timedelta(days=366)
LATELY = timedelta(days=92)  # or the length of the period, if that is more


def missing_regulars(
    period: Period, fields: Sequence[Field], waiting: Iterable[Values] = ()
) -> list[tuple[str, date]]:
    """Each name with its last date. A regular had rows in two months of the past year, one lately."""
    field = first_of(fields, FieldType.NAME)
    if field is None:
        return []
    rows = Row.objects.current().filter(list_name=period.list_name)
    rows = rows.filter(dated__range=(period.first - LOOK_BACK, period.last))
    spans = rows.values_list(Stated(field)).annotate(Min("dated"), last=Max("dated"))
    months: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    latest = {}
    for name, first, last in spans.order_by("last"):
        if whose := party_named(fields, name):
            months[whose] |= {(first.year, first.month), (last.year, last.month)}
            latest[whose] = (name, last)
    rules = Rule.objects.filter(list_name=period.list_name, retired_at=None)
    accounted_for = {party(fields, values) for values in waiting}
    accounted_for |= {rule.party for rule in rules if rule.terms.kind in (Kind.NOT_BUSINESS, Kind.WRONG_NAME)}
    lately = period.first - max(LATELY, period.last - period.first)
    return sorted(
        (name, day)
        for whose, (name, day) in latest.items()
        if len(months[whose]) > 1 and lately <= day < period.first and whose not in accounted_for
    )
