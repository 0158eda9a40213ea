from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from api.rest.fields import absolute
from api.rest.scopes import granted, in_force
from api.rest.tokens.forms import TokenForm
from office import tokens
from office.access import EVERYONE, OWNERS, SignedInRequest, allow
from office.forms import showing_refusal
from office.models import Token
from probation.models import Employee

PAGE = 25


@allow(EVERYONE)
def mine(request: SignedInRequest) -> HttpResponse:
    return render(request, "rest/tokens.html", _listed(request, request.user.tokens.all()))


@allow(OWNERS)
def everyones(request: SignedInRequest) -> HttpResponse:
    return render(request, "rest/every_token.html", _listed(request, Token.objects.all()))


@allow(EVERYONE)
def make(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request)
    if form.is_valid():
        with showing_refusal(form):
            token, secret = tokens.make(**form.asked_for, by=request.user)
            # No redirect: the secret would have to wait in the session, which is in the database.
            context = {"token": token, "secret": secret, "address": absolute(request, reverse("v1:token"))}
            return render(request, "rest/token_made.html", context)
    return render(request, "rest/new_token.html", {"form": form})


@require_POST
@allow(EVERYONE)
def revoke(request: SignedInRequest, token_id: UUID) -> HttpResponse:
    token = get_object_or_404(Token, pk=token_id)
    tokens.revoke(token, by=request.user)
    messages.success(request, f"“{token.name}” no longer works.")
    return redirect("every_token" if "everyones" in request.POST else "tokens")


def _listed(request: SignedInRequest, held: QuerySet[Token]) -> dict[str, object]:
    """Those that work come first."""
    held = held.select_related("person").annotate(
        works=Exists(tokens.live().filter(pk=OuterRef("pk"))),
        agent_name=Employee.objects.filter(pk=OuterRef("agent")).values("name"),
    )
    page = Paginator(held.order_by("-works", "-made_at"), PAGE).get_page(request.GET.get("page"))
    return {"page": page, "tokens": [(token, granted(token), in_force(token)) for token in page]}
