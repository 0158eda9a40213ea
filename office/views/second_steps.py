from allauth.mfa.adapter import get_adapter
from allauth.mfa.totp.internal.auth import generate_totp_secret
from allauth.mfa.webauthn.internal.auth import begin_registration
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from office import secrets
from office.access import EVERYONE, SignedInRequest, allow
from office.forms import posted, showing_refusal
from office.people import second_steps
from office.people.forms import AppForm, PasskeyForm
from office.views.account import changed, password_again
from office.views.signing_in import address_for_passkeys

_PENDING = "app_secret"


@allow(EVERYONE)
@password_again
def add_app(request: SignedInRequest) -> HttpResponse:
    # It stays the same until it is used: a phone may reload this page while its owner is in the app.
    secret = secrets.decrypt(request.session.setdefault(_PENDING, secrets.encrypt(generate_totp_secret())))
    form = AppForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            second_steps.add_app(secret, form.cleaned_data["code"], by=request.user)
            del request.session[_PENDING]
            return _added(request, "Your authenticator app is added.")
    address = get_adapter().build_totp_url(request.user, secret)
    context = {
        "form": form,
        "secret": secret,
        "address": address,
        "qr": get_adapter().build_totp_svg(address),
    }
    return render(request, "account/add_app.html", context)


@allow(EVERYONE)
@password_again
def add_passkey(request: SignedInRequest) -> HttpResponse:
    if address_for_passkeys(request):
        return redirect("account")
    form = PasskeyForm(posted(request), user=request.user)
    if form.is_valid():
        with showing_refusal(form):
            second_steps.add_passkey(**form.cleaned_data, by=request.user)
            return _added(request, "Your passkey is added.")
    options = begin_registration(request.user, passwordless=True)
    return render(request, "account/add_passkey.html", {"form": form, "options": options})


@allow(EVERYONE)
@password_again
def remove(request: SignedInRequest, step_id: int) -> HttpResponse:
    steps = second_steps.of(request.user)
    step = get_object_or_404(steps, pk=step_id)
    if request.method == "POST":
        second_steps.remove(step_id, by=request.user)
        return changed(request, "It is removed.")
    return render(request, "account/remove_step.html", {"step": step, "is_last": steps.count() == 1})


@allow(EVERYONE)
@password_again
def recovery_codes(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        second_steps.make_recovery_codes(by=request.user)
        return redirect("recovery_codes")
    if (codes := second_steps.recovery_codes(request.user)) is None:
        return redirect("account")
    shown = [] if codes.did_view else codes.get_unused_codes()
    codes.mark_as_viewed()
    return render(request, "account/recovery_codes.html", {"codes": shown})


def _added(request: SignedInRequest, news: str) -> HttpResponse:
    codes = second_steps.recovery_codes(request.user)
    return changed(request, news, then="account" if codes and codes.did_view else "recovery_codes")
