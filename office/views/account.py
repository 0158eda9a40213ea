from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from office.access import EVERYONE, P, SignedInRequest, View, allow
from office.forms import posted
from office.people import passwords, second_steps, sessions, single_sign_on
from office.people.forms import ChangePasswordForm
from office.views.signing_in import address_for_passkeys


@allow(EVERYONE)
def account(request: SignedInRequest) -> HttpResponse:
    steps = list(second_steps.of(request.user))
    context = {
        "steps": steps,
        "has_app": any(step.type == second_steps.APP for step in steps),
        "codes_left": second_steps.codes_left(request.user),
        "passkeys_at": address_for_passkeys(request),
        "provider": single_sign_on.provider_name(),
    }
    return render(request, "account/account.html", context)


@sensitive_post_parameters()
@allow(EVERYONE)
def change_password(request: SignedInRequest) -> HttpResponse:
    form = ChangePasswordForm(posted(request), user=request.user)
    if form.is_valid():
        revoke = form.cleaned_data.get("revoke_tokens", False)
        passwords.change_password(form.cleaned_data["new_password"], revoke_tokens=revoke, by=request.user)
        return changed(request, "Your password is changed.")
    return render(request, "account/change_password.html", {"form": form})


@require_POST
@allow(EVERYONE)
def sign_out_elsewhere(request: SignedInRequest) -> HttpResponse:
    sessions.sign_out_elsewhere(by=request.user)
    return changed(request, "Done.")


def changed(request: SignedInRequest, news: str, *, then: str = "account") -> HttpResponse:
    """After a change that ended all of a person's sessions, keep this one."""
    update_session_auth_hash(request, request.user)
    messages.success(request, f"{news} You are signed out everywhere else.")
    return redirect(then)


def password_again(view: View[P]) -> View[P]:
    """Ask for the password first, unless it was typed in the last five minutes."""
    guarded: View[P] = reauthentication_required(view)
    return guarded
