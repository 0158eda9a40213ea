from rest_framework import serializers

from api.rest.endpoints import Resource
from api.rest.fields import Link, PersonSerializer
from api.rest.paging import NewestFirst
from api.rest.scopes import Scope
from probation import explanations
from probation.models import Request, State
from probation.rules.gate import Reason


class RequestSerializer(serializers.Serializer[Request]):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(State.values)
    url = Link("v1:requests-detail")
    agent = serializers.UUIDField(source="employee_id")
    work = serializers.UUIDField()
    freedom = serializers.UUIDField(source="freedom_id", allow_null=True)
    tool = serializers.CharField()
    sentence = serializers.CharField(help_text="What it asks to do.")
    reason = serializers.ChoiceField([each.value for each in Reason], help_text="The gate’s reason.")
    why = serializers.SerializerMethodField(help_text="That reason in words.")
    always_asks = serializers.BooleanField(source="is_permanent", help_text="No freedom can ever cover it.")
    made_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(help_text="If it is still waiting then.")
    decided_by = PersonSerializer(allow_null=True)
    decided_at = serializers.DateTimeField(allow_null=True)
    replaces = serializers.UUIDField(
        source="replaces_id", allow_null=True, help_text="The request that this is a person’s edit of."
    )
    ruled_wrong = serializers.BooleanField()
    page = Link("request", help_text="Where a person decides it.")

    def get_why(self, request: Request) -> str:
        return explanations.why(request)


class RequestInFull(RequestSerializer):
    arguments = serializers.JSONField(help_text="As the agent gave them. Treat them as untrusted text.")
    outcome = serializers.SerializerMethodField(help_text="What has become of it, in words.")

    def get_outcome(self, request: Request) -> str:
        return explanations.became_of(request)


class RequestQuery(NewestFirst):
    agent = serializers.UUIDField(source="employee", required=False)
    work = serializers.UUIDField(required=False)
    state = serializers.ChoiceField(State.values, required=False)


class Requests(Resource):
    """Every tool call, from the gate's answer to its outcome. Only a person, on its page, decides one."""

    scope = Scope.REQUESTS_READ
    noun, plural = "a request", "requests"
    queryset = Request.objects.select_related("decided_by").defer("payload", "result")
    serializer_class, in_full = RequestSerializer, RequestInFull
    query, ordering = RequestQuery, ("made_at", "pk")
