from collections.abc import Callable

from allauth.account.internal.flows.login import perform_password_login
from allauth.account.models import Login
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters

from office.forms import posted, showing_refusal
from office.models import Invitation, Person
from office.people import invitations
from office.people.forms import FoundingForm, JoinForm, PasswordForm


@login_not_required
@sensitive_post_parameters()
def join(request: HttpRequest, token: str) -> HttpResponse:
    try:
        invitation = invitations.find(token)
    except Invitation.DoesNotExist:
        return render(request, "office/link_used.html", status=410)

    form: PasswordForm
    use: Callable[..., Person]
    if invitation.founds_office:
        form, use = FoundingForm(posted(request)), invitations.found_office
    elif invitation.person:
        form, use = PasswordForm(posted(request)), invitations.choose_password
    else:
        form, use = JoinForm(posted(request)), invitations.accept

    if form.is_valid():
        with showing_refusal(form):
            person = use(invitation, **form.cleaned_data)
            logout(request)
            # The link stands in for the old password alone: a second step is still asked for.
            response: HttpResponse = perform_password_login(request, {}, Login(user=person))
            return response
    return render(request, "office/join.html", {"form": form, "invitation": invitation})
