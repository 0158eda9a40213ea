"""The ledger by sealed position. An entry's own id will not do: a slow transaction commits a low one late."""

from collections.abc import Sequence
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from api.rest.endpoints import Resource
from api.rest.fields import Link, Text
from api.rest.paging import ORDERS, Query
from api.rest.scopes import Scope
from audit.telling import stretches
from audit.telling.story import Line, lines
from ledger.models import Entry, Position


class EntrySerializer(serializers.Serializer[Line]):
    """Its details are told only as the sentence, which withholds and masks them as the site does."""

    number = serializers.SerializerMethodField(
        help_text="From 1, with no gaps: its line in a pack’s entries."
    )
    kind = serializers.CharField(source="entry.kind")
    at = serializers.DateTimeField(source="entry.at")
    actor = serializers.UUIDField(source="entry.actor", allow_null=True, help_text="The person who did it.")
    agent = serializers.UUIDField(source="entry.agent", allow_null=True)
    subject = serializers.UUIDField(source="entry.subject", allow_null=True, help_text="What it is about.")
    sentence = serializers.CharField(help_text="As the ledger’s page tells it to the token’s holder.")
    facts = serializers.DictField(source="entry.facts", help_text="What a replay of the rules needs.")
    erased = serializers.SerializerMethodField(help_text="An owner erased its details.")
    page = Link("story", source="entry.pk", help_text="Its story on the site.")

    def get_number(self, line: Line) -> int:
        return line.entry.position.index + 1

    def get_erased(self, line: Line) -> bool:
        return not hasattr(line.entry, "detail")


class EntryQuery(Query):
    order = serializers.ChoiceField(ORDERS, default="oldest", help_text="Which come first.")
    after = serializers.IntegerField(
        min_value=0, max_value=2**53, default=0, help_text="The number of the last entry that you have."
    )
    kind = Text(required=False, max_length=100, help_text="Such as request.approved.")
    agent = serializers.UUIDField(required=False)
    actor = serializers.UUIDField(required=False)
    subject = serializers.UUIDField(required=False)

    def narrow(self, things: QuerySet[Position]) -> QuerySet[Position]:
        return things.filter(index__gte=self.filters["after"])

    def take(self, most: int, things: QuerySet[Position]) -> list[Position]:
        """No index holds both a filter and the order. Ids are nearly in that order, so they bound it."""
        filters = {column: value for column, value in self.filters.items() if column != "after"}
        if not filters or (start := things.values_list("index", flat=True).first()) is None:
            return super().take(most, things)
        # Not a join, so that the database cannot go through every position in turn.
        place = Subquery(Position.objects.filter(entry=OuterRef("pk")).values("index"))
        matching = Entry.objects.filter(**filters).annotate(place=place)

        def between(*ends: int) -> QuerySet[Any]:
            low, high = sorted(ends)
            entries = matching.filter(pk__range=stretches.ids_between(low, high), place__range=(low, high))
            return entries.values_list("place", "pk")

        sign, end = ("-", self.filters["after"]) if self.is_descending else ("", stretches.END)
        # The first few by id are a full page, so none that belongs on it is placed beyond them all.
        if not (places := [place for place, _ in between(start, end).order_by(f"{sign}pk")[:most]]):
            return []
        furthest = min(places) if self.is_descending else max(places)
        found = between(start, furthest).order_by(f"{sign}place")[:most]
        return [Position(index=index, entry_id=entry) for index, entry in found]


class Entries(Resource):
    """The ledger. An entry appears once it is sealed, within seconds, and never behind one already seen."""

    scope = Scope.LEDGER_READ
    noun, plural = "an entry", "entries"
    lookup_url_kwarg, lookup_value_converter = "number", "int"
    queryset = Position.objects.all()
    serializer_class = EntrySerializer
    query, ordering = EntryQuery, ("index",)

    def get_object(self) -> Position:
        return get_object_or_404(Position, index=self.kwargs["number"] - 1)

    def present(self, things: Sequence[Position]) -> list[Line]:
        if not things:  # most calls from a program that follows the ledger find nothing new
            return []
        holder: Any = self.request.user
        entries = Entry.objects.select_related("detail", "position").in_bulk([p.entry_id for p in things])
        return lines([entries[position.entry_id] for position in things], sees_all=holder.is_judge)
