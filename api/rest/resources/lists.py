from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import FileResponse, Http404
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action

from agents.fields import Field, FieldType
from agents.lists.names import list_names
from agents.lists.privacy import with_open_documents
from agents.models import Row
from api.rest.endpoints import Listed, Resource
from api.rest.fields import Link, PersonSerializer, Text, values_field
from api.rest.paging import NewestFirst, Query
from api.rest.scopes import Scope
from audit.telling.rows import RowTeller
from office import files
from office.planner import Unindexed


class ColumnSerializer(serializers.Serializer[Field]):
    name = serializers.CharField(help_text="Its key in a row’s values.")
    heading = serializers.CharField(source="label")
    type = serializers.ChoiceField([each.value for each in FieldType])


class ListSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    columns = ColumnSerializer(many=True)


class ListQuery(Query):
    def take(self, most: int, things: QuerySet[Any]) -> list[Any]:
        first = things.first()
        return list(list_names(most, first.list_name).values_list("list_name", named=True)) if first else []


class Lists(Listed):
    """The business's lists, by name. They hold only work that was carried out."""

    scope = Scope.LISTS_READ
    plural = "lists"
    queryset = Row.objects.current().values_list("list_name", named=True)
    serializer_class = ListSerializer
    query, ordering = ListQuery, ("list_name",)

    def present(self, things: Sequence[Any]) -> list[dict[str, object]]:
        fields = RowTeller.load([name for (name,) in things]).fields
        return [{"name": name, "columns": fields.get(name, {}).values()} for (name,) in things]


class RowSerializer(serializers.Serializer[Row]):
    id = serializers.UUIDField(help_text="A change to a row ends it, and adds one with a new id.")
    url = Link("v1:rows-detail")
    list = serializers.CharField(source="list_name")
    values = values_field()
    dated = serializers.DateField(allow_null=True, help_text="Its first date, which decides its period.")
    added_at = serializers.DateTimeField()
    agent = serializers.UUIDField(source="version.agent_id")
    work = serializers.UUIDField(source="source.work_id")
    request = serializers.UUIDField(source="added_by_id", allow_null=True)
    approved_by = PersonSerializer(
        source="added_by.decided_by", allow_null=True, help_text="Null if it needed no approval."
    )
    page = Link("row", help_text="Its page on the site.")


class RowQuery(NewestFirst):
    list = Text(source="list_name", required=False, max_length=100, help_text="A list’s name.")
    work = serializers.UUIDField(source="source__work", required=False)
    first = serializers.DateField(source="day__gte", required=False, help_text="Dated on or after this day.")
    last = serializers.DateField(source="day__lte", required=False, help_text="Dated on or before this day.")


class Rows(Resource):
    """The rows of the lists as they now stand, in the order that they were added."""

    scope = Scope.LISTS_READ
    noun, plural = "a row", "rows"
    queryset = (
        Row.objects.current()
        .alias(day=Unindexed("dated"))  # or every row of those days would be sorted
        .select_related("version", "source", "added_by__decided_by")
        .defer("version__text", "source__document_json", "added_by__payload")
    )
    serializer_class = RowSerializer
    query, ordering = RowQuery, ("added_at", "pk")

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiResponse(bytes, "The file.")})
    @action(["GET"], detail=True)
    def document(self, request: Any, **route: object) -> FileResponse:
        """Download the document behind a row

        As in a pack, an accountant is not given one that shows an NI or tax number.
        """
        row = self.get_object()
        if not (request.user.is_judge or with_open_documents(Row.objects.filter(pk=row.pk)).exists()):
            raise PermissionDenied
        if row.source.file is None:
            raise Http404
        return files.download(row.source.file)
