from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func, TextField, Value
from django.db.models.sql.compiler import SQLCompiler

from agents.fields import Field


class Stated(Func):
    """A row's value for a field, in a query.

    Django's own `KT` takes a field named with digits for an index, and on SQLite gives a null as a word.
    """

    template, arg_joiner = "(%(expressions)s::text)", " ->> "
    output_field = TextField()

    def __init__(self, field: Field) -> None:
        super().__init__("values", Value(field.name))

    def as_sqlite(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, **extra: Any) -> Any:
        template = "(SELECT value FROM json_each(%(expressions)s)"
        return self.as_sql(compiler, connection, template=template, arg_joiner=") WHERE key = ")
