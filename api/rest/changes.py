"""A change made through the API: its body is checked, it happens once, and the ledger names the token."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar
from uuid import UUID

from django.db import IntegrityError
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from api.rest.endpoints import Endpoint
from api.rest.fields import Input
from api.rest.idempotency import REPLAYED, Key
from api.rest.problems import Problem, ProblemError
from api.rest.scopes import Scope
from ledger.entries import record
from office.errors import RefusedError
from office.models import Person

View = TypeVar("View", bound=Endpoint)


@dataclass(frozen=True)
class Change:
    """Decorates a handler that takes a `Call`.

    Its answer holds ids, states and addresses alone. So a token that may only write learns nothing by it,
    and a stored copy leaves nothing for an erasure to find.
    """

    scope: Scope
    answer: type[Serializer[Any]]
    status: HTTPStatus = HTTPStatus.OK
    bodies: Mapping[str, type[Input]] = field(default_factory=dict)  # by media type

    def __call__(self, handler: Callable[[View, "Call"], None]) -> Callable[..., Response]:
        @wraps(handler)
        def once(view: View, request: Any, **route: object) -> Response:
            call = Call(self, view, request)
            if replay := call.replay():
                return replay
            try:
                handler(view, call)
            except (IntegrityError, RefusedError):
                # A twin of this call may have committed meanwhile, taking the key or causing the refusal.
                if replay := call.replay():
                    return replay
                raise
            return call.response

        once.change = self  # type: ignore[attr-defined]
        return once


class Call:
    response: Response

    def __init__(self, change: Change, view: Endpoint, request: Any) -> None:
        self._change, self._view, self._token = change, view, request.auth
        self.by: Person = request.user
        self.body: dict[str, Any] = _body(request, change.bodies) if change.bodies else {}
        self._key = Key.of(request, request.data if change.bodies else None)

    def replay(self) -> Response | None:
        answer = self._key.first_answer() if self._key else None
        return self._respond(answer, {REPLAYED: "true"}) if answer else None

    def done(self, changed: object) -> None:
        """Call this last, in the transaction that makes the change."""
        view, token = self._view, self._token
        answer = dict(self._change.answer(changed, context=view.get_serializer_context()).data)
        record(
            "token.used",
            actor=self.by.id,
            subject=UUID(answer["id"]),
            facts={"token": token.pk, "operation": f"{view.basename}.{view.action}"},
            details={"name": token.name},
        )
        if self._key:
            self._key.keep(answer)
        self.response = self._respond(answer, {})

    def _respond(self, answer: dict[str, Any], headers: dict[str, str]) -> Response:
        if self._change.status is not HTTPStatus.OK:
            headers["Location"] = answer["url"]
        return Response(answer, self._change.status.value, headers=headers)


def _body(request: Any, bodies: Mapping[str, type[Input]]) -> dict[str, Any]:
    if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
        raise ProblemError(Problem.NO_LENGTH)  # Django would take it for an empty body
    media_type = request._request.content_type if request.stream else next(iter(bodies))
    if media_type not in bodies:
        raise ProblemError(Problem.WRONG_FORMAT, f"Send the body as {' or '.join(bodies)}.")
    body = bodies[media_type](data=request.data)
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)
