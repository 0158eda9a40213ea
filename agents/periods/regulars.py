"""Who usually has a row by now, and has none this time."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from django.db.models import OuterRef, Q, Subquery

from agents.fields import Field, FieldType, Values
from agents.lists.identity import first_of, party
from agents.models import Period, Row, Rule
from agents.rulings.effects import Kind
from office.planner import first_of_each

LOOK_BACK = timedelta(days=366)
LATELY = timedelta(days=92)  # or the length of the period, if that is more


def missing_regulars(
    period: Period, fields: Sequence[Field], waiting: Iterable[Values] = ()
) -> list[tuple[str, date]]:
    """Each name with its last date. A regular had rows in two months of the past year, one lately."""
    rows = Row.objects.current().filter(list_name=period.list_name)
    in_the_year = Q(dated__range=(period.first - LOOK_BACK, period.last))
    theirs = rows.filter(in_the_year, party_key=OuterRef("party_key")).order_by("dated")
    latest = Row.objects.filter(first_of_each(rows, "party_key", "-dated", where=in_the_year))
    lately = period.first - max(LATELY, period.last - period.first)
    quiet = latest.filter(dated__gte=lately, dated__lt=period.first).select_related("version")
    regulars = {}
    for row in quiet.annotate(since=Subquery(theirs.values("dated")[:1])):
        field = first_of(row.version.job.fields, FieldType.NAME)
        if field and row.party_key and row.dated and row.since < row.dated.replace(day=1):
            regulars[party(row.version.job.fields, row.values)] = (row.values[field.name], row.dated)
    rules = Rule.objects.filter(list_name=period.list_name, party__in=regulars, retired_at=None)
    accounted_for = {party(fields, values) for values in waiting}
    accounted_for |= {rule.party for rule in rules if rule.terms.kind in (Kind.NOT_BUSINESS, Kind.WRONG_NAME)}
    return sorted(last for whose, last in regulars.items() if whose not in accounted_for)
