"""Recording the rows that the product's own functions write, and writing them again many times over."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from itertools import count
from typing import Any
from uuid import UUID, uuid4

from django.apps import apps
from django.db import connection, models

from agents.models import Spending
from ledger.entry_format import SALT_BYTES, commitment, parse
from ledger.models import Checkpoint, Detail, Entry, Position, Unsealed
from office.models import Task

Table = type[models.Model]
_NOT_COPIED = (Detail, Unsealed, Position, Checkpoint, Task, Spending)
_ID = r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f-]{22}|[0-9a-f]{64}|[0-9a-f]{32}"
_TIME = r"20\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d)?"


class Recording:
    """The rows that `act` adds. In a copy, ids that they introduced are new, and `words` can be replaced."""

    def __init__(self, act: Callable[[], object], words: Iterable[str]) -> None:
        before = {table: dict(_rows(table)) for table in _tables()}
        self.result = act()
        new = {table: [row for pk, row in _rows(table) if pk not in before[table]] for table in before}
        self.new_ids = _ids_in(new) - _ids_in([list(rows.values()) for rows in before.values()])
        self.varying = re.compile("|".join([_ID, _TIME, *map(re.escape, words)]))
        self.places: dict[str, int] = {}
        self.entries = [self._entry(*row) for row in new.pop(Entry)]
        self.rows = [(table, self._forms(row)) for table, rows in new.items() for row in rows]

    def _entry(self, body: str, *columns: Any) -> list[Any]:
        detail = Detail.objects.get(entry__body=body.encode())
        body = body.replace(parse(body.encode()).details, "\0")
        return self._forms([bytes(detail.body).decode(), body, *columns])

    def _forms(self, row: Iterable[Any]) -> list[Any]:
        return [self._form(value) for value in row]

    def _form(self, value: Any) -> Any:
        """A constant, or a function that fills in what varies."""
        if not (isinstance(value, str) and self.varying.search(value)):
            return value
        escaped = value.replace("{", "{{").replace("}", "}}")
        place = self.places.setdefault
        return self.varying.sub(lambda found: f"{{{place(found[0], len(self.places))}}}", escaped).format


class Copier:
    def __init__(self) -> None:
        self.last_id = Entry.objects.latest("pk").pk
        self.serials = count(self.last_id)
        self.pending: defaultdict[Table, list[list[Any]]] = defaultdict(list)

    def copy(self, recording: Recording, earlier: timedelta, known: Mapping[str, str]) -> dict[str, str]:
        """`known` says what words and ids become. The result adds this copy's own ids."""
        known = {**{old: _like(old) for old in recording.new_ids}, **known}
        values = [_vary(old, known, earlier) for old in recording.places]

        def filled(forms: list[Any]) -> list[Any]:
            return [form(*values) if callable(form) else form for form in forms]

        for table, forms in recording.rows:
            self.pending[table].append(filled(forms))
        for detail, body, *columns in map(filled, recording.entries):
            self.last_id += 1
            salt, detail = secrets.token_bytes(SALT_BYTES), detail.encode()
            body = body.replace("\0", commitment(salt, detail)).encode()
            self.pending[Entry].append([self.last_id, body, *columns])
            self.pending[Detail].append([self.last_id, salt, detail])
        if len(self.pending[Entry]) > 20_000:
            self.flush()
        return known

    def flush(self) -> None:
        with connection.cursor() as cursor:
            while self.pending:
                table, rows = self.pending.popitem()
                fields = table._meta.fields if table is Entry else _fields(table)
                columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
                into = f"{table._meta.db_table} ({columns})"
                if connection.vendor == "sqlite":
                    cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", rows)
                    continue
                with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval('ledger_entry_id_seq', %s)", [self.last_id])


def _tables() -> list[Table]:
    return [table for table in apps.get_models(include_auto_created=True) if table not in _NOT_COPIED]


def _fields(table: Table) -> list[Any]:
    return [field for field in table._meta.fields if not isinstance(field, models.AutoField)]


def _rows(table: Table) -> Iterator[tuple[Any, list[Any]]]:
    fields = _fields(table)
    for pk, *values in table._base_manager.order_by("pk").values_list("pk", *(f.attname for f in fields)):
        yield pk, [_plain(field, value) for field, value in zip(fields, values, strict=True)]


def _plain(field: Any, value: Any) -> Any:
    """As both databases will take it."""
    match value:
        case _ if isinstance(field, models.JSONField) and value is not None:
            return json.dumps(value)
        case None | int() | float():
            return value
        case UUID():
            return value.hex
        case datetime():
            return str(value.replace(tzinfo=None))
        case bytes():
            return value.decode()
    return str(value)


def _ids_in(rows: object) -> set[str]:
    return {found.replace("-", "") for found in re.findall(_ID, str(rows))}


def _like(old: str) -> str:
    return uuid4().hex if len(old) == 32 else secrets.token_hex(32)


def _vary(old: str, known: Mapping[str, str], earlier: timedelta) -> str:
    if old in known:
        return known[old]
    if len(old) == 36:
        new = known.get(old.replace("-", ""))
        return f"{new[:8]}-{new[8:12]}-{new[12:16]}-{new[16:20]}-{new[20:]}" if new else old
    if len(old) <= 16 and old.startswith("20"):
        return (datetime.fromisoformat(old) - earlier).isoformat(old[10:11] or "T")[: len(old)]
    return old
