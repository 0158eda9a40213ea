"""What every resource is built on: its scope, its list, and one of it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from api.rest.paging import Keyset, Query
from api.rest.scopes import Scope


class Endpoint(GenericViewSet[Any]):
    http_method_names = ["get", "head", "post"]
    lookup_url_kwarg = "id"
    lookup_value_converter = "uuid"

    scope: Scope | None  # to read. Each change names its own.
    noun: str
    plural: str

    @property
    def handler(self) -> Any:
        return getattr(self, self.action or "", None)

    @property
    def needed_scope(self) -> Scope | None:
        if self.handler is None:  # the answer is 405, whatever the scopes
            return None
        return self.handler.change.scope if hasattr(self.handler, "change") else self.scope

    def present(self, things: Sequence[Any]) -> Sequence[Any]:
        """What the serializer is given for these, in the same number of queries however many there are."""
        return things


class Listed(Endpoint):
    query: type[Query]
    ordering: tuple[str, ...]

    def list(self, request: Request, **route: object) -> Response:
        query, pages = self.query(data=request.query_params), Keyset()
        query.is_valid(raise_exception=True)
        things: QuerySet[Any] = query.narrow(self.get_queryset())
        page = pages.page(things, self.ordering, query, request)
        return pages.get_paginated_response(self.get_serializer(self.present(page), many=True).data)


class Resource(Listed):
    in_full: type[BaseSerializer[Any]] | None = None  # where one has more to it than a list should carry

    def get_serializer_class(self) -> type[BaseSerializer[Any]]:
        return (self.action == "retrieve" and self.in_full) or super().get_serializer_class()

    def retrieve(self, request: Request, **route: object) -> Response:
        [thing] = self.present([self.get_object()])
        return Response(self.get_serializer(thing).data)
