from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from office import business
from office.access import OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal
from office.models import Person, Role
from office.people import invitations, roles, second_steps
from office.people.forms import BusinessForm, InviteForm, LinkForm, RoleForm
from office.views.account import password_again


@allow(OWNERS)
def people(request: SignedInRequest) -> HttpResponse:
    form = InviteForm(posted(request))
    if form.is_valid():
        role = form.cleaned_data["role"]
        return _show_link(request, invitations.invite(role, by=request.user), to=f"your new {role}")
    context = {
        "people": Person.objects.annotate(
            has_second_step=Exists(second_steps.everyones().filter(user=OuterRef("pk")))
        ),
        "invitations": invitations.live().select_related("person"),
        "roles": Role.choices,
        "link_is_local": not settings.SITE_URL,
        "invited": request.session.pop("invited", None),
    }
    return render(request, "office/people.html", context)


@allow(OWNERS)
@password_again
def give_link(request: SignedInRequest, person_id: UUID) -> HttpResponse:
    person, form = get_object_or_404(Person, pk=person_id), LinkForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            token = invitations.give_link(person, **form.cleaned_data, by=request.user)
            return _show_link(request, token, to=person.name)
    return render(request, "office/give_link.html", {"form": form, "person": person})


@allow(OWNERS)
@password_again
def require_second_step(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        second_steps.require_of_everyone("required" in request.POST, by=request.user)
        messages.success(request, "Saved.")
        return redirect("people")
    return render(
        request, "office/require_second_step.html", {"ready": second_steps.of(request.user).exists()}
    )


@require_POST
@allow(OWNERS)
def cancel_invitation(request: SignedInRequest, invitation_id: UUID) -> HttpResponse:
    invitations.cancel(get_object_or_404(invitations.live(), pk=invitation_id), by=request.user)
    messages.success(request, "That link no longer works.")
    return redirect("people")


@require_POST
@allow(OWNERS)
def change_role(request: SignedInRequest, person_id: UUID) -> HttpResponse:
    person = get_object_or_404(Person, pk=person_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    roles.change_role(person, form.cleaned_data["role"], by=request.user)
    messages.success(request, f"Saved what {person} may do.")
    return redirect("home" if person == request.user else "people")


@allow(OWNERS)
def describe_business(request: SignedInRequest) -> HttpResponse:
    form = BusinessForm(posted(request), initial=vars(business.current()))
    if form.is_valid():
        business.describe(**form.cleaned_data, by=request.user)
        messages.success(request, "Saved.")
        return redirect("business")
    return render(request, "office/business.html", {"form": form})


def _show_link(request: SignedInRequest, token: str, *, to: str) -> HttpResponse:
    """Once, after a redirect, so that reloading the page makes no other."""
    path = invitations.path(token)
    link = settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
    request.session["invited"] = {"to": to, "link": link}
    return redirect("people")
