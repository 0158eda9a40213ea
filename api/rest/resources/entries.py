"""The ledger by sealed position. An entry's own id will not do: a slow transaction commits a low one late."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from api.rest.endpoints import Resource
from api.rest.fields import Link, Text
from api.rest.paging import ORDERS, Query
from api.rest.scopes import Scope
from audit.telling.story import Line, lines
from ledger.models import Entry, Position

FEW = 10_000  # entries that are quicker to sort than to look for
NEAR = 50_000  # positions that are looked through before a filter's own index is tried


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
        """No index holds both a filter and the order, so start from whichever of the two is cheaper."""
        filters = {column: value for column, value in self.filters.items() if column != "after"}
        if not filters:
            return super().take(most, things)
        each = [Entry.objects.filter(**{column: value}) for column, value in filters.items()]
        is_met = Exists(Entry.objects.filter(pk=OuterRef("entry"), **filters))
        if (rare := next((matching for matching in each if not matching[FEW:].exists()), None)) is not None:
            each = [rare]
        else:
            start = things.values_list("index", flat=True).first() or 0
            near = things.filter(index__range=(start - NEAR, start + NEAR))
            found = list(near.filter(is_met)[:most])
            if len(found) == most or not things[NEAR:].exists():
                return found
        candidates = things.filter(is_met, entry__in=QuerySet.intersection(*(m.values("pk") for m in each)))
        # Ordered by a sum, so that the database cannot go through every position in turn.
        place = F("index") + 0
        return list(candidates.order_by(place.desc() if self.is_descending else place)[:most])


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
