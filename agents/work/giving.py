"""Giving an agent work. The files are stored first, so nothing that happens later can lose them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.core.files import File
from django.db import transaction

from agents.documents import limits
from agents.models import Agent, Arrival, Mailbox, Work
from agents.periods.freezing import period_of
from agents.periods.spans import Span
from agents.work.gathering import unreadable
from agents.work.routing import route_waiting
from agents.work.titles import title_for
from ledger.entries import record
from office import files
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person, StoredFile
from office.tasks import enqueue

LONGEST_NOTE = 1000
TOO_LARGE = (
    f"It is over {limits.MAX_UPLOAD_BYTES // limits.MB} MB, so it was not kept. Split it and try again."
)


def give_work(
    agent: Agent,
    uploads: Sequence["File[Any]"],
    *,
    span: Span | None = None,
    mailboxes: Sequence[Mailbox] = (),
    note: str = "",
    title: str = "",
    by: Person,
    also: Callable[[Work], None] = lambda work: None,
) -> Work:
    """With a span, only documents dated in it give rows. No mail is fetched until the agent is cleared.

    `also` commits with the work. A transaction around the whole call would be held while files are stored.
    """
    require(by, JUDGES)
    if agent.employee.dismissed:
        raise RefusedError(agent.hindrance)
    if not (uploads or mailboxes):
        raise RefusedError("Choose at least one file.")
    if mailboxes and agent.kept_from_mail:
        raise RefusedError(agent.kept_from_mail)
    if mailboxes and not span:
        raise RefusedError("Say which period to read the mail for.")
    kept, too_large = _store(uploads)
    title = title or (str(span) if span else title_for([*(file.name for file in kept), *too_large]))

    with transaction.atomic():
        work = Work.objects.create(
            agent=agent,
            title=title,
            note=note,
            period=period_of(agent.current.job.list_name, span) if span else None,
            awaits_mail=bool(mailboxes),
            state=Work.State.WAITING if mailboxes else Work.State.OPENING,
            given_by=by,
        )
        work.uploads.set(kept)
        work.mailboxes.set(mailboxes)
        for position, name in enumerate(too_large):
            unreadable(work, position, name, TOO_LARGE).save()
        record(
            "work.given",
            actor=by.id,
            agent=agent.pk,
            subject=work.pk,
            facts={"files": len(uploads), "mailboxes": len(mailboxes)},
            details={"title": title, "note": note, "files": [file.sha256 for file in kept]},
        )
        if mailboxes:
            route_waiting()
        else:
            enqueue("agents.open", work_id=str(work.pk))
        also(work)
    return work


def give_to_office(uploads: Sequence["File[Any]"], *, by: Person) -> None:
    """Each file is sorted to the agent whose job it is."""
    require(by, JUDGES)
    if not uploads:
        raise RefusedError("Choose at least one file.")
    kept, too_large = _store(uploads)
    arrivals = [Arrival(name=file.name, file=file, given_by=by) for file in kept]
    arrivals += [Arrival(name=name, why=TOO_LARGE, given_by=by) for name in too_large]
    details = {"title": title_for([each.name for each in arrivals]), "files": [file.sha256 for file in kept]}
    with transaction.atomic():
        Arrival.objects.bulk_create(arrivals)
        record("work.received", actor=by.id, facts={"files": len(uploads)}, details=details)
        enqueue("agents.sort")


def _store(uploads: Sequence["File[Any]"]) -> tuple[list[StoredFile], list[str]]:
    """Those that were kept, and the names of those that are too large to be."""
    kept, too_large = [], []
    for upload in uploads:
        if upload.size > limits.MAX_UPLOAD_BYTES:
            too_large.append(files.plain_name(upload.name or ""))
        else:
            kept.append(files.store(upload.name or "", upload.read()))
    return kept, too_large
