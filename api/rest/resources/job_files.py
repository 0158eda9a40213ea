from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.db.models import Case, F, When
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from agents.jobs.job_file import JobFile
from agents.models import JobVersion
from api.rest.changes import Call, Change
from api.rest.endpoints import Resource
from api.rest.fields import Input, Link, PersonSerializer, Text
from api.rest.formats import FORM, JSON
from api.rest.paging import NewestFirst
from api.rest.scopes import Scope
from hiring.drafts import transfer
from hiring.models import Draft


class JobVersionSerializer(serializers.Serializer[JobVersion]):
    id = serializers.UUIDField()
    url = Link("v1:job-files-detail")
    agent = serializers.UUIDField(source="agent_id")
    number = serializers.IntegerField()
    fingerprint = serializers.CharField(help_text="A pass holds for every version with this fingerprint.")
    is_at_work = serializers.BooleanField()
    written_by = PersonSerializer()
    written_at = serializers.DateTimeField()
    erased = serializers.BooleanField(help_text="An owner has had a name struck out of it.")
    job = serializers.SerializerMethodField()

    @extend_schema_field(JobFile)  # type: ignore[arg-type]
    def get_job(self, version: JobVersion) -> dict[str, Any]:
        return version.job.model_dump(mode="json")


class DraftSerializer(serializers.Serializer[Draft]):
    id = serializers.UUIDField()
    url = Link("draft", help_text="The page where the token’s holder finishes the hire.")
    proposed_tools = serializers.ListField(
        source="sketch.proposed", child=serializers.CharField(), help_text="Each needs the owner’s say-so."
    )


class JobFileText(Input):
    text = Text(help_text="What an export gave.")


class JobFileUpload(Input):
    file = serializers.FileField(allow_empty_file=True, help_text="An exported job file.")

    example = {"file": "job-file.txt"}


class JobFileQuery(NewestFirst):
    agent = serializers.UUIDField(required=False)


class JobFiles(Resource):
    """Every version of each agent's job file. A version never changes."""

    scope = Scope.AGENTS_READ
    noun, plural = "a job file", "job files"
    queryset = JobVersion.objects.select_related("written_by").annotate(
        is_at_work=Case(
            When(agent__working=F("pk"), agent__employee__dismissed=False, then=True), default=False
        )
    )
    serializer_class = JobVersionSerializer
    query, ordering = JobFileQuery, ("written_at", "number", "pk")

    @extend_schema(responses={(200, "text/plain"): OpenApiResponse(str, "The job file, in TOML.")})
    @action(["GET"], detail=True)
    def text(self, request: Request, **route: object) -> HttpResponse:
        """Export a job file as text

        It leaves behind what means nothing in another office, such as the model and the signer.
        """
        return HttpResponse(transfer.as_text(self.get_object().job), "text/plain; charset=utf-8")

    @action(["POST"], detail=False, url_path="import", url_name="import")
    @Change(
        Scope.JOB_FILES_IMPORT, DraftSerializer, HTTPStatus.CREATED, {FORM: JobFileUpload, JSON: JobFileText}
    )
    def import_(self, call: Call) -> None:
        """Import a job file as a draft

        It brings no pass and no freedom, and hires nobody. The owner confirms each tool on the site.
        """
        body = call.body
        data = body["file"].read(transfer.LARGEST_FILE + 1) if "file" in body else body["text"].encode()
        with transaction.atomic():
            draft = transfer.import_job(data, by=call.by)
            draft.refresh_from_db()
            call.done(draft)
