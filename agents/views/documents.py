"""Stored documents, as downloads and as pictures. Neither can run anything in the browser."""

from functools import lru_cache
from io import BytesIO
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.text import slugify
from django.views.decorators.cache import cache_control

from agents.documents.document import Document, UnreadableError
from agents.documents.opening import open_file
from agents.documents.pictures import page_picture, with_tax_numbers_covered
from agents.lists.findings import Heap
from agents.lists.privacy import with_open_documents
from agents.models import Item, Row
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Brief
from agents.work.surroundings import surroundings_of
from office import files
from office.access import EVERYONE, JUDGES, SignedInRequest, allow
from office.errors import RefusedError
from office.models import Person, StoredFile


@allow(EVERYONE)
def download(request: SignedInRequest, file_id: UUID) -> HttpResponseBase:
    return files.download(_readable(file_id, request.user))


@cache_control(private=True, max_age=3600)
@allow(EVERYONE)
def picture(request: SignedInRequest, file_id: UUID, page: int) -> HttpResponse:
    file = _readable(file_id, request.user)
    try:
        png = page_picture(files.read(file), file.media_type, page)
    except UnreadableError:
        raise Http404 from None
    return HttpResponse(with_tax_numbers_covered(png, _document_in(file), page), content_type="image/png")


@allow(JUDGES)
def report(request: SignedInRequest, item_id: UUID) -> FileResponse:
    """Made afresh, so that it follows every ruling on the document's rows."""
    first = get_object_or_404(Item.objects.defer("document_json"), pk=item_id, line=0)
    agent = first.work.agent
    version = agent.versions.filter(fingerprint=first.read_as).last()
    if not version or not (make := SKILLS[version.job.skill].report):
        raise Http404
    lines = (
        first.work.items.filter(position=first.position)
        .exclude(as_read={}, heap__gt="")
        .exclude(heap=Heap.RULED_OUT)
    )
    rows = [line.reading.values for line in lines.defer("document_json") if line.reading]
    if not rows:
        raise RefusedError("Every row has been ruled out, so there is nothing to report.")
    pdf = make(first.name, rows, Brief.of(version.job, surroundings_of(agent, version.job)))
    return FileResponse(BytesIO(pdf), as_attachment=True, filename=f"report-{slugify(first.name)}.pdf")


def _readable(file_id: UUID, person: Person) -> StoredFile:
    file = get_object_or_404(StoredFile, pk=file_id)
    if not (person.is_judge or with_open_documents(Row.objects.filter(source__file=file)).exists()):
        raise PermissionDenied
    return file


def _document_in(file: StoredFile) -> Document:
    item = Item.objects.filter(file=file, line=0).first()
    return item.document if item else _opened(file)


@lru_cache(maxsize=8)
def _opened(file: StoredFile) -> Document:
    """For a file that was never given as work, such as an exam's. A scan is slow to open for every page."""
    return open_file(file.name, files.read(file))[0].document
