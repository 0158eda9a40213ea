from django.db.models import OuterRef, QuerySet, Subquery
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from agents.lists.findings import Finding, Heap
from agents.models import Item, Row, Work
from api.rest.endpoints import Listed
from api.rest.fields import values_field
from api.rest.paging import Query
from api.rest.scopes import Scope


class ReadingSerializer(serializers.Serializer[Finding]):
    values = values_field()
    unsure = serializers.ListField(child=serializers.CharField(), help_text="Fields for a person to check.")
    warning = serializers.CharField(help_text="Why it is unsure.")


class ResultSerializer(serializers.Serializer[Item]):
    id = serializers.UUIDField()
    name = serializers.CharField(help_text="Of the document.")
    line = serializers.IntegerField(help_text="From 0. A document with several lines has a result for each.")
    reading = ReadingSerializer(allow_null=True, help_text="Null until it has been read.")
    heap = serializers.ChoiceField(Heap.values, allow_blank=True, help_text="Where it went, if left out.")
    left_out = serializers.SerializerMethodField(help_text="Why it gives no row. Empty if it gives one.")
    row = serializers.UUIDField(allow_null=True, help_text="Null until it has been added to a list.")

    def get_left_out(self, item: Item) -> str:
        return (item.reading and item.reading.left_out) or item.problem


class Results(Listed):
    """What was made of each document in a piece of work. Until it has a row, nobody has approved it."""

    scope = Scope.WORK_READ
    plural = "results"
    serializer_class = ResultSerializer
    query, ordering = Query, ("position", "line")

    def get_queryset(self) -> QuerySet[Item]:
        work = get_object_or_404(Work, pk=self.kwargs["id"])
        rows = Row.objects.current().filter(source=OuterRef("pk")).order_by("-added_at")
        return work.items.defer("document_json").annotate(row=Subquery(rows.values("pk")[:1]))
