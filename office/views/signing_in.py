"""The pages before someone is in: allauth's, with what this office adds to them."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as account_views
from allauth.core import ratelimit
from allauth.mfa.base import views as step_views
from allauth.mfa.webauthn import views as passkey_views
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.core.validators import validate_ipv46_address
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render

from office import site
from office.forms import posted
from office.mail import server
from office.people import mailing, second_steps, single_sign_on
from office.people.forms import ForgottenForm


class SignIn(account_views.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            "provider": single_sign_on.provider_name(),
            "anyone_has_passkey": second_steps.everyones().filter(type=second_steps.PASSKEY).exists(),
            "passkeys_at": address_for_passkeys(self.request),
        }


class SecondStep(step_views.AuthenticateView):  # type: ignore[misc]
    template_name = "account/second_step.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            "has": set(second_steps.of(self.stage.login.user).values_list("type", flat=True)),
            "passkeys_at": address_for_passkeys(self.request),
        }


class PasskeySignIn(passkey_views.LoginWebAuthnView):  # type: ignore[misc]
    def form_invalid(self, form: Form) -> HttpResponse:
        messages.error(self.request, "That passkey did not work here. Try again, or use your password.")
        return redirect("account_login")


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form, asked = ForgottenForm(posted(request)) if server.current() else None, ""
    if form is not None and form.is_valid():
        email = form.cleaned_data["email"].lower()
        if ratelimit.consume(request, action="reset_password", key=email):
            mailing.ask_for_link(email)
            asked = email
        else:
            form.add_error(None, "Too many links have been asked for. Try again in an hour, or ask an owner.")
    return render(request, "account/forgotten.html", {"form": form, "asked": asked})


def address_for_passkeys(request: HttpRequest) -> str:
    """Empty if passkeys work here, or else where they do. Browsers want https and a name, or localhost."""
    host, port = split_domain_port(request.get_host())
    public = urlsplit(site.address())
    if public.scheme == "https" and not _is_number(public.hostname or ""):
        return "" if request.is_secure() else site.address()  # one made elsewhere would be of no use there
    if request.is_secure():
        port = site.PORT_FILE.read_text()  # and not the proxy's
    return "" if host == "localhost" else f"http://localhost:{port or 80}"


def _is_number(host: str) -> bool:
    try:
        validate_ipv46_address(host)
    except ValidationError:
        return False
    return True
