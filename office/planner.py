"""Keeping the database from a plan that reads a whole table.

SQLite has no statistics, so it takes each index to be as telling as the next. Gathering them makes more
queries slower than faster, because a few states and kinds hold most of the rows.
A column with a plus sign before it is never looked up: https://www.sqlite.org/optoverview.html#uplus
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func, Model, Q
from django.db.models.fields.related_lookups import RelatedIsNull
from django.db.models.sql.compiler import SQLCompiler

M = TypeVar("M", bound=Model)


def is_any(model: type[Model], conditions: Iterable[Q]) -> Q:
    """Each is looked up apart. Given subqueries joined by OR, PostgreSQL would try them on every row."""
    first, *rest = (model._default_manager.filter(each).order_by().values("pk") for each in conditions)
    return Q(pk__in=first.union(*rest, all=True))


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
