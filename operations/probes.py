"""What a load balancer and Prometheus ask for."""

import hmac

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@require_safe
def readyz(request: HttpRequest) -> HttpResponse:
    """Redis and the bucket are not asked: while either is away, people can still decide requests."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM office_business")
    except Error:
        return _text("The database cannot be reached.", 503)
    return _text("ready", 200)


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return _text("Set STAFFROOM_METRICS_TOKEN to turn metrics on.", 404)
    offered = request.headers.get("Authorization", "")
    if not hmac.compare_digest(offered.encode(), f"Bearer {settings.METRICS_TOKEN}".encode()):
        refusal = _text("Send STAFFROOM_METRICS_TOKEN as a bearer token.", 401)
        refusal["WWW-Authenticate"] = "Bearer"
        return refusal
    from operations.metrics import exposition

    return HttpResponse(exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


def _text(words: str, status: int) -> HttpResponse:
    return HttpResponse(f"{words}\n", content_type="text/plain", status=status)
