"""Setting up the email that takes a frozen period's files to the accountant.

It is an agent's request like any other, and since it carries stored documents no freedom ever covers it.
"""

from django.db import transaction

from agents.documents.document import Document
from agents.lists.rows import fields_of
from agents.loop.desk import document_label
from agents.models import Agent, Item, JobVersion, Period, Work
from agents.periods.exports import exports_for
from agents.periods.freezing import rows_in
from agents.periods.purchases import not_filed
from agents.tools.send_mail import MOST_MEGABYTES, Letter, SendMail
from agents.tools.tool import Setting
from agents.work.gathering import item_for
from ledger.entries import record
from office import business, files
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person, StoredFile
from office.wording import count
from probation.gate import Proposal, propose
from probation.models import Request

NO_SENDER = f"No agent that keeps this list may “{SendMail.label}”. An owner can add that to its job."


def sender_for(period: Period) -> Agent | None:
    likely = JobVersion.objects.of_list(period.list_name).filter(text__contains=SendMail.name)
    for agent in Agent.objects.filter(working__in=likely).select_related("employee", "working"):
        if SendMail.name in agent.current.job.tools and not agent.hindrance:
            return agent
    return None


def ask_to_send(period: Period, to: str, *, by: Person) -> Request:
    require(by, JUDGES)
    if not (agent := sender_for(period)):
        raise RefusedError(NO_SENDER)
    attached, too_large = _stored(period)
    with transaction.atomic():
        title = f"Send {period} to {to}"[:300]
        work = Work.objects.create(
            agent=agent, title=title, is_errand=True, state=Work.State.ASKING, given_by=by
        )
        items = Item.objects.bulk_create(
            item_for(work, position, Document(name=file.name, media_type=file.media_type), file)
            for position, file in enumerate(attached)
        )
        record(
            "work.given",
            actor=by.id,
            agent=agent.pk,
            subject=work.pk,
            facts={"files": len(items), "mailboxes": 0},
            details={"title": title, "files": [file.sha256 for file in attached]},
        )
        body = [
            f"Here is “{period.list_name}” for {period}, with {count(rows_in(period).count(), 'row')}.",
            *(f"{name} is too large to email. It can be downloaded from Staffroom." for name in too_large),
            not_filed(fields_of(rows_in(period))),
        ]
        tool, letter = (
            SendMail(),
            Letter(
                to=(to,),
                subject=f"{business.current().name}: {period}"[-200:],
                body="\n\n".join(filter(None, body)),
                attachments=tuple(document_label(item.name, item.position + 1) for item in items),
            ),
        )
        findings = tool.inspect(letter, Setting(agent.current, work))
        return propose(
            agent.pk,
            Proposal(tool.name, letter.model_dump(mode="json"), tool.sentence(letter), findings),
            fingerprint=agent.current.fingerprint,
            work=work.pk,
            key=f"errand {work.pk}",
            task="agents.attend",
        )


def _stored(period: Period) -> tuple[list[StoredFile], list[str]]:
    """The files that fit in one email, and the names of any that do not."""
    room, attached, too_large = MOST_MEGABYTES * 2**20, [], []
    for export in exports_for(period).values():
        with export.made_for(period) as file:
            data = file.read(room + 1)
        if len(data) > room:
            too_large.append(export.name(period))
        else:
            attached.append(files.store(export.name(period), data, export.media_type))
            room -= len(data)
    return attached, too_large
