"""Queries that are compiled once, for the path that every call takes.

Django spends ten times longer building a simple query than the database spends answering it. These are
written as ordinary querysets, over parameters that are filled in at each use. They send no signals.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property, partial
from typing import Any, Generic, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.db.models import Expression, Model, QuerySet
from django.db.models.query import ModelIterable, get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import UpdateQuery

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
T = TypeVar("T")
AnyField = models.Field[Any, Any]
Change = tuple[QuerySet[Any], Mapping[str, Any]]

_FIELDS: Mapping[type, AnyField] = {
    UUID: models.UUIDField(),
    datetime: models.DateTimeField(),
    dict: models.JSONField(),
    int: models.BigIntegerField(),
    str: models.TextField(),
}
_PLAIN = (models.CharField, models.TextField, models.IntegerField, models.BooleanField, models.BinaryField)


class _Slot(Expression):
    """Stands for one argument in a compiled query."""

    def __init__(self, place: int, field: AnyField) -> None:
        super().__init__(field)
        self.place = place

    def as_sql(self, compiler: object, connection: object) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    def __init__(self, sql: str, params: Sequence[Any]) -> None:
        self.sql, self.params = sql, list(params)
        self.slots = [
            (at, slot.place, None if isinstance(slot.field, _PLAIN) else slot.field.get_db_prep_value)
            for at, slot in enumerate(params)
            if isinstance(slot, _Slot)
        ]

    def run(self, arguments: Sequence[Any]) -> Any:
        """Returns the cursor, which is kept for as long as its connection."""
        db: Any = connections[DEFAULT_DB_ALIAS]
        params = self.params.copy()
        for at, place, adapt in self.slots:
            value = arguments[place]
            params[at] = adapt(value, db) if adapt and value is not None else value
        db.close_if_health_check_failed()
        db.ensure_connection()
        cursors = vars(db).setdefault("prepared_cursors", {})
        if (cursor := cursors.get(self)) is None or cursor.connection is not db.connection:
            cursor = cursors[self] = _new_cursor(db)
        (db.make_debug_cursor if db.queries_logged else db.make_cursor)(cursor).execute(self.sql, params)
        return cursor


class _SQLiteCursor(SQLiteCursorWrapper):
    convert_query = staticmethod(cache(partial(SQLiteCursorWrapper.convert_query, None)))  # type: ignore[assignment,arg-type]


def _new_cursor(db: Any) -> Any:
    if db.vendor == "sqlite":
        return db.connection.cursor(_SQLiteCursor)
    db.connection.prepare_threshold = 0  # Django's own cursors bind on our side, and prepare nothing
    return db.Database.Cursor(db.connection)


def _slots(function: Callable[..., object]) -> list[_Slot]:
    parameters = inspect.signature(function).parameters.values()
    return [
        _Slot(place, _FIELDS[getattr(p.annotation, "__origin__", p.annotation)])
        for place, p in enumerate(parameters)
    ]


class Select(Generic[P, T]):
    """Decorates a function that returns a queryset of models, or a `values_list` of tuples."""

    def __init__(self, build: Callable[P, QuerySet[Any, T]]) -> None:
        self._build: Callable[..., Any] = build

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> list[T]:
        statement, read = self._compiled
        return [read(row) for row in statement.run(arguments).fetchall()]

    def first(self, *arguments: P.args, **_: P.kwargs) -> T | None:
        return next(iter(self(*arguments, **_)), None)

    def get(self, *arguments: P.args, **_: P.kwargs) -> T:
        if not (found := self(*arguments, **_)):
            raise self._queryset.model.DoesNotExist
        return found[0]

    @cached_property
    def _queryset(self) -> Any:
        return self._build(*_slots(self._build))

    @cached_property
    def _compiled(self) -> tuple[_Statement, Callable[[Sequence[Any]], Any]]:
        compiler = self._queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        statement, db = _Statement(*compiler.as_sql()), compiler.connection
        converters = [
            (at, convert, column)
            for at, (each, column) in compiler.get_converters([s[0] for s in compiler.select]).items()
            for convert in each
        ]

        def values(raw: Sequence[Any]) -> list[Any]:
            row = list(raw)
            for at, convert, column in converters:
                if row[at] is not None:
                    row[at] = convert(row[at], column, db)
            return row

        if self._queryset._iterable_class is not ModelIterable:
            return statement, values
        model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
        names = [compiler.select[at][0].target.attname for at in own]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
        annotations = compiler.annotation_col_map.items()

        def instance(raw: Sequence[Any]) -> Model:
            row = values(raw)
            found: Model = model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
            for populator in related:
                populator.populate(row, found)
            for name, at in annotations:
                setattr(found, name, row[at])
            return found

        return statement, instance


class Update(Generic[P]):
    """Decorates a function that returns the rows to change, and their new values. A call counts the rows."""

    def __init__(self, build: Callable[P, Change]) -> None:
        self._build: Callable[..., Any] = build

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> int:
        changed: int = self._statement.run(arguments).rowcount
        return changed

    @cached_property
    def _statement(self) -> _Statement:
        return _update(*self._build(*_slots(self._build)))


class Bookkeeping(Update[P]):
    """An update that does not wait for the disk, since no harm comes of losing it in a power cut.

    The log keeps its order: once any later commit is on disk, so is this.
    """

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> int:
        db = connections[DEFAULT_DB_ALIAS]
        if db.in_atomic_block:
            return super().__call__(*arguments, **_)
        if db.vendor == "postgresql":
            return len(self._hurried.run(arguments).fetchall())
        _HURRY.run(())
        try:
            return super().__call__(*arguments, **_)
        finally:
            _TAKE_CARE.run(())

    @cached_property
    def _hurried(self) -> _Statement:
        for_this_commit = " RETURNING set_config('synchronous_commit', 'off', true)"
        return _Statement(self._statement.sql + for_this_commit, self._statement.params)


_HURRY, _TAKE_CARE = (_Statement(f"PRAGMA synchronous={level}", ()) for level in ("NORMAL", "FULL"))


def _update(rows: QuerySet[Any], values: Mapping[str, Any]) -> _Statement:
    query: Any = rows.query.chain(UpdateQuery)
    query.add_update_values(values)
    return _Statement(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql())


def insert(instance: M) -> M:
    statement, names, numbered = _inserting(type(instance))
    cursor = statement.run([getattr(instance, name) for name in names])
    if numbered:
        [(instance.pk,)] = cursor.fetchall()
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


def save(instance: Model, *names: str) -> None:
    """As `instance.save(update_fields=names)`. Name a foreign key by its column, such as `owner_id`."""
    _saving(type(instance), names).run([*(getattr(instance, name) for name in names), instance.pk])


@cache
def _inserting(model: type[Model]) -> tuple[_Statement, list[str], bool]:
    quoted, number = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta.auto_field
    fields = [field for field in model._meta.concrete_fields if field is not number]
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    sql = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"  # noqa: S608
    sql += f" RETURNING {quoted(number.column)}" if number else ""
    slots = [_Slot(place, _stored(field)) for place, field in enumerate(fields)]
    return _Statement(sql, slots), [field.attname for field in fields], bool(number)


@cache
def _saving(model: type[Model], names: tuple[str, ...]) -> _Statement:
    values = {name: _Slot(place, _stored(model._meta.get_field(name))) for place, name in enumerate(names)}
    return _update(model._base_manager.filter(pk=_Slot(len(names), _stored(model._meta.pk))), values)


def _stored(field: Any) -> AnyField:
    return _stored(field.target_field) if field.is_relation else field  # type: ignore[no-any-return]
