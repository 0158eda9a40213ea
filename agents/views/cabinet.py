"""The cabinet: what agents have saved, published and ordered."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.db.models import Count, Exists, OuterRef, QuerySet, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from agents.cabinet import pages, payments
from agents.models import BankFile, Page, PaymentOrder, SavedFile
from office import files, paging
from office.access import JUDGES, SignedInRequest, allow

PAGE_SIZE = 50
MOST_ORDERS_IN_A_FILE = 250


@allow(JUDGES)
def saved_files(request: SignedInRequest) -> HttpResponse:
    deleted = "deleted" in request.GET
    latest = _latest(SavedFile.objects.select_related("file"), "agent", "name").filter(
        ended_at__isnull=not deleted
    )
    return render(request, "agents/cabinet/files.html", {"page": _paged(request, latest), "deleted": deleted})


@allow(JUDGES)
def saved_file(request: SignedInRequest, file_id: UUID) -> HttpResponse:
    saved = get_object_or_404(SavedFile, pk=file_id)
    versions = SavedFile.objects.filter(agent=saved.agent_id, name=saved.name).select_related("file")
    context = {"saved": saved, "page": _paged(request, versions.order_by("-number"))}
    return render(request, "agents/cabinet/file.html", context)


@allow(JUDGES)
def download_saved_file(request: SignedInRequest, file_id: UUID) -> HttpResponseBase:
    return files.download(get_object_or_404(SavedFile, pk=file_id).file)


@allow(JUDGES)
def published_pages(request: SignedInRequest) -> HttpResponse:
    context = {
        "page": _paged(request, _latest(Page.objects.all(), "token")),
        "site": settings.SITE_URL or request.build_absolute_uri("/").rstrip("/"),
        "links_are_local": not settings.SITE_URL,
    }
    return render(request, "agents/cabinet/pages.html", context)


@require_POST
@allow(JUDGES)
def take_down_page(request: SignedInRequest, page_id: UUID) -> HttpResponse:
    pages.take_down(get_object_or_404(Page, pk=page_id), by=request.user)
    messages.success(request, "The page is down, and its link no longer works.")
    return redirect("published_pages")


@login_not_required
@require_safe
def public_page(request: HttpRequest, token: str) -> HttpResponse:
    published = Page.objects.current().filter(token=token).first()
    response = render(
        request, "agents/cabinet/public.html", {"published": published}, status=200 if published else 404
    )
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


@allow(JUDGES)
def payment_orders(request: SignedInRequest) -> HttpResponse:
    unfiled = payments.with_doubts(PaymentOrder.objects.current().filter(bank_file=None))
    orders = list(unfiled.order_by("made_at")[:MOST_ORDERS_IN_A_FILE])
    payable = [order for order in orders if not order.is_doubted]
    bank_files = BankFile.objects.annotate(payments=Count("orders"), total=Sum("orders__amount"))
    context = {
        "orders": orders,
        "left_over": unfiled.count() - len(orders),
        "payable": payable,
        "total": sum(order.amount for order in payable),
        "page": _paged(request, bank_files.order_by("-made_at", "-pk")),
    }
    return render(request, "agents/cabinet/payments.html", context)


@require_POST
@allow(JUDGES)
def cancel_order(request: SignedInRequest, order_id: UUID) -> HttpResponse:
    payments.cancel(get_object_or_404(PaymentOrder, pk=order_id), by=request.user)
    messages.success(request, "The order is cancelled.")
    return redirect("payment_orders")


@require_POST
@allow(JUDGES)
def make_bank_file(request: SignedInRequest) -> HttpResponse:
    try:
        shown = [UUID(order) for order in request.POST.getlist("order")]
    except ValueError:
        raise BadRequest from None
    return redirect(payments.make_bank_file(shown, by=request.user))


@allow(JUDGES)
def bank_file(request: SignedInRequest, file_id: UUID) -> HttpResponse:
    made = get_object_or_404(BankFile, pk=file_id)
    if request.method == "POST":
        text = payments.download(made, again="again" in request.POST, by=request.user)
        name = f"payments-{made.made_at:%Y-%m-%d}-{made.pk.hex[:6]}.csv"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(text, "text/csv", headers=headers)
    orders = payments.with_doubts(made.orders.order_by("made_at"))
    context = {"bank_file": made, "orders": orders, "total": sum(order.amount for order in orders)}
    return render(request, "agents/cabinet/bank_file.html", context)


def _latest(versions: QuerySet[Any], *known_by: str) -> QuerySet[Any]:
    """The last version of each, newest first."""
    same = {name: OuterRef(name) for name in known_by}
    later = versions.model.objects.filter(**same, number__gt=OuterRef("number"))
    return versions.exclude(Exists(later)).select_related("agent__employee").order_by("-made_at", "-pk")


def _paged(request: HttpRequest, things: QuerySet[Any]) -> paging.Page[Any]:
    return paging.page_of(things, request.GET, PAGE_SIZE)


urlpatterns = [
    path("cabinet/", saved_files, name="cabinet"),
    path("cabinet/files/<uuid:file_id>/", saved_file, name="saved_file"),
    path("cabinet/files/<uuid:file_id>/download/", download_saved_file, name="download_saved_file"),
    path("cabinet/pages/", published_pages, name="published_pages"),
    path("cabinet/pages/<uuid:page_id>/take-down/", take_down_page, name="take_down_page"),
    path("cabinet/payments/", payment_orders, name="payment_orders"),
    path("cabinet/payments/<uuid:order_id>/cancel/", cancel_order, name="cancel_order"),
    path("cabinet/bank-files/", make_bank_file, name="make_bank_file"),
    path("cabinet/bank-files/<uuid:file_id>/", bank_file, name="bank_file"),
    path("published/<slug:token>/", public_page, name="public_page"),
]
