"""The OpenAPI description, drawn from the same declarations that the views run on."""

import re
from inspect import getdoc
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiRequest, OpenApiResponse
from rest_framework import serializers

from api.rest import idempotency
from api.rest.access import BearerToken
from api.rest.changes import Change
from api.rest.fields import Input
from api.rest.problems import MEDIA_TYPE, Problem

_ANYWHERE = (Problem.NO_TOKEN, Problem.FORBIDDEN, Problem.NOT_FOUND, Problem.TOO_FAST, Problem.FAULT)
_OF_A_CHANGE = (Problem.INVALID, Problem.REFUSED)
_OF_A_BODY = (Problem.NO_LENGTH, Problem.TOO_LARGE, Problem.WRONG_FORMAT)


class FaultSerializer(serializers.Serializer[Any]):
    field = serializers.CharField(help_text="Empty when the fault is in the call as a whole.")
    detail = serializers.CharField()


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="Names the kind of problem, and leads to its documentation.")
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField(help_text="What went wrong, and what to do next.")
    faults = FaultSerializer(many=True, required=False, help_text="Each part of the call that is not valid.")


class Bearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {
            "type": "http",
            "scheme": "bearer",
            "description": "Make one on the site, at /account/tokens/.",
        }

    def get_security_requirement(self, auto_schema: Any) -> dict[str, list[Any]]:
        scope = auto_schema.view.needed_scope
        return {"token": [scope.value] if scope else []}


class Operation(AutoSchema):
    """A handler's docstring gives its summary and description."""

    view: Any

    @property
    def change(self) -> Change | None:
        return getattr(self.view.handler, "change", None)

    def get_operation_id(self) -> str:
        return re.sub(r"\W", "_", f"{self.view.plural} {self.view.action}").rstrip("_")

    def get_tags(self) -> list[str]:
        return [self.view.plural]

    def get_summary(self) -> str:
        match self.view.action:
            case "list":
                return f"List the {self.view.plural}"
            case "retrieve":
                return f"Read {self.view.noun}"
        return _words(self.view.handler)[0]

    def get_description(self) -> str:  # type: ignore[override]
        return " ".join(_words(self.view.handler)[1:]).strip()

    def get_override_parameters(self) -> list[Any]:
        parameters = [_header("Retry-After", int, "Seconds to wait.", response=[Problem.TOO_FAST.status])]
        if self.view.action == "list":
            parameters.append(self.view.query)
        if self.change:
            key = "For 24 hours, the same key and body get the first answer again, and change nothing."
            parameters += [
                _header(idempotency.HEADER, str, key, pattern=idempotency.PATTERN),
                _header(idempotency.REPLAYED, str, "Set on a repeat.", response=[self.change.status.value]),
                _header("Location", str, "The same as its url.", response=[201, 202]),
            ]
        return parameters

    def get_request_serializer(self) -> Any:
        bodies = self.change.bodies if self.change else {}
        return {
            media_type: OpenApiRequest(
                body, examples=[OpenApiExample("Example", body.example)] if body.example else None
            )
            for media_type, body in bodies.items()
        }

    def get_response_serializers(self) -> Any:
        if self.change:
            return {self.change.status.value: OpenApiResponse(self.change.answer, self.change.status.phrase)}
        return OpenApiResponse(super().get_response_serializers(), "OK")

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        responses = super()._get_response_bodies(direction)
        for problem in sorted(self._problems(), key=lambda each: each.status):
            described, status = OpenApiResponse(ProblemSerializer, problem.title), str(problem.status)
            responses[status] = self._get_response_for_code(described, status, [MEDIA_TYPE])  # type: ignore[no-untyped-call]
        return responses

    def _map_serializer(self, serializer: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        schema = super()._map_serializer(serializer, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        return schema | {"additionalProperties": False} if isinstance(serializer, Input) else schema

    def _problems(self) -> set[Problem]:
        problems = set(_ANYWHERE)
        if self.view.action == "list":
            problems.add(Problem.INVALID)
        if self.view.action == "download":
            problems.add(Problem.REFUSED)
        if self.change:
            problems.update(_OF_A_CHANGE, _OF_A_BODY if self.change.bodies else ())
        return problems


def describe_tags(result: dict[str, Any], generator: Any, **others: object) -> dict[str, Any]:
    """A postprocessing hook. Each resource's docstring describes its tag."""
    views = dict.fromkeys(view.cls for *_, view in generator.endpoints)
    return result | {"tags": [{"name": view.plural, "description": getdoc(view)} for view in views]}


def _words(handler: object) -> list[str]:
    return (getdoc(handler) or "").splitlines()


def _header(name: str, kind: type, words: str, **options: Any) -> Any:
    return OpenApiParameter(name, kind, OpenApiParameter.HEADER, description=words, **options)
