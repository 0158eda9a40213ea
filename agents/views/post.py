"""What comes for the office as a whole: handing it in, seeing where it went, and saying whose it is."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from agents.inbox.contents import takers
from agents.models import Agent, Arrival
from agents.post import sorting
from agents.roster import roster
from agents.work import giving
from office.access import JUDGES, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import posted, showing_refusal
from office.paging import page_of

PAGE = 30


class WhoseForm(forms.Form):
    agent = forms.ModelChoiceField(Agent.objects.all(), required=False)


@allow(JUDGES)
def give(request: SignedInRequest) -> HttpResponse:
    form = forms.Form(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            giving.give_to_office(request.FILES.getlist("files"), by=request.user)
            return redirect("post")
    staff = roster(sorting.staff(), request.GET)
    return render(request, "agents/post/give.html", {"form": form, "staff": staff})


@allow(JUDGES)
def post(request: SignedInRequest) -> HttpResponse:
    only = request.GET.get("only", "")
    only = only if only in Arrival.State.values else ""
    arrivals = Arrival.objects.filter(state=only) if only else Arrival.objects.all()
    listed = arrivals.select_related("agent__employee").order_by("-at", "name", "pk")
    page = page_of(listed, request.GET, PAGE)
    is_sorting = any(each.state == Arrival.State.NEW for each in page)
    context = {"page": page, "only": only, "is_sorting": is_sorting, "takers": takers(request.GET)}
    return render(request, "agents/post/post.html", context)


@require_POST
@allow(JUDGES)
def assign(request: SignedInRequest, arrival_id: UUID) -> HttpResponse:
    arrival, form = get_object_or_404(Arrival, pk=arrival_id), WhoseForm(request.POST)
    if not form.is_valid():
        raise RefusedError("Choose one of the agents, or “Nobody’s”.")
    agent = form.cleaned_data["agent"]
    sorting.assign(arrival, agent, by=request.user)
    messages.success(request, f"Given to {agent}." if agent else "Set aside. It is still listed in the post.")
    return redirect("inbox" if "inbox" in request.POST else "post")


urlpatterns = [
    path("", post, name="post"),
    path("give/", give, name="give_to_office"),
    path("<uuid:arrival_id>/", assign, name="assign_arrival"),
]
