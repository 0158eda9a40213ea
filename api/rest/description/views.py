"""The API's description, for programs and for people. Neither needs a sign-in, or holds an office's data."""

from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from api.rest.description import reference
from api.rest.fields import absolute
from api.rest.problems import Problem


@cache
def described() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator  # slow to import, and seldom needed

    schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema


@csrf_exempt  # so that a POST is told that it is the wrong method
@login_not_required
@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(described())


@csrf_exempt
@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    context = {
        "info": described()["info"],
        "sections": reference.sections(described(), absolute(request, "/").rstrip("/")),
        "shapes": reference.shapes(described()),
        "problems": list(Problem),
        "calls_a_minute": settings.API_CALLS_A_MINUTE,
    }
    return render(request, "rest/docs.html", context)
