from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.http.request import split_domain_port
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from office.errors import RefusedError
from office.models import Business, Person
from office.people import second_steps

_METHODS = ("GET", "HEAD", "POST")
# All that is open to someone who must add a second step and has not yet.
_FOR_ADDING_A_STEP = {
    "account",
    "account_logout",
    "account_reauthenticate",
    "add_app",
    "add_passkey",
    "forgotten",
    "join",
}


class PublicAddressMiddleware:
    """An office at an https address is reached through a proxy that ends TLS. No header need say so."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        site = urlsplit(settings.SITE_URL or "")
        host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
        if site.scheme == "https" and host.strip("[]") == site.hostname:
            request.META["wsgi.url_scheme"] = "https"
        return self.get_response(request)


class MethodsMiddleware(MiddlewareMixin):
    """A page would answer a PUT or a DELETE as if it were a GET. The API refuses them in its own way."""

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        if request.method in _METHODS or getattr(view, "csrf_exempt", False):
            return None
        return HttpResponseNotAllowed(_METHODS)


class OfficeMiddleware:
    """Applies the business's time zone and its rule on second steps, and shows a refusal as a message."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.MOST_REQUEST_BYTES:
            return render(request, "413.html", {"most": settings.MOST_REQUEST_BYTES}, status=413)
        business = request.business = Business.objects.first()  # type: ignore[attr-defined]
        with timezone.override(business.zone if business else None):
            response = self.get_response(request)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        business = request.business  # type: ignore[attr-defined]
        if not (business and business.requires_second_step and isinstance(request.user, Person)):
            return None
        if getattr(request.resolver_match, "url_name", "") in _FOR_ADDING_A_STEP:
            return None
        if second_steps.of(request.user).exists():
            return None
        redirect = HttpResponseClientRedirect if "HX-Request" in request.headers else HttpResponseRedirect
        return redirect(reverse("account"))

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RefusedError) or request.method != "POST":
            return None
        messages.error(request, str(exception))
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        back = request.headers.get("Referer", "")
        ours = url_has_allowed_host_and_scheme(back, {request.get_host()})
        return HttpResponseRedirect(back if ours else "/")
