"""Growing a ledger by repeating the sample office's first fortnight of work, which still has to verify.

That is twelve invoices, each given, read and put to a person: ten approved, one edited and one refused. Every
copy has its own ids, digests, salts, requests, rows and short documents, so it zips no better than real work.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import Model

from agents.models import Row
from hiring import sample_office
from ledger.entry_format import SALT_BYTES, commitment, parse
from ledger.models import Detail, Entry
from ledger.sealing import seal
from office import files
from office.models import Person
from probation.corrections import withdraw
from probation.models import Employee, Freedom, Request

_VARYING = re.compile(r'(?<=")[0-9a-f]{8}-[0-9a-f-]{27}(?=")|(?<=")[0-9a-f]{64}(?=")|(?<="seq":)\d+')
_COPIES_AT_ONCE = 20


def fill(size: int) -> None:
    if not Entry.objects.exists():
        sample_office.fill()
        # The copies were asked for on probation, and must be again.
        for freedom in Freedom.objects.exclude(earned_at=None):
            withdraw(freedom, reason="", by=Person.objects.get(role="owner"))
    fortnight = _Fortnight()
    while fortnight.last_id < size:
        with transaction.atomic():
            fortnight.repeat()
    Employee.objects.filter(pk=fortnight.agent).update(sequence=fortnight.seq)
    seal()


class _Fortnight:
    def __init__(self) -> None:
        start, end = (Entry.objects.filter(kind=k).earliest("pk") for k in ("work.given", "freedom.promoted"))
        entries = Entry.objects.filter(pk__gte=start.pk, pk__lt=end.pk).select_related("detail")
        self.entries = [(entry, parse(entry.body).details) for entry in entries.order_by("pk")]
        self.requests = list(Request.objects.filter(pk__in=entries.values("subject")).order_by("made_at"))
        self.rows = list(Row.objects.filter(added_by__in=self.requests).select_related("source__file"))
        self.agent, self.last_id = start.agent, Entry.objects.latest("pk").pk
        self.seq = Employee.objects.get(pk=self.agent).sequence
        lasting = [self.agent, self.requests[0].fingerprint, *Person.objects.values_list("pk", flat=True)]
        self.lasting = {str(each): str(each) for each in lasting}

    def repeat(self) -> None:
        made: defaultdict[type[Model], list[Model]] = defaultdict(list)
        for _ in range(_COPIES_AT_ONCE):
            for copy in self._copy():
                made[type(copy)].append(copy)
        for model, copies in made.items():
            model._default_manager.bulk_create(copies)

    def _copy(self) -> list[Model]:
        known, copies = dict(self.lasting), []

        @cache
        def fresh(old: object) -> str:
            return known.get(str(old)) or (str(uuid4()) if "-" in str(old) else secrets.token_hex(32))

        def id_(old: UUID | None) -> str | None:
            return old and fresh(str(old))

        for old in self.requests:
            copies.append(_changed(old, id=id_(old.pk), key=id_(old.pk), replaces_id=id_(old.replaces_id)))
        for row in self.rows:
            file = files.store("invoice.txt", f"Invoice {id_(row.pk)}".encode())
            known[row.source.file.sha256] = file.sha256
            copies += [
                source := _changed(
                    row.source, id=uuid4(), file_id=file.pk, position=self.last_id + len(copies)
                ),
                _changed(
                    row,
                    id=id_(row.pk),
                    identity=file.sha256,
                    source_id=source.pk,
                    added_by_id=id_(row.added_by_id),
                ),
            ]
        self._write_entries(fresh, known)
        return copies

    def _write_entries(self, fresh: Callable[[str], str], known: dict[str, str]) -> None:
        """Putting new values into the bytes is far quicker than making each entry anew."""

        def vary(found: re.Match[str]) -> str:
            if len(found[0]) > 30:
                return fresh(found[0])
            self.seq += 1
            return str(self.seq)

        entries, details = [], []
        for old, committed in self.entries:
            salt, detail = (
                secrets.token_bytes(SALT_BYTES),
                _VARYING.sub(vary, old.detail.body.decode()).encode(),
            )
            known[committed] = commitment(salt, detail)
            body = _VARYING.sub(vary, old.body.decode()).encode()
            ids = [id_ and fresh(str(id_)).replace("-", "") for id_ in (old.actor, old.agent, old.subject)]
            self.last_id += 1
            entries.append((self.last_id, body, old.kind, str(old.at.replace(tzinfo=None)), *ids))
            details.append((self.last_id, salt, detail))
        _insert(Entry, entries)
        _insert(Detail, details)


def _changed(old: Model, **changes: Any) -> Model:
    return type(old)(**{field.attname: getattr(old, field.attname) for field in old._meta.fields} | changes)


def _insert(model: type[Model], rows: list[tuple[Any, ...]]) -> None:
    columns = [field.column for field in model._meta.fields]
    places = ", ".join("?" * len(columns))
    connection.connection.executemany(
        f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({places})", rows
    )
