from http import HTTPStatus
from typing import Literal

from django.db import transaction
from django.http import FileResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from agents.values.dates import YEARS
from api.rest.changes import Call, Change
from api.rest.endpoints import Resource
from api.rest.fields import Input, Link, PersonSerializer
from api.rest.formats import JSON
from api.rest.paging import NewestFirst
from api.rest.scopes import Scope
from audit.exporting.orders import order_pack
from audit.models import Pack
from office.errors import RefusedError


class PackInBrief(serializers.Serializer[Pack]):
    id = serializers.UUIDField()
    state = serializers.SerializerMethodField()
    url = Link("v1:packs-detail")

    def get_state(self, pack: Pack) -> Literal["building", "ready", "failed"]:
        if pack.is_building:
            return "building"
        return "ready" if pack.file else "failed"


class PackSerializer(PackInBrief):
    first = serializers.DateField(allow_null=True)
    last = serializers.DateField(allow_null=True)
    asked_by = PersonSerializer()
    asked_at = serializers.DateTimeField()
    entries = serializers.IntegerField()
    entries_done = serializers.IntegerField()
    size = serializers.IntegerField(help_text="In bytes, once it is ready.")
    problem = serializers.CharField(help_text="Why it failed.")
    download = Link("v1:packs-download")


class NewPack(Input):
    first = serializers.DateField(
        default=None, allow_null=True, help_text="Leave it out to reach back to the beginning."
    )
    last = serializers.DateField(
        default=None, allow_null=True, help_text="Leave it out for everything so far."
    )

    example = {"first": "2026-07-01", "last": "2026-09-30"}


class Packs(Resource):
    """A period's lists, documents and ledger, in a zip that anyone can check. The newest twenty are kept."""

    scope = Scope.PACKS_READ
    noun, plural = "a pack", "packs"
    queryset = Pack.objects.select_related("asked_by")
    serializer_class = PackSerializer
    query, ordering = NewestFirst, ("asked_at", "pk")

    @Change(Scope.PACKS_MAKE, PackInBrief, HTTPStatus.ACCEPTED, {JSON: NewPack})
    @transaction.atomic
    def create(self, call: Call) -> None:
        """Ask for a pack

        It is made in the background. Follow its url until it is ready.
        """
        if any(day and day.year not in YEARS for day in call.body.values()):
            raise RefusedError(f"A pack’s dates must be from {YEARS[0]} to {YEARS[-1]}.")
        call.done(order_pack(**call.body, by=call.by))

    @extend_schema(responses={(200, "application/zip"): OpenApiResponse(bytes, "The pack.")})
    @action(["GET"], detail=True)
    def download(self, request: Request, **route: object) -> FileResponse:
        """Download a pack

        It is refused until the pack is ready.
        """
        pack = self.get_object()
        if not pack.file:
            raise RefusedError(pack.problem or "This pack is still being made.")
        return FileResponse(
            pack.file.open(), as_attachment=True, filename=pack.file_name, content_type="application/zip"
        )
