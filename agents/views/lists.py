"""The business's lists. They hold only work that was carried out, so an accountant may read them."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import F, QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from agents.fields import Field
from agents.inbox.payloads import shown
from agents.lists.rows import AS_GIVEN, columns_of, totals
from agents.models import Period, Row
from agents.periods.exports import whole_list
from office.access import EVERYONE, SignedInRequest, allow

RECENT_PERIODS = 12


@allow(EVERYONE)
def lists(request: SignedInRequest) -> HttpResponse:
    names = list(Row.objects.current().order_by("list_name").values_list("list_name", flat=True).distinct())
    if not names:
        return render(request, "agents/lists.html")
    name = request.GET.get("name", "")
    name = name if name in names else names[0]
    rows = Row.objects.current().filter(list_name=name)
    newest_first = rows.order_by(F("dated").desc(nulls_first=True), "-source__work__given_at", *AS_GIVEN)
    page = Paginator(newest_first, 100).get_page(request.GET.get("page"))
    periods = Period.objects.filter(list_name=name)[:RECENT_PERIODS]
    context = {"names": names, "name": name, "periods": periods, **table(rows, columns_of(rows), page)}
    return render(request, "agents/lists.html", context)


@allow(EVERYONE)
def workbook(request: SignedInRequest) -> FileResponse:
    name = named_list(request)
    return FileResponse(whole_list(name), as_attachment=True, filename=f"{slugify(name) or 'list'}.xlsx")


@allow(EVERYONE)
def row(request: SignedInRequest, row_id: UUID) -> HttpResponse:
    rows = Row.objects.select_related(
        "version", "source__file", "added_by__employee", "added_by__decided_by", "ruling__by"
    )
    row = get_object_or_404(rows, pk=row_id)
    context = {
        "row": row,
        "values": shown(row.version.job.fields, row.values, whole=row.whole),
        "earlier": row.source.rows.exclude(pk=row.pk).filter(added_at__lt=row.added_at).order_by("-added_at"),
    }
    return render(request, "agents/row.html", context)


def named_list(request: SignedInRequest) -> str:
    name = request.GET.get("name", "")
    if "\0" in name or not Row.objects.current().filter(list_name=name).exists():
        raise Http404
    return name


def table(rows: QuerySet[Row], fields: Sequence[Field], page: "Page[Row]") -> dict[str, Any]:
    """One page of rows, with the totals of them all."""
    sums = totals(fields, rows.values_list("values", flat=True).iterator())
    return {
        "fields": fields,
        "page": page,
        "rows": [(row, shown(fields, row.values, whole=row.whole)) for row in page],
        "totals": [shown(fields, values) for values in sums],
    }
