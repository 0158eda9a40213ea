"""The one shape of every error under /api/: a problem document, as in RFC 9457."""

import json
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core import exceptions as django
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from rest_framework import exceptions as drf

from office.errors import RefusedError

MEDIA_TYPE = "application/problem+json"


class Problem(Enum):
    """Each has a status, a title, and what to say when nothing more is known."""

    INVALID = 400, "The call is not valid", "Part of the call does not fit the schema."
    NO_TOKEN = 401, "A live token is needed", "Send a token in the header “Authorization: Bearer …”."
    FORBIDDEN = 403, "The token may not do this", "Its scopes, or its holder’s role, do not allow this."
    NOT_FOUND = 404, "There is no such thing", "Check the address, and each id that you sent."
    WRONG_METHOD = 405, "The method is not allowed", "The Allow header lists what this address takes."
    REFUSED = 409, "The change was refused", "It fits the schema, but the rules do not allow it."
    KEY_REUSED = 409, "The key was used for another call", "Give each new call a new Idempotency-Key."
    NO_LENGTH = 411, "The length is needed", "Send the body with a Content-Length, not in chunks."
    TOO_LARGE = 413, "The call is too large", "Nothing was kept. Send less at a time."
    WRONG_FORMAT = 415, "The format is not taken", "Check the Content-Type header."
    TOO_FAST = 429, "Too many calls", "Wait for the seconds in the Retry-After header."
    FAULT = 500, "Staffroom hit a fault", "Try again. The details are in the server’s log."

    def __init__(self, status: int, title: str, advice: str) -> None:
        self.status, self.title, self.advice = status, title, advice

    @property
    def code(self) -> str:
        return self.name.lower()

    def document(self, detail: str = "") -> dict[str, Any]:
        return {
            "type": f"{reverse('api_docs')}#{self.code}",
            "title": self.title,
            "status": self.status,
            "detail": detail or self.advice,
        }


class ProblemError(drf.APIException):
    def __init__(self, problem: Problem, detail: str = "", headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail or problem.advice)
        self.problem, self.headers = problem, headers


def explain(error: Exception, context: object) -> HttpResponse | None:
    """DRF's exception handler. Whatever it does not know is a fault, which Django logs."""
    match error:
        case ProblemError():
            return _respond(error.problem.document(str(error)), error.headers)
        case drf.ValidationError():
            faults = [{"field": field, "detail": detail} for field, detail in _faults(error.detail)]
            said = " ".join(": ".join(filter(None, each.values())) for each in faults)
            return _respond(Problem.INVALID.document(said) | {"faults": faults})
        case drf.APIException():
            return _respond(_for_status(error.status_code, str(error)))
        case RefusedError():
            return _respond(Problem.REFUSED.document(str(error)))
        case django.PermissionDenied():
            return _respond(Problem.FORBIDDEN.document())
        case Http404():
            return _respond(Problem.NOT_FOUND.document())
        case django.RequestDataTooBig() | django.TooManyFilesSent() | django.TooManyFieldsSent():
            files, text = settings.DATA_UPLOAD_MAX_NUMBER_FILES, settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            said = f"Nothing was kept. A call takes up to {files:,} files, and {text:,} bytes beside them."
            return _respond(Problem.TOO_LARGE.document(said))
    return None


class ProblemMiddleware:
    """Reshapes the errors that arise outside DRF: an unknown address or host, a huge body, a fault."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if not request.path_info.startswith("/api/"):
            return response
        if response.status_code == HTTPStatus.MOVED_PERMANENTLY:  # a client would follow that with a GET
            response.status_code = HTTPStatus.PERMANENT_REDIRECT
        elif response.status_code >= HTTPStatus.BAD_REQUEST and response["Content-Type"] != MEDIA_TYPE:
            response.content = json.dumps(_for_status(response.status_code))
            response["Content-Type"], response["Content-Length"] = MEDIA_TYPE, len(response.content)
        return response


def _for_status(status: int, detail: str = "") -> dict[str, Any]:
    if problem := next((each for each in Problem if each.status == status), None):
        return problem.document(detail)
    phrase = HTTPStatus(status).phrase
    return {"type": "about:blank", "title": phrase, "status": status, "detail": detail or f"{phrase}."}


def _faults(detail: Any, field: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _faults(inner, field or ("" if name == "non_field_errors" else name))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, field)
    else:
        yield field, str(detail)


def _respond(document: dict[str, Any], headers: Mapping[str, str] | None = None) -> HttpResponse:
    return HttpResponse(json.dumps(document), MEDIA_TYPE, document["status"], headers=headers)
