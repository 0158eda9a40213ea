from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from agents.lists.privacy import with_open_documents
from agents.models import Item, Row
from audit.forms import FilterForm
from audit.telling import story as stories
from ledger.models import Entry
from office import files
from office.access import EVERYONE, SignedInRequest, allow
from office.paging import page_of

PAGE_SIZE = 50


@allow(EVERYONE)
def ledger(request: SignedInRequest) -> HttpResponse:
    form, sees_all = FilterForm(request.GET), request.user.is_judge
    entries, *where = form.narrow(Entry.objects.select_related("detail", "position"), sees_all=sees_all)
    is_filtered = any(name not in ("q", "every") for name in form.changed_data)
    context = {"form": form, "is_filtered": is_filtered, **_paged(request, entries, *where)}
    return render(request, "audit/ledger.html", context)


@allow(EVERYONE)
def story(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry, sees_all = get_object_or_404(Entry, pk=entry_id), request.user.is_judge
    action = stories.request_behind(entry)
    context = {"opened": entry, **_paged(request, stories.entries_around(entry, action))}
    if action:
        quote = stories.teller_of((), sees_all=sees_all).quote
        context |= {
            "action": action,
            "summary": stories.summary(action, sees_all=sees_all),
            "documents": [
                (item.pk, quote(item.name)) for item in stories.documents(action, sees_all=sees_all)
            ],
        }
    return render(request, "audit/story.html", context)


@allow(EVERYONE)
def document(request: SignedInRequest, item_id: UUID) -> FileResponse:
    item = get_object_or_404(Item.objects.only("file"), pk=item_id)
    rows = Row.objects.filter(source__in=Item.objects.filter(Q(pk=item_id) | Q(first_line=item_id)))
    if item.file is None or not (request.user.is_judge or with_open_documents(rows).exists()):
        raise Http404
    return files.download(item.file)


def _paged(request: SignedInRequest, entries: QuerySet[Entry], *where: Sequence[Q]) -> dict[str, object]:
    page = page_of(entries, request.GET, PAGE_SIZE, *where)
    return {"page": page, "lines": stories.lines(page.things, sees_all=request.user.is_judge)}
