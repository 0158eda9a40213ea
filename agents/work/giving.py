"""Giving an agent work. The files are stored first, so nothing that happens later can lose them."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db import transaction

from agents.documents import limits
from agents.models import Agent, Mailbox, Work
from agents.periods.freezing import period_of
from agents.periods.spans import Span
from agents.work.gathering import unreadable
from agents.work.routing import route_waiting
from ledger.entries import record
from office import files
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue
from office.wording import count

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
) -> Work:
    """With a span, only documents dated in it give rows. No mail is fetched until the agent is cleared."""
    require(by, JUDGES)
    if agent.employee.dismissed:
        raise RefusedError(agent.hindrance)
    if not (uploads or mailboxes):
        raise RefusedError("Choose at least one file.")
    if mailboxes and agent.kept_from_mail:
        raise RefusedError(agent.kept_from_mail)
    if mailboxes and not span:
        raise RefusedError("Say which period to read the mail for.")
    names = [files.plain_name(upload.name or "") for upload in uploads]
    too_large = [
        name for name, upload in zip(names, uploads, strict=True) if upload.size > limits.MAX_UPLOAD_BYTES
    ]
    kept = [
        files.store(name, upload.read())
        for name, upload in zip(names, uploads, strict=True)
        if upload.size <= limits.MAX_UPLOAD_BYTES
    ]
    title = title or (str(span) if span else title_for(names))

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
    return work


def title_for(names: Sequence[str]) -> str:
    return names[0] + (f" and {count(len(names) - 1, 'other file')}" if len(names) > 1 else "")
