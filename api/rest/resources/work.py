from collections.abc import Callable, Mapping
from http import HTTPStatus

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from rest_framework import serializers
from rest_framework.decorators import action

from agents.models import Work
from agents.periods.spans import Span, parse_span
from agents.views.staff import find_agent
from agents.work import giving, routing
from api.rest.changes import Call, Change
from api.rest.endpoints import Resource
from api.rest.fields import SOME_ID, Input, Link, PersonSerializer, Text
from api.rest.formats import FORM, JSON
from api.rest.paging import NewestFirst
from api.rest.scopes import Scope
from office.errors import RefusedError

TEXT_FILE = "text.txt"


class WorkInBrief(serializers.Serializer[Work]):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(
        Work.State.values, help_text="It needs a person when it is asking, handed_back or stopped."
    )
    url = Link("v1:work-detail")


class WorkSerializer(WorkInBrief):
    agent = serializers.UUIDField(source="agent_id")
    title = serializers.CharField()
    note = serializers.CharField()
    route = serializers.ChoiceField(Work.Route.values, help_text="Work given with a token counts as page.")
    came_from = serializers.UUIDField(
        source="source_id", allow_null=True, help_text="The work that it was passed on from, or checks."
    )
    given_by = PersonSerializer(allow_null=True)
    given_at = serializers.DateTimeField()
    results = Link("v1:results-list")
    page = Link("work_detail", help_text="Its page on the site.")


class WorkInFull(WorkSerializer):
    why = serializers.SerializerMethodField(help_text="Why it is waiting or was handed back.")
    documents = serializers.SerializerMethodField(help_text="How many readable ones have been found so far.")
    documents_read = serializers.SerializerMethodField()

    def get_why(self, work: Work) -> str:
        return work.agent.hindrance if work.state == Work.State.WAITING else work.why

    def get_documents(self, work: Work) -> int:
        return work.items.filter(problem="", line=0).count()

    def get_documents_read(self, work: Work) -> int:
        return work.items.filter(problem="", line=0).exclude(read_as="").count()


class WorkAsText(Input):
    agent = serializers.UUIDField()
    text = Text(help_text="A document for it to read, such as the words of an email.")
    title = Text(required=False, allow_blank=True, max_length=300)
    note = Text(
        required=False, allow_blank=True, max_length=giving.LONGEST_NOTE, help_text="Anything it should know."
    )
    period = Text(
        required=False,
        max_length=100,
        help_text="Only documents dated in it give rows. Such as “July to September 2026”.",
    )

    example: Mapping[str, object] = {"agent": SOME_ID, "text": "Elm Timber Ltd\nInvoice 1042\nTotal £120.00"}


class WorkAsFiles(WorkAsText):
    text = Text(required=False, help_text="One more document, as plain text.")
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        required=False,
        help_text="Repeat it for each file. One that cannot be read is listed in the results, with why.",
    )

    example = {"agent": SOME_ID, "files": ["invoice.pdf"]}


class WorkQuery(NewestFirst):
    agent = serializers.UUIDField(required=False)
    state = serializers.ChoiceField(Work.State.values, required=False)


class AllWork(Resource):
    """Documents handed to one agent at one time. They wait until it has passed a signed exam."""

    scope = Scope.WORK_READ
    noun, plural = "a piece of work", "work"
    queryset = Work.objects.select_related("given_by")
    serializer_class, in_full = WorkSerializer, WorkInFull
    query, ordering = WorkQuery, ("given_at", "pk")

    @Change(Scope.WORK_GIVE, WorkInBrief, HTTPStatus.ACCEPTED, {FORM: WorkAsFiles, JSON: WorkAsText})
    def create(self, call: Call) -> None:
        """Give an agent work

        The answer comes once the files are stored. Follow its url to see how the work is going.
        """
        body = call.body
        typed = [ContentFile(body["text"].encode(), TEXT_FILE)] if "text" in body else []
        giving.give_work(
            find_agent(body["agent"]),
            [*body.get("files", ()), *typed],
            span=_span(body["period"]) if "period" in body else None,
            note=body.get("note", "").strip(),
            title=body.get("title", "").strip(),
            by=call.by,
            also=call.done,
        )

    @action(["POST"], detail=True)
    @Change(Scope.WORK_GIVE, WorkInBrief)
    def stop(self, call: Call) -> None:
        """Stop work for now

        It stops after the document in hand, and all that was done is kept.
        """
        self._move(routing.stop, call)

    @action(["POST"], detail=True)
    @Change(Scope.WORK_GIVE, WorkInBrief)
    def resume(self, call: Call) -> None:
        """Carry on with stopped work"""
        self._move(routing.resume, call)

    @action(["POST"], detail=True)
    @Change(Scope.WORK_GIVE, WorkInBrief)
    def retry(self, call: Call) -> None:
        """Try again with work that was handed back

        This is a new run, with a new budget. What was already read or decided is not done again.
        """
        self._move(routing.try_again, call)

    @transaction.atomic
    def _move(self, change: Callable[..., None], call: Call) -> None:
        change(self.get_object(), by=call.by)
        call.done(self.get_object())


def _span(words: str) -> Span:
    try:
        return parse_span(words, timezone.localdate())
    except ValueError as error:
        raise RefusedError(str(error)) from None
