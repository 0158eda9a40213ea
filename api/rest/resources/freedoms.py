from collections.abc import Sequence
from typing import Any, Literal

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.rest.endpoints import Resource
from api.rest.fields import Link, PersonSerializer
from api.rest.paging import Query
from api.rest.scopes import Scope
from probation.cards import Card, Meter, cards
from probation.models import Freedom

State = Literal["on_probation", "ready_to_sign", "earned", "always_asks"]


class CounterSerializer(serializers.Serializer[Meter]):
    have = serializers.IntegerField()
    need = serializers.IntegerField()


class CountersSerializer(serializers.Serializer[Any]):
    clean_approvals = CounterSerializer()
    sittings = CounterSerializer()
    days = CounterSerializer()


class FreedomSerializer(serializers.Serializer[Card]):
    id = serializers.UUIDField(source="freedom.pk")
    state = serializers.SerializerMethodField()
    url = Link("v1:freedoms-detail", source="freedom.pk")
    agent = serializers.UUIDField(source="freedom.employee_id")
    tool = serializers.CharField(source="freedom.tool")
    name = serializers.CharField(source="freedom.label")
    counters = serializers.SerializerMethodField()
    signed_by = PersonSerializer(source="freedom.signed_by", allow_null=True)
    earned_at = serializers.DateTimeField(source="freedom.earned_at", allow_null=True)
    used_today = serializers.SerializerMethodField(help_text="Calls made today without asking.")
    daily_cap = serializers.IntegerField(source="numbers.daily_cap")
    page = Link("freedom", source="freedom.pk", help_text="Where its signer signs.")

    def get_state(self, card: Card) -> State:
        if card.always_asks:
            return "always_asks"
        if card.freedom.earned_at:
            return "earned"
        return "ready_to_sign" if card.is_ready else "on_probation"

    @extend_schema_field(CountersSerializer)
    def get_counters(self, card: Card) -> dict[str, Any]:
        approvals, sittings, days = card.meters
        return CountersSerializer({"clean_approvals": approvals, "sittings": sittings, "days": days}).data

    def get_used_today(self, card: Card) -> int:
        return card.freedom.usage.as_of(timezone.localdate(card.now)).calls


class FreedomQuery(Query):
    agent = serializers.UUIDField(source="employee", required=False)


class Freedoms(Resource):
    """Each tool in a working agent's job, and how near it is to using that tool without asking."""

    scope = Scope.AGENTS_READ
    noun, plural = "a freedom", "freedoms"
    queryset = Freedom.objects.filter(in_job=True, employee__dismissed=False).select_related("signed_by")
    serializer_class = FreedomSerializer
    query, ordering = FreedomQuery, ("employee_id", "tool")

    def present(self, things: Sequence[Freedom]) -> list[Card]:
        return cards(things)
