"""The whole office as things, with a thread from each to whatever holds a copy of it."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Model, QuerySet
from django.urls import reverse

from audit.erasing.sought import ID
from audit.erasing.things import Kind, Thing


class Web:
    def __init__(self) -> None:
        self.things: dict[str, Thing] = {}
        self.stays: dict[str, str] = {}
        self._owners: dict[str, str] = {}

    def thing(self, key: object, kind: Kind, title: str, page: str = "", *arguments: object) -> Thing:
        if str(key) not in self.things:
            self.things[str(key)] = Thing(kind, title, page and reverse(page, args=arguments))
        return self.things[str(key)]

    def put(self, key: object, model: type[Model], pk: object) -> None:
        """Make a row part of a thing, unless that thing was made after the web began."""
        if thing := self.things.get(str(key)):
            thing.add(model._meta.label, pk)
            self._owners[_name(model, pk)] = str(key)

    def put_all(self, rows: QuerySet[Any], beside: str) -> None:
        """Make each row part of the same thing as the row, or digest, that one of its columns names."""
        for pk, other in each(rows, "pk", beside):
            self.put(self.key_of(other), rows.model, pk)

    def key_of(self, id_: object) -> str:
        """The thing that a UUID or a file's digest belongs to; empty if there is none."""
        return str(id_) if str(id_) in self.things else self._owners.get(str(id_), "")

    def owner(self, model: type[Model], pk: object) -> Thing | None:
        return self.things.get(self._owners.get(_name(model, pk), ""))

    def named_in(self, text: str) -> set[str]:
        return set(filter(None, map(self.key_of, ID.findall(text))))

    def link(self, one: object, other: object, *, can_be_kept: bool = False) -> None:
        one, other = self.key_of(one), self.key_of(other)
        if one and other and one != other:
            (self.things[one].brings if can_be_kept else self.things[one].takes).add(other)


def each(rows: QuerySet[Any], *columns: str) -> Iterator[Any]:
    return rows.order_by("pk").values_list(*columns).iterator(chunk_size=200)


def _name(model: type[Model], pk: object) -> str:
    return str(pk) if isinstance(pk, UUID) else f"{model._meta.label} {pk}"
