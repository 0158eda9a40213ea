from dataclasses import asdict
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from office.access import JUDGES, OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal
from office.paging import page_of
from office.people.signatures import SignatureForm
from probation import corrections, policy, promotions
from probation.cards import cards
from probation.forms import PolicyForm, ReasonForm
from probation.models import Correction, Freedom, State
from probation.rules.counters import Numbers


@allow(JUDGES)
def freedom(request: SignedInRequest, freedom_id: UUID) -> HttpResponse:
    """The whole record, and for the named signer the place to sign it."""
    freedom = _freedom(freedom_id)
    [card] = cards([freedom])
    form = None
    if request.method == "POST" or (card.is_ready and request.user == freedom.employee.signer):
        form = SignatureForm(request, promotions.record_digest(freedom))
        if form.is_valid():
            with showing_refusal(form):
                promotions.promote(freedom, form.signature())
                messages.success(request, f"Signed. {freedom.employee} may now do this without asking.")
                return redirect(freedom.employee)

    record = promotions.whole_record(freedom)
    tally = (
        record.order_by("state")
        .values_list("state")
        .annotate(every=Count("*"), wrong=Count("ruled_wrong", filter=Q(ruled_wrong=True)))
    )
    is_its_own = Exists(record.filter(pk=OuterRef("request")))  # a join would start from all its requests
    context = {
        "freedom": freedom,
        "card": card,
        "form": form,
        "tally": [(State(state).label, number) for state, number, _ in tally],
        "ruled_wrong": sum(wrong for _, _, wrong in tally),
        "corrections": Correction.objects.filter(is_its_own).select_related("by", "request"),
        "page": page_of(record.select_related("decided_by"), request.GET, 100),
    }
    return render(request, "probation/freedom.html", context)


@allow(JUDGES)
def decline(request: SignedInRequest, freedom_id: UUID) -> HttpResponse:
    freedom, form = _freedom(freedom_id), ReasonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            promotions.decline(freedom, **form.cleaned_data, by=request.user)
            messages.success(request, f"{freedom.employee} will go on asking.")
            return redirect(freedom)
    return render(request, "probation/decline.html", {"freedom": freedom, "form": form})


@allow(OWNERS)
def withdraw(request: SignedInRequest, freedom_id: UUID) -> HttpResponse:
    freedom, form = _freedom(freedom_id), ReasonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            corrections.withdraw(freedom, **form.cleaned_data, by=request.user)
            messages.success(request, f"Withdrawn. {freedom.employee} will ask each time again.")
            return redirect(freedom)
    return render(request, "probation/withdraw.html", {"freedom": freedom, "form": form})


@allow(OWNERS)
def change_policy(request: SignedInRequest) -> HttpResponse:
    form = PolicyForm(posted(request), initial=asdict(policy.current().numbers))
    if form.is_valid():
        policy.change(Numbers(**form.cleaned_data), by=request.user)
        messages.success(request, "Saved. No agent gains a freedom until its signer signs.")
        return redirect("policy")
    return render(request, "probation/policy.html", {"form": form})


def _freedom(freedom_id: UUID) -> Freedom:
    return get_object_or_404(Freedom.objects.select_related("employee__signer", "signed_by"), pk=freedom_id)
