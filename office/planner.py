"""Keeping the database from a plan that reads a whole table.

SQLite has no statistics, so it takes each index to be as telling as the next. Gathering them makes more
queries slower than faster, because a few states and kinds hold most of the rows.
A column with a plus sign before it is never looked up: https://www.sqlite.org/optoverview.html#uplus
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, TypeVar

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func, Model, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.fields.related_lookups import RelatedIsNull
from django.db.models.sql.compiler import SQLCompiler

M = TypeVar("M", bound=Model)


def is_any(model: type[Model], conditions: Iterable[Q]) -> Q:
    """Each is looked up apart. Given subqueries joined by OR, PostgreSQL would try them on every row."""
    first, *rest = (model._default_manager.filter(each).order_by().values("pk") for each in conditions)
    return Q(pk__in=first.union(*rest, all=True))


def first_of_each(
    things: QuerySet[M], column: str, *order: str, where: Q | None = None, start: str = "", most: int = 2**31
) -> Q:
    """For each text in a column from `start` on, the first that has it and meets `where`.

    Each step jumps along an index to the next text. DISTINCT or GROUP BY would read every row.
    """

    def first(wanted: str, among: QuerySet[M], *order: str) -> tuple[str, tuple[Any, ...]]:
        return among.order_by(*order).values(wanted)[:1].query.sql_with_params()

    def with_text(lookup: str, text: object) -> QuerySet[M]:
        return things.filter(**{f"{column}__{lookup}": text})

    seen = RawSQL("seen.text", ())
    (lowest, following, chosen), params = zip(
        first(column, with_text("gte", start), column),
        first(column, with_text("gt", seen), column),
        first("pk", with_text("exact", seen).filter(where or Q()), *order),
        strict=True,
    )
    sql = f"""
        WITH RECURSIVE seen (text) AS (
            SELECT ({lowest}) UNION ALL SELECT ({following}) FROM seen WHERE text IS NOT NULL
        )
        SELECT ({chosen}) FROM seen WHERE text IS NOT NULL LIMIT %s
    """  # noqa: S608 (each part is Django's own)
    return Q(pk__in=RawSQL(sql, [*chain(*params), most]))  # noqa: S611


class Unindexed(Func):
    """A column that is checked row by row, once another has found the rows."""

    template = "%(expressions)s"

    def as_sqlite(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="+%(expressions)s")


class _UnindexedIsNull(RelatedIsNull):
    def as_sqlite(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> Any:
        sql, params = self.as_sql(compiler, connection)
        return f"+{sql}" if self.rhs else sql, params


def often_null(*relations: str) -> Callable[[type[M]], type[M]]:
    """No query on this model finds its rows by a null in one of these."""

    def mark(model: type[M]) -> type[M]:
        for name in relations:
            relation: Any = model._meta.get_field(name)
            relation.register_lookup(_UnindexedIsNull)
        return model

    return mark
