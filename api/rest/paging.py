"""Paging by the last thing seen. Nothing is counted or skipped over, so every page costs the same."""

from collections.abc import Sequence
from typing import Any

from django.core.signing import BadSignature, Signer
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import BasePagination
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from api.rest.fields import Input, Text, absolute
from office.paging import Column, beyond

USUAL, MOST = 50, 200
ORDERS = ["newest", "oldest"]


class Query(Input):
    """A list's parameters. A subclass adds filters, each with its ORM lookup as its `source`."""

    limit = serializers.IntegerField(
        min_value=1, max_value=MOST, default=USUAL, help_text="The most on a page."
    )
    cursor = Text(required=False, max_length=1000, help_text="Where to carry on from. “next” holds it.")

    @property
    def is_descending(self) -> bool:
        return bool(self.validated_data.get("order") == "newest")

    @property
    def filters(self) -> dict[str, Any]:
        paging = ("limit", "cursor", "order")
        return {lookup: value for lookup, value in self.validated_data.items() if lookup not in paging}

    def narrow(self, things: QuerySet[Any]) -> QuerySet[Any]:
        return things.filter(**self.filters)

    def take(self, most: int, things: QuerySet[Any]) -> list[Any]:
        """`things` are narrowed, in order, and past the cursor."""
        return list(things[:most])


class NewestFirst(Query):
    order = serializers.ChoiceField(ORDERS, default="newest", help_text="Which come first.")


class Keyset(BasePagination):
    """DRF's own cursor skips over ties by offset, and hands the database whatever a forged one holds."""

    def page(self, things: QuerySet[Any], columns: Sequence[str], query: Query, request: Any) -> list[Any]:
        """Together, the columns must be unique."""
        sign, past = ("-", "lt") if query.is_descending else ("", "gt")
        signer, limit = Signer(salt=f"{request.path} {past}"), query.validated_data["limit"]
        things = things.order_by(*(sign + column for column in columns))
        if cursor := query.validated_data.get("cursor"):
            try:
                order = [Column(column, query.is_descending) for column in columns]
                things = things.filter(beyond(order, signer.unsign_object(cursor)))
            except BadSignature:
                said = "That cursor is not from this list, in this order. Start again without it."
                raise NotFound(said) from None
        found = query.take(limit + 1, things)
        self.next = None
        if len(found) > limit:
            cursor = signer.sign_object([str(getattr(found[limit - 1], column)) for column in columns])
            self.next = replace_query_param(absolute(request, request.get_full_path()), "cursor", cursor)
        return found[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        onward = {"type": ["string", "null"], "format": "uri", "description": "Null on the last page."}
        properties = {"results": schema, "next": onward}
        return {"type": "object", "properties": properties, "required": list(properties)}
