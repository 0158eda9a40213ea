"""Paging by the last thing seen. Nothing is counted or skipped over, so every page costs the same."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet

from office.planner import is_any

END = "end"  # the last page is the one before this

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Page(Generic[M]):
    """`_pages.html` links to its neighbours."""

    things: list[M]
    has_previous: bool
    has_next: bool

    def __iter__(self) -> Iterator[M]:
        return iter(self.things)

    def __len__(self) -> int:
        return len(self.things)

    @property
    def has_other_pages(self) -> bool:
        return self.has_previous or self.has_next


class Column(NamedTuple):
    name: str
    descends: bool
    nulls_first: bool = False
    nulls_last: bool = False


def page_of(
    things: QuerySet[M],
    query: Mapping[str, Any],
    size: int,
    among: Sequence[Q] = (),
    stages: Sequence[Q] = (),
) -> Page[M]:
    """The page `after` or `before` the thing that `query` names, or else the first.

    The order of `things` must leave no ties. `among` keeps those that meet any of its conditions. Each is
    looked up apart, since an index can give one of them in order, but not all together. `stages` are the
    only parts of the list worth looking in, in its order. Each is tried once those before it have run out.
    """

    def first_of(ordered: QuerySet[M]) -> QuerySet[M]:
        if among:
            firsts = [Q(pk__in=ordered.filter(each).values("pk")[: size + 1]) for each in among]
            ordered = ordered.all()
            ordered.query.clear_where()  # or the database might start from there, and not from these few
            ordered = ordered.filter(is_any(things.model, firsts))
        return ordered[: size + 1]

    def take(ordered: QuerySet[M]) -> tuple[list[M], bool]:
        parts = stages[:: 1 if ordered.query.standard_ordering else -1] or [Q()]
        found = list(islice((each for part in parts for each in first_of(ordered.filter(part))), size + 1))
        return found[:size], len(found) > size

    before = query.get("before")
    if (later := _following(things, query.get("after"))) is not None:
        found, more = take(later)
        if found:
            return Page(found, True, more)
        before = END  # all that came after it has been dealt with
    if (earlier := things.reverse() if before == END else _following(things.reverse(), before)) is not None:
        found, more = take(earlier)
        if more or before == END:
            return Page(found[::-1], more, before != END)
    found, more = take(things)
    return Page(found, False, more)


def count_to(most: int, things: QuerySet[Any]) -> int:
    return things.order_by().values("pk")[:most].count()


def beyond(columns: Sequence[Column], values: Sequence[Any]) -> Q:
    """What follows these values. It is written so that the first column gives an index a place to start."""
    (name, descends, nulls_first, nulls_last), value = columns[0], values[0]
    is_null, nothing = Q((f"{name}__isnull", True)), Q(pk__in=[])
    if value is None:
        is_past = ~is_null if nulls_first else nothing
        is_reached = is_past | is_null
    else:
        past, nulls = f"{name}__{'lt' if descends else 'gt'}", is_null if nulls_last else nothing
        is_past, is_reached = Q((past, value)) | nulls, Q((f"{past}e", value)) | nulls
    return is_reached & (is_past | beyond(columns[1:], values[1:])) if columns[1:] else is_past


def _following(things: QuerySet[M], pk: str | None) -> QuerySet[M] | None:
    """None if there is no such thing. One that has since left the list still marks a place in it."""
    if not pk:
        return None
    columns = [_column(each, things.query.standard_ordering) for each in things.query.order_by]
    try:
        values = things.model._default_manager.filter(pk=pk).values_list(*(c.name for c in columns)).first()
    except (ValidationError, ValueError):
        return None
    return things.filter(beyond(columns, values)) if values else None


def _column(order: Any, forwards: bool) -> Column:
    if isinstance(order, str):
        return Column(order.removeprefix("-"), order.startswith("-") == forwards)
    order = order if forwards else order.copy().reverse_ordering()
    return Column(order.expression.name, order.descending, bool(order.nulls_first), bool(order.nulls_last))
