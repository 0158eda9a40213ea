"""Fetching a piece of work's mail and opening its files. Either can stop at any point, and carry on."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max

from agents.documents.dividing import divided
from agents.documents.document import Document
from agents.documents.opening import open_file
from agents.lists.findings import Heap
from agents.models import Agent, Item, Work
from agents.skills.catalogue import SKILLS
from agents.sources.fetching import MailboxError, Missed, fetch
from agents.work.bodies import store_alone
from agents.work.routing import route_waiting
from agents.work.separating import answers_mail, is_email, split_off, unpacked
from agents.work.titles import title_for
from ledger.entries import record
from ledger.locks import lock
from office import files
from office.models import StoredFile
from office.tasks import enqueue
from office.wording import count, listed

# A document's own date decides its period, and it can be sent well before or after that date.
MARGIN = timedelta(days=31)


class StoppedError(Exception):
    """The work has left the state that this step belongs to."""


def gather(work_id: UUID) -> None:
    # A quick stop and resume queues a second go while the first may still be running.
    with lock(f"files-{work_id.hex[:3]}"), suppress(StoppedError):
        work = Work.objects.select_related("period").get(pk=work_id)
        if work.state == Work.State.FETCHING:
            _fetch(work)
        elif work.state == Work.State.OPENING:
            if answers_mail(work.agent.current.job) and not work.items.exclude(origin=None).exists():
                _one_email_each(work)
            open_uploads(work)
            with transaction.atomic():
                _update(work, state=Work.State.WAITING, done=0, to_do=0)
                route_waiting()


def unreadable(work: Work, position: int, name: str, problem: str) -> Item:
    """Stands for a file that was never kept."""
    return item_for(work, position, Document(name=name, media_type="", problem=problem), None)


def item_for(work: Work, position: int, document: Document, file: StoredFile | None) -> Item:
    return Item(
        work=work,
        position=position,
        name=files.plain_name(document.name),
        file=file,
        problem=document.problem,
        heap=Heap.UNREADABLE if document.problem else "",
        document_json=document.model_dump_json(),
    )


def open_uploads(work: Work) -> None:
    """Find the documents in each file that has yet to be opened."""
    opened = work.items.exclude(origin=None).values("origin")
    unopened = list(work.uploads.exclude(pk__in=opened).order_by("stored_at", "name").values_list("pk"))
    total, position = work.uploads.count(), _next_position(work)
    for done, (upload_id,) in enumerate(unopened, total - len(unopened)):
        _update(work, done=done, to_do=total)
        upload = StoredFile.objects.get(pk=upload_id)
        items = _opened_before(upload) or list(_open(work, upload))
        for item in items:
            item.work, item.origin, item.position = work, upload, position
            position += 1
        Item.objects.bulk_create(items)


def _one_email_each(work: Work) -> None:
    """It keeps all that is not an email, or else the first email. Each other one becomes work of its own."""
    opened = [unpacked(upload) for upload in work.uploads.order_by("stored_at", "name")]
    inside = [file for found, _ in opened for file in found]
    emails = {file.pk: file for file in inside if is_email(file)}
    if not emails or len(inside) == 1:
        return
    kept = [file for file in inside if file.pk not in emails] or [emails.pop(inside[0].pk)]
    with transaction.atomic():
        _update(work, title=title_for([file.name for file in kept]))
        work.uploads.set(kept)
        lost = (document for _, documents in opened for document in documents)
        for position, document in enumerate(lost, _next_position(work)):
            item_for(work, position, document, None).save()
        for email in emails.values():
            split_off(work, email)


def _fetch(work: Work) -> None:
    assert work.period  # noqa: S101 (mail is never asked for without one)
    first, last = work.period.first - MARGIN, work.period.last + MARGIN
    mailboxes, missed = list(work.mailboxes.all()), []

    def progress(done: int, total: int) -> None:
        agent = Agent.objects.select_related("employee", "working").get(pk=work.agent_id)
        if agent.hindrance:
            _update(work, state=Work.State.WAITING)
            raise StoppedError
        if barred := agent.kept_from_mail:
            raise MailboxError(barred)
        _update(work, done=done, to_do=total)

    try:
        for mailbox in mailboxes:
            progress(0, 0)
            for message in fetch(mailbox, first, last, progress):
                if isinstance(message, Missed):
                    missed.append(message)
                else:
                    work.uploads.add(message)
    except MailboxError as error:
        _update(work, state=Work.State.HANDED_BACK, why=str(error))
        return
    with transaction.atomic():
        _update(work, state=Work.State.OPENING, awaits_mail=False, done=0, to_do=0)
        for position, message in enumerate(missed, _next_position(work)):
            unreadable(work, position, message.name, message.why).save()
        fetched = count(work.uploads.filter(fetched_as__mailbox__in=mailboxes).distinct().count(), "email")
        record(
            "work.fetched",
            agent=work.agent_id,
            subject=work.pk,
            facts={"mailboxes": [mailbox.pk for mailbox in mailboxes], "first": first, "last": last},
            details={"sentence": f"{fetched} from {listed([mailbox.address for mailbox in mailboxes])}"},
        )
        enqueue("agents.open", work_id=str(work.pk))


def _open(work: Work, upload: StoredFile) -> Iterator[Item]:
    first_pages = SKILLS[work.agent.current.job.skill].first_pages
    for part in divided(open_file(upload.name, files.read(upload)), first_pages):
        document = part.document
        item = item_for(work, 0, document, store_alone(part))
        if mail := document.mail or part.carrier:
            item.sender, item.subject = mail.sender.lower()[:320], mail.subject
        yield item


def _opened_before(upload: StoredFile) -> list[Item]:
    """Copies of what earlier work found in the same email. One that gave trouble gets another try."""
    found = list(Item.objects.filter(origin=upload, line=0))
    items = [item for item in found if item.work_id == found[0].work_id]
    if any(item.problem for item in items):
        return []
    for item in items:
        item.pk, item.reading_json, item.read_as, item.heap, item.as_read = uuid4(), "", "", "", {}
        item.list_key, item.party_key, item.dated = "", "", None
    return items


def _next_position(work: Work) -> int:
    last: int = work.items.aggregate(last=Max("position", default=-1))["last"]
    return last + 1


def _update(work: Work, **changes: object) -> None:
    if not Work.objects.filter(pk=work.pk, state=work.state).update(**changes):
        raise StoppedError
