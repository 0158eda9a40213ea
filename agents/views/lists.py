"""The business's lists. They hold only work that was carried out, so an accountant may read them."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from agents.fields import Field
from agents.inbox.payloads import shown
from agents.lists.names import list_names
from agents.lists.privacy import with_open_documents
from agents.lists.rows import AS_GIVEN, columns_of, totals
from agents.models import Period, Row
from agents.periods.exports import whole_list
from agents.roster import typed
from office.access import EVERYONE, SignedInRequest, allow
from office.paging import count_to, page_of

RECENT_PERIODS = 12
MOST_TABS = 12
MOST_ADDED_UP = 1000  # rows


@allow(EVERYONE)
def lists(request: SignedInRequest) -> HttpResponse:
    find, name = typed(request.GET, "find"), request.GET.get("name", "")
    if not (first_few := list_names(MOST_TABS + 1)):
        return render(request, "agents/lists.html")
    names = [each for each in list_names() if find.casefold() in each.casefold()] if find else first_few
    name = name if _is_a_list(name) else min(names, key=len) if find and names else first_few[0]
    rows = Row.objects.current().filter(list_name=name)
    newest_first = rows.order_by(F("dated").desc(nulls_first=True), "-source__work__given_at", *AS_GIVEN)
    page = page_of(newest_first, request.GET, 100)
    # Adding up takes as long as the list is, so a long one waits to be asked.
    count = rows.count() if "totals" in request.GET else count_to(MOST_ADDED_UP + 1, rows)
    is_added_up = count <= MOST_ADDED_UP or "totals" in request.GET
    fields = columns_of(rows if is_added_up else Row.objects.filter(pk__in=[row.pk for row in page]))
    context = {
        "names": list(dict.fromkeys([*names[:MOST_TABS], name])),
        "name": name,
        "find": find,
        "found": len(names),
        "has_more_lists": len(names) > MOST_TABS,
        "count": count if is_added_up else MOST_ADDED_UP,
        "is_added_up": is_added_up,
        "periods": Period.objects.filter(list_name=name)[:RECENT_PERIODS],
        **table(rows if is_added_up else rows.none(), fields, page),
    }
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
        "shows_document": request.user.is_judge or with_open_documents(rows.filter(pk=row.pk)).exists(),
        "values": shown(row.version.job.fields, row.values, whole=row.whole),
        "earlier": row.source.rows.exclude(pk=row.pk).filter(added_at__lt=row.added_at).order_by("-added_at"),
    }
    return render(request, "agents/row.html", context)


def named_list(request: SignedInRequest) -> str:
    name = request.GET.get("name", "")
    if not _is_a_list(name):
        raise Http404
    return name


def _is_a_list(name: str) -> bool:
    return "\0" not in name and Row.objects.current().filter(list_name=name).exists()


def table(rows: QuerySet[Row], fields: Sequence[Field], page: Iterable[Row]) -> dict[str, Any]:
    """One page of rows, with the totals of them all."""
    sums = totals(fields, rows.values_list("values", flat=True).iterator())
    return {
        "fields": fields,
        "page": page,
        "rows": [(row, shown(fields, row.values, whole=row.whole)) for row in page],
        "totals": [shown(fields, values) for values in sums],
    }
