from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from agents.models import Item, Row
from audit.forms import FilterForm
from audit.telling import story as stories
from audit.telling.sentences import Teller
from ledger.models import Entry
from office import files
from office.access import EVERYONE, SignedInRequest, allow

PAGE_SIZE = 50


@allow(EVERYONE)
def ledger(request: SignedInRequest) -> HttpResponse:
    form, teller = FilterForm(request.GET), Teller.load(sees_all=request.user.is_judge)
    entries = form.narrow(Entry.objects.select_related("detail", "position").order_by("-pk"), teller)
    is_filtered = any(name not in ("q", "every") for name in form.changed_data)
    context = {"form": form, "is_filtered": is_filtered, **_paged(request, entries, teller)}
    return render(request, "audit/ledger.html", context)


@allow(EVERYONE)
def story(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry, teller = get_object_or_404(Entry, pk=entry_id), Teller.load(sees_all=request.user.is_judge)
    action = stories.request_behind(entry)
    context = {"opened": entry, **_paged(request, stories.entries_around(entry, action), teller)}
    if action:
        documents = [(item.pk, teller.quote(item.name)) for item in stories.documents(action, teller)]
        context |= {"action": action, "summary": stories.summary(action, teller), "documents": documents}
    return render(request, "audit/story.html", context)


@allow(EVERYONE)
def document(request: SignedInRequest, item_id: UUID) -> FileResponse:
    item = get_object_or_404(Item.objects.only("file"), pk=item_id)
    rows = Row.objects.filter(source__in=Item.objects.filter(Q(pk=item_id) | Q(first_line=item_id)))
    if item.file is None or not (request.user.is_judge or stories.with_open_documents(rows).exists()):
        raise Http404
    return files.download(item.file)


def _paged(request: SignedInRequest, entries: QuerySet[Entry], teller: Teller) -> dict[str, object]:
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    return {"page": page, "lines": [stories.Line.of(entry, teller) for entry in page]}
