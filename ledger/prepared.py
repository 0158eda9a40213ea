"""Queries that are compiled once, for the path that every call takes.

Django spends ten times longer building a simple query than the database spends answering it. These are
written as ordinary querysets, over parameters that are filled in at each use. They send no signals.
"""

import inspect
import threading
from asyncio import _get_running_loop
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, Generic, ParamSpec, TypeVar, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable
from django.db.models.sql import UpdateQuery
from django.utils.functional import cached_property

from ledger.backends import Answer, ShortCut

P = ParamSpec("P")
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

    def as_sql(self, compiler: object, connection: object) -> tuple[str, tuple[Any]]:
        return "%s", (self,)


class _Statement:
    def __init__(self, sql: str, params: Sequence[Any]) -> None:
        self.sql, self.params = sql, list(params)
        self.slots = [
            (at, slot.place, _adapter(slot.field))
            for at, slot in enumerate(params)
            if isinstance(slot, _Slot)
        ]

    def filled(self, arguments: Sequence[Any], db: ShortCut) -> list[Any]:
        params = self.params.copy()
        for at, place, adapt in self.slots:
            value = arguments[place]
            params[at] = adapt(value, db) if adapt and value is not None else value
        return params

    def send(self, arguments: Sequence[Any]) -> Answer:
        db = _database()
        return db.send(self.sql, self.filled(arguments, db))


def _adapter(field: AnyField) -> Callable[[Any, ShortCut], Any] | None:
    if isinstance(field, models.DateTimeField):
        return lambda moment, db: db.adapt_moment(moment)
    return None if isinstance(field, _PLAIN) else field.get_db_prep_value


_thread = threading.local()


def _database() -> ShortCut:
    """What `connections` gives, without the exception that it raises to see if a loop is running."""
    if _get_running_loop():
        return cast("ShortCut", connections[DEFAULT_DB_ALIAS])
    if not hasattr(_thread, "db"):
        _thread.db = connections[DEFAULT_DB_ALIAS]
    return cast("ShortCut", _thread.db)


def _slots(function: Callable[..., object]) -> list[_Slot]:
    parameters = inspect.signature(function).parameters.values()
    return [
        _Slot(place, _FIELDS[getattr(p.annotation, "__origin__", p.annotation)])
        for place, p in enumerate(parameters)
    ]


class Rows(Generic[T]):
    """What a query found. Ask for several before reading any, and they share one trip to the database."""

    def __init__(self, answer: Answer, read: Callable[[Sequence[Any]], T], model: Any) -> None:
        self._answer, self._read, self._model = answer, read, model

    def __iter__(self) -> Iterator[T]:
        return map(self._read, self._answer.rows)

    def __len__(self) -> int:
        return len(self._answer.rows)

    def first(self) -> T | None:
        return next(iter(self), None)

    def get(self) -> T:
        if not (rows := self._answer.rows):
            raise self._model.DoesNotExist
        return self._read(rows[0])


class Select(Generic[P, T]):
    """Decorates a function that returns a queryset of models, or a `values_list` of tuples."""

    def __init__(self, build: Callable[P, QuerySet[Any, T]]) -> None:
        self._build: Callable[..., Any] = build

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> Rows[T]:
        statement, read, model = self._compiled
        return Rows(statement.send(arguments), read, model)

    def first(self, *arguments: P.args, **_: P.kwargs) -> T | None:
        return self(*arguments, **_).first()

    def get(self, *arguments: P.args, **_: P.kwargs) -> T:
        return self(*arguments, **_).get()

    @cached_property
    def _compiled(self) -> tuple[_Statement, Callable[[Sequence[Any]], Any], type[Model]]:
        queryset = self._build(*_slots(self._build))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        statement, db = _Statement(*compiler.as_sql()), compiler.connection
        converters = [
            (at, convert, column)
            for at, (each, column) in compiler.get_converters([s[0] for s in compiler.select]).items()
            for convert in each
        ]
        is_model = queryset._iterable_class is ModelIterable
        make = (
            _maker(compiler.klass_info, compiler.select, compiler.annotation_col_map) if is_model else tuple
        )

        def read(raw: Sequence[Any]) -> Any:
            row = list(raw)
            for at, convert, column in converters:
                if row[at] is not None:
                    row[at] = convert(row[at], column, db)
            return make(row)

        return statement, read, queryset.model


def _maker(table: Any, columns: Any, annotations: Mapping[str, int]) -> Callable[[list[Any]], Model | None]:
    """Builds an instance and those that were selected with it, as unpickling would: with no `__init__`."""
    model = table["model"]
    places = {columns[at][0].target.attname: at for at in table["select_fields"]} | dict(annotations)
    key, values = places[model._meta.pk.attname], itemgetter(*places.values())
    related = [
        (each["local_setter"], _maker(each, columns, {})) for each in table.get("related_klass_infos", ())
    ]

    def make(row: list[Any]) -> Model | None:
        if row[key] is None:
            return None
        found: Model = model.__new__(model)
        vars(found).update(zip(places, values(row), strict=True), _state=ModelState())
        _is_stored(found)
        for attach, make_other in related:
            attach(found, make_other(row))
        return found

    return make


def _is_stored(instance: Model) -> None:
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


class Update(Generic[P]):
    """Decorates a function that returns the rows to change, and their new values."""

    def __init__(self, build: Callable[P, Change]) -> None:
        self._build: Callable[..., Any] = build

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> Answer:
        return self._statement.send(arguments)

    @cached_property
    def _statement(self) -> _Statement:
        return _update(*self._build(*_slots(self._build)))


class Bookkeeping(Update[P]):
    """An update that does not wait for the disk, since no harm comes of losing it in a power cut.

    The log keeps its order: once any later commit is on disk, so is this.
    """

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> Answer:
        db = _database()
        send = db.send if db.in_atomic_block else db.send_unsynced
        return send(self._statement.sql, self._statement.filled(arguments, db))


def _update(rows: QuerySet[Any], values: Mapping[str, Any]) -> _Statement:
    query: Any = rows.query.chain(UpdateQuery)
    query.add_update_values(values)
    return _Statement(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql())


def insert(instance: Model) -> Answer:
    """If the database numbers the row, that number is the answer."""
    model = type(instance)
    names = _given_columns(model)
    _is_stored(instance)
    return _inserting(model, names, returning=True).send(attrgetter(*names)(instance))


def insert_row(model: type[Model], /, **values: object) -> Answer:
    """As `insert`, with no instance and so no defaults."""
    return _inserting(model, tuple(values), returning=True).send(list(values.values()))


def insert_companion(model: type[Model], /, **values: object) -> None:
    """A row whose primary key is the number that the database gave to the last one."""
    _inserting(model, tuple(values), key=_database().last_number).send(list(values.values()))


def save(instance: Model, *names: str) -> None:
    """As `instance.save(update_fields=names)`. Name a foreign key by its column, such as `owner_id`."""
    _saving(type(instance), names).send([*(getattr(instance, name) for name in names), instance.pk])


@cache
def _given_columns(model: type[Model]) -> tuple[str, ...]:
    return tuple(
        field.attname for field in model._meta.concrete_fields if field is not model._meta.auto_field
    )


@cache
def _inserting(
    model: type[Model], names: tuple[str, ...], *, returning: bool = False, key: str = ""
) -> _Statement:
    meta, quoted = model._meta, _database().ops.quote_name
    number = quoted(str(meta.pk.column))
    fields: list[Any] = [meta.get_field(name) for name in names]
    given = {quoted(str(field.column)): "%s" for field in fields} | ({number: key} if key else {})
    sql = f"INSERT INTO {quoted(meta.db_table)} ({', '.join(given)}) VALUES ({', '.join(given.values())})"  # noqa: S608
    sql += f" RETURNING {number}" if returning and meta.auto_field else ""
    slots = [_Slot(place, _stored(field)) for place, field in enumerate(fields)]
    return _Statement(sql, slots)


@cache
def _saving(model: type[Model], names: tuple[str, ...]) -> _Statement:
    values = {name: _Slot(place, _stored(model._meta.get_field(name))) for place, name in enumerate(names)}
    return _update(model._base_manager.filter(pk=_Slot(len(names), _stored(model._meta.pk))), values)


def _stored(field: Any) -> AnyField:
    return _stored(field.target_field) if field.is_relation else field
