from collections.abc import Sequence
from typing import Literal

from django.db import transaction
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action

from agents.models import Agent
from api.rest.changes import Call, Change
from api.rest.endpoints import Resource
from api.rest.fields import Link, PersonSerializer
from api.rest.paging import NewestFirst
from api.rest.scopes import Scope
from exams.standing import Stage, Standing, standing_of, standings
from probation import employment

State = Literal["awaiting_pass", "at_work", "paused", "dismissed"]


class AgentInBrief(serializers.Serializer[Standing]):
    id = serializers.UUIDField(source="agent.pk")
    state = serializers.SerializerMethodField()
    url = Link("v1:agents-detail", source="agent.pk")

    def get_state(self, standing: Standing) -> State:
        employee = standing.agent.employee
        if employee.dismissed:
            return "dismissed"
        if employee.paused:
            return "paused"
        return "at_work" if standing.agent.working_id else "awaiting_pass"


class AgentSerializer(AgentInBrief):
    name = serializers.CharField(source="agent.employee.name")
    job = serializers.SerializerMethodField(help_text="Its job in one sentence.")
    signer = PersonSerializer(source="agent.employee.signer")
    hired_at = serializers.DateTimeField(source="agent.hired_at")
    working_job_file = serializers.UUIDField(
        source="agent.working_id", allow_null=True, help_text="The version at work. Null before a pass."
    )
    latest_job_file = serializers.UUIDField(source="version.pk", help_text="It may not have passed yet.")
    exam_stage = serializers.SerializerMethodField(help_text="Where the latest version’s exam stands.")
    page = Link("agent", source="agent.pk", help_text="Its page on the site.")

    def get_job(self, standing: Standing) -> str:
        return (standing.agent.working or standing.version).job.job

    @extend_schema_field(serializers.ChoiceField([stage.name.lower() for stage in Stage]))
    def get_exam_stage(self, standing: Standing) -> str:
        return standing.stage.name.lower()


class AgentInFull(AgentSerializer):
    hindrance = serializers.CharField(
        source="agent.hindrance", help_text="Why work for it must wait. Empty when nothing is in the way."
    )


class Agents(Resource):
    """The office's staff. An owner hires and dismisses them on the site."""

    scope = Scope.AGENTS_READ
    noun, plural = "an agent", "agents"
    queryset = Agent.objects.all()
    serializer_class, in_full = AgentSerializer, AgentInFull
    query, ordering = NewestFirst, ("hired_at", "pk")

    def present(self, things: Sequence[Agent]) -> list[Standing]:
        found = standings(Agent.objects.filter(pk__in=[a.pk for a in things]).select_related("working"))
        return [found[agent.pk] for agent in things]

    @action(["POST"], detail=True)
    @Change(Scope.AGENTS_PAUSE, AgentInBrief)
    @transaction.atomic
    def pause(self, call: Call) -> None:
        """Pause an agent

        Its work waits, and its calls that have not started go back to a person.
        """
        agent = self.get_object()
        employment.pause(agent.pk, by=call.by)
        call.done(standing_of(agent))

    @action(["POST"], detail=True)
    @Change(Scope.AGENTS_RESUME, AgentInBrief)
    @transaction.atomic
    def resume(self, call: Call) -> None:
        """Resume an agent"""
        agent = self.get_object()
        employment.resume(agent.pk, by=call.by)
        call.done(standing_of(agent))
