import logging
import time
from collections.abc import Callable
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from operations import probes

logger = logging.getLogger(__name__)

_PROBES = {"/readyz": probes.readyz, "/metrics": probes.metrics}


class OperationsMiddleware:
    """Answers probes, and logs and counts every other response.

    It comes first, since a probe names a host by its own address and must be answered with no database.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if probe := _PROBES.get(request.path):
            add_never_cache_headers(response := probe(request))
            return response
        began = time.perf_counter()
        response = self.get_response(request)
        seconds, status = time.perf_counter() - began, response.status_code
        # The view's name and never the path, which can be a one-time link.
        view = request.resolver_match.view_name if request.resolver_match else "none"
        method = request.method if request.method in HTTPMethod.__members__ else "OTHER"
        facts = {"method": method, "view": view, "status": status, "seconds": round(seconds, 3)}
        logger.info("%s %s %d", method, view, status, extra={"facts": facts})
        if settings.METRICS_TOKEN:
            from operations.metrics import count_response

            count_response(view, status, seconds)
        return response
