"""A period of a list: checking it, freezing it, and collecting its files."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.lists.left_out import piles
from agents.lists.rows import AS_GIVEN, columns_of
from agents.models import Item, Period, Work
from agents.periods import freezing, purchases, sending
from agents.periods.exports import exports_for
from agents.periods.regulars import missing_regulars
from agents.periods.strays import strays, waiting_for
from agents.views.forms import OpenPeriodForm, PeriodForm, SendForm
from agents.views.lists import named_list, table
from agents.work.loose_ends import unsettled
from office.access import EVERYONE, JUDGES, OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal
from office.planner import Unindexed
from probation.forms import ReasonForm
from probation.models import Request, State

MOST_STRAYS = 100
MOST_HANDED_BACK = 50


@allow(JUDGES)
def say_back(request: SignedInRequest) -> HttpResponse:
    form = PeriodForm(request.GET)
    context = {
        "problem": " ".join(map(str, form.errors.get("span", ()))),
        "span": form.cleaned_data.get("span"),
    }
    return render(request, "agents/periods/_said_back.html", context)


@allow(JUDGES)
def open_one(request: SignedInRequest) -> HttpResponse:
    name, form = named_list(request), OpenPeriodForm(posted(request))
    if form.is_valid():
        return redirect(freezing.period_of(name, form.cleaned_data["span"]))
    return render(request, "agents/periods/open.html", {"name": name, "form": form})


@allow(EVERYONE)
def detail(request: SignedInRequest, period_id: UUID) -> HttpResponse:
    period = get_object_or_404(Period.objects.select_related("frozen_by"), pk=period_id)
    rows = freezing.rows_in(period)
    fields = columns_of(rows)
    context = {
        "period": period,
        "digest": freezing.digest_of(period),  # first, so that it can never be newer than the rows shown
        **table(
            rows, fields, Paginator(rows.order_by("dated", *AS_GIVEN), 200).get_page(request.GET.get("page"))
        ),
        "exports": exports_for(period) if period.frozen_at else {},
        "not_filed": purchases.not_filed(fields),
    }
    if purchases.are_purchases(fields):
        uk_vat = purchases.uk_vat(rows.values_list("values", flat=True))
        context |= {"uk_vat": f"{uk_vat:,}", "foreign_vat": purchases.FOREIGN_VAT}
    if request.user.is_judge:
        context |= _still_to_do(period) | {"regulars": missing_regulars(period, fields)}
    return render(request, "agents/periods/period.html", context)


@require_POST
@allow(JUDGES)
def freeze(request: SignedInRequest, period_id: UUID) -> HttpResponse:
    period = get_object_or_404(Period, pk=period_id)
    freezing.freeze(period, request.POST.get("digest", ""), by=request.user)
    messages.success(request, f"{period} is frozen, and its files are ready.")
    return redirect(period)


@allow(OWNERS)
def reopen(request: SignedInRequest, period_id: UUID) -> HttpResponse:
    period, form = get_object_or_404(Period, pk=period_id), ReasonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            freezing.reopen(period, **form.cleaned_data, by=request.user)
            return redirect(period)
    return render(request, "agents/periods/reopen.html", {"period": period, "form": form})


@allow(EVERYONE)
def download(request: SignedInRequest, period_id: UUID, kind: str) -> HttpResponseBase:
    period = get_object_or_404(Period, pk=period_id)
    if not period.frozen_at:
        return redirect(period)
    if not (export := exports_for(period).get(kind)):
        raise Http404
    file = export.made_for(period)
    return FileResponse(
        file, as_attachment=True, filename=export.name(period), content_type=export.media_type
    )


@allow(JUDGES)
def send(request: SignedInRequest, period_id: UUID) -> HttpResponse:
    period, form = get_object_or_404(Period, pk=period_id), SendForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            return redirect(sending.ask_to_send(period, **form.cleaned_data, by=request.user))
    context = {"period": period, "form": form, "sender": sending.sender_for(period), "why": sending.NO_SENDER}
    return render(request, "agents/periods/send.html", context)


def _still_to_do(period: Period) -> dict[str, Any]:
    work = period.work.alias(its_state=Unindexed("state"))
    requests = Request.objects.filter(work__in=work.values("pk"))
    # Between an approval and the work's last step, it is asking for nothing.
    asking = work.filter(its_state=Work.State.ASKING).exclude(
        pk__in=requests.filter(state__in=(State.WAITING, State.UNKNOWN)).values("work")
    )
    missing = strays(period)
    handed_back = list(freezing.handed_back(period).values_list("pk", flat=True)[: MOST_HANDED_BACK + 1])
    left = unsettled(Item.objects.filter(work__in=handed_back[:MOST_HANDED_BACK]))
    return {
        "work_list": work.select_related("agent__employee").order_by("-given_at")[:10],
        "is_moving": asking.exists() or work.filter(its_state=Work.State.WORKING).exists(),
        "waiting": waiting_for(period),
        "hindrance": freezing.hindrance(period),
        "undated": freezing.undated(period).select_related("source").defer("source__document_json")[:20],
        "piles": piles(left.exclude(pk__in=[item.pk for item in missing])),
        "has_older_work": len(handed_back) > MOST_HANDED_BACK,
        "strays": missing[:MOST_STRAYS],
        "stray_count": len(missing),
    }
