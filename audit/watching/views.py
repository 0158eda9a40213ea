from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from agents.models import Page, PaymentOrder
from audit.models import Check, Sending
from audit.watching import checks, resuming
from audit.watching.findings import Fault
from ledger.models import Entry
from office import business
from office.access import EVERYONE, OWNERS, SignedInRequest, allow
from office.forms import showing_refusal
from office.people.signatures import SignatureForm


@sensitive_post_parameters("password")
@allow(EVERYONE)
def overview(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST" and not request.user.is_owner:
        raise PermissionDenied
    checking = checks.is_checking()
    if request.htmx:
        return HttpResponse(status=204) if checking else HttpResponseClientRefresh()
    situation = resuming.Situation.now()
    form = SignatureForm(request, situation.digest)
    if form.is_valid():
        with showing_refusal(form):
            resuming.resume(form.signature())
            messages.success(request, "Signed. The office is at work again.")
            return redirect("checks")
        situation = resuming.Situation.now()
        form.now_shown = situation.digest
    context = {
        "business": business.current(),
        "situation": situation,
        "form": form,
        "checking": checking,
        "unpaid": PaymentOrder.objects.current().filter(bank_file__downloaded_at=None),
        "published": Page.objects.current(),
        "passed": checks.full_checks().filter(found=[]).first(),
        "accepted": next((f for f in Check.accepted_findings() if f.fault is Fault.DAMAGED), None),
        "backup": Entry.objects.filter(kind="office.backed_up").order_by("pk").last(),
        "sending": Sending.objects.exclude(state__in=Sending.UNFINISHED).first(),
    }
    return render(request, "audit/checks.html", context)


@require_POST
@allow(OWNERS)
def check_now(request: SignedInRequest) -> HttpResponse:
    resuming.check_now(by=request.user)
    return redirect("checks")


@require_POST
@allow(OWNERS)
def repair(request: SignedInRequest) -> HttpResponse:
    resuming.repair(by=request.user)
    return redirect("checks")
