from dataclasses import dataclass
from urllib.parse import quote
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import connection
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.models import Item, Work
from audit.erasing import erasures
from audit.erasing.forms import EraseForm, PersonForm
from audit.erasing.things import Found, Plan, Thing
from audit.models import Erasure
from audit.telling import story
from ledger.models import Entry
from office.access import OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal

ON_A_PAGE = 50
MOST_LISTED = 20


@dataclass(frozen=True)
class Shown:
    key: str
    thing: Thing
    goes: bool
    is_kept: bool  # by the owner's wish, which gives way if it holds a copy of something that goes
    goes_with: Thing | None
    can_be_kept: bool


@allow(OWNERS)
def start(request: SignedInRequest) -> HttpResponse:
    form = PersonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            return redirect(erasures.look_for(form.terms(), by=request.user))
    past = Entry.objects.filter(kind="details.erased").select_related("detail", "position").order_by("-pk")
    context = {
        "form": form,
        "unfinished": Erasure.objects.exclude(state=Erasure.State.DONE).defer("found_json").first(),
        "lines": story.lines(past[:MOST_LISTED], sees_all=True),
    }
    return render(request, "audit/erasing/start.html", context)


@require_POST
@allow(OWNERS)
def pick(request: SignedInRequest, picked: UUID) -> HttpResponse:
    if not any(model._default_manager.filter(pk=picked).exists() for model in (Item, Work)):
        raise Http404
    return redirect(erasures.look_for(picked=picked, by=request.user))


@allow(OWNERS)
def detail(request: SignedInRequest, erasure_id: UUID) -> HttpResponse:
    erasure = get_object_or_404(Erasure, pk=erasure_id)
    if erasure.state != Erasure.State.FOUND:
        context = {"erasure": erasure, "is_on_postgresql": connection.vendor == "postgresql"}
        return render(request, "audit/erasing/progress.html", context)
    found, kept = erasures.found_by(erasure), set(erasure.kept)
    plan = found.plan(kept)
    form = EraseForm(request, erasures.shown_digest(erasure, plan), found, plan)
    form.initial["reason"] = erasure.reason
    if form.is_valid():
        with showing_refusal(form):
            erasures.sign(erasure, form.signature(), reason=form.cleaned_data["reason"])
            return redirect(erasure)
    page = Paginator(_shown(found, plan, kept), ON_A_PAGE).get_page(request.GET.get("page"))
    can_keep_records = not set(plan.records) <= kept
    return render(
        request,
        "audit/erasing/found.html",
        {"erasure": erasure, "found": found, "plan": plan, "page": page, "form": form}
        | {"can_keep_records": can_keep_records, "kept": len(kept - plan.going.keys())},
    )


@require_POST
@allow(OWNERS)
def keep(request: SignedInRequest, erasure_id: UUID) -> HttpResponse:
    erasure, back = get_object_or_404(Erasure, pk=erasure_id), QueryDict(mutable=True)
    keys = request.POST.getlist("keep") or request.POST.getlist("erase")
    if "records" in request.POST and erasure.found_json:
        keys = erasures.found_by(erasure).plan(set(erasure.kept)).records
    erasures.keep_back(erasure, keys, kept="erase" not in request.POST, by=request.user)
    back["page"] = request.POST.get("page", "1")
    place = f"#thing-{quote(keys[0])}" if keys and "records" not in request.POST else ""
    return redirect(f"{erasure.get_absolute_url()}?{back.urlencode()}{place}")


@require_POST
@allow(OWNERS)
def give_up(request: SignedInRequest, erasure_id: UUID) -> HttpResponse:
    erasures.give_up(get_object_or_404(Erasure, pk=erasure_id), by=request.user)
    messages.success(request, "Nothing was erased.")
    return redirect("erasures")


def _shown(found: Found, plan: Plan, kept: set[str]) -> list[Shown]:
    bound = {key: thing for thing in plan.going.values() for key in thing.takes}
    return [
        Shown(
            key,
            thing,
            goes=key in plan.going,
            is_kept=key in kept,
            goes_with=bound.get(key) or found.things.get(plan.because.get(key, "")),
            can_be_kept=key not in bound or thing.is_record,
        )
        for key, thing in found.things.items()
        if key in plan.going or key in kept
    ]
