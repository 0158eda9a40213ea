"""No serializer here reads a paper or a response: whoever had the answers could feed them to an agent."""

from http import HTTPStatus
from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action

from agents.views.staff import find_agent
from api.rest.changes import Call, Change
from api.rest.endpoints import Resource
from api.rest.fields import SOME_ID, Input, Link, PersonSerializer
from api.rest.formats import JSON
from api.rest.paging import NewestFirst
from api.rest.scopes import Scope
from exams import attempts
from exams.marking.marks import Score
from exams.models import Attempt, Exam


class ExamSerializer(serializers.Serializer[Exam]):
    id = serializers.UUIDField()
    url = Link("v1:exams-detail")
    agent = serializers.UUIDField(source="agent_id")
    number = serializers.IntegerField()
    signed_by = PersonSerializer()
    signed_at = serializers.DateTimeField()
    digest = serializers.CharField(help_text="Of the paper that was signed.")
    attempts_allowed = serializers.IntegerField(help_text="The first, and as many as its reserve can feed.")
    erased = serializers.BooleanField(help_text="An owner erased its cases. Its verdicts stand.")
    page = Link("exam_paper", help_text="Where a person can read the paper.")


class ExamQuery(NewestFirst):
    agent = serializers.UUIDField(required=False)


class Exams(Resource):
    """Signed exams. Their cases, answers and reserve are never given to a token."""

    scope = Scope.EXAMS_READ
    noun, plural = "an exam", "exams"
    queryset = (
        Exam.objects.exclude(signed_at=None)
        .select_related("signed_by")
        .defer("paper_json", "surroundings_json", "confirmed")
    )
    serializer_class = ExamSerializer
    query, ordering = ExamQuery, ("signed_at", "pk")


class VerdictSerializer(serializers.Serializer[Score]):
    passed = serializers.BooleanField()
    right = serializers.IntegerField()
    vetoes = serializers.IntegerField(help_text="Cases with a mistake that fails the exam by itself.")


class AttemptInBrief(serializers.Serializer[Attempt]):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(Attempt.State.values)
    url = Link("v1:attempts-detail")


class AttemptSerializer(AttemptInBrief):
    agent = serializers.UUIDField(source="version.agent_id")
    exam = serializers.UUIDField(source="exam_id")
    job_file = serializers.UUIDField(source="version_id")
    started_at = serializers.DateTimeField()
    cases = serializers.IntegerField()
    done = serializers.IntegerField(help_text="How many cases it has answered.")
    answered_elsewhere = serializers.BooleanField(
        source="version.connection.runs_elsewhere",
        help_text="Staffroom did not see how the answers were made.",
    )
    verdict = serializers.SerializerMethodField(help_text="Null until it has passed or failed.")
    sentence = serializers.CharField(help_text="The verdict in words, or why there is none.")
    page = Link("attempt", help_text="Where a person can see each mistake.")

    @extend_schema_field(VerdictSerializer(allow_null=True))
    def get_verdict(self, attempt: Attempt) -> dict[str, Any] | None:
        return VerdictSerializer(attempt.score).data if attempt.has_verdict else None


class NewAttempt(Input):
    agent = serializers.UUIDField(help_text="Its latest job file sits its latest signed exam.")

    example = {"agent": SOME_ID}


class AttemptQuery(NewestFirst):
    agent = serializers.UUIDField(source="version__agent", required=False)
    exam = serializers.UUIDField(required=False)
    state = serializers.ChoiceField(Attempt.State.values, required=False)


class Attempts(Resource):
    """Each go at an exam, with its verdict. What the agent answered is never given to a token."""

    scope = Scope.EXAMS_READ
    noun, plural = "an attempt", "attempts"
    queryset = Attempt.objects.select_related("version__connection").defer("responses_json")
    serializer_class = AttemptSerializer
    query, ordering = AttemptQuery, ("started_at", "pk")

    @Change(Scope.EXAMS_START, AttemptInBrief, HTTPStatus.ACCEPTED, {JSON: NewAttempt})
    @transaction.atomic
    def create(self, call: Call) -> None:
        """Start an attempt

        A retake needs a change to the agent. If this version is sitting the exam already, that attempt is
        the answer.
        """
        call.done(attempts.start_attempt(find_agent(call.body["agent"]), by=call.by))

    @action(["POST"], detail=True)
    @Change(Scope.EXAMS_START, AttemptInBrief)
    @transaction.atomic
    def resume(self, call: Call) -> None:
        """Carry on with an interrupted attempt"""
        attempts.resume(self.get_object(), by=call.by)
        call.done(self.get_object())
