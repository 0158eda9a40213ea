"""Leaving for the OpenID Connect provider, and coming back. Its libraries load only when it is used."""

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from office.access import EVERYONE, SignedInRequest, allow
from office.people import single_sign_on
from office.views.account import changed, password_again

PROVIDER = "office"


@login_not_required
@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    return _leave(request, "login")


@allow(EVERYONE)
@password_again
def link(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        return _leave(request, "connect")
    return render(request, "account/link_provider.html", {"provider": _name_or_404()})


@require_POST
@allow(EVERYONE)
def unlink(request: SignedInRequest) -> HttpResponse:
    single_sign_on.unlink(by=request.user)
    return changed(request, "It is unlinked.")


@login_not_required
@require_GET
def come_back(request: HttpRequest, provider_id: str) -> HttpResponse:
    from allauth.socialaccount.providers.openid_connect.views import callback

    _name_or_404()
    try:
        response: HttpResponse = callback(request, provider_id)
    except OSError as error:  # allauth catches this once it has the provider's description, but not before
        get_adapter().on_authentication_error(request, provider_id, exception=error)
    return response


def _leave(request: HttpRequest, process: str) -> HttpResponse:
    name, provider = _name_or_404(), get_adapter().get_provider(request, PROVIDER)
    try:
        address = provider.redirect(request, process, get_next_redirect_url(request)).url
    except (OSError, KeyError) as error:
        get_adapter().on_authentication_error(request, provider, exception=error)
    # The CSP lets no form lead to another site, even by a redirect. So the form leads here, and this goes on.
    response = render(request, "account/leaving.html", {"provider": name, "address": address})
    response["Refresh"] = f"0; url={address}"
    return response


def _name_or_404() -> str:
    if name := single_sign_on.provider_name():
        return name
    raise Http404
