"""An agent that answers mail gets a piece of work for each email.

An earned reply covers only a run that has read nobody else's mail.
"""

from django.db import transaction

from agents.documents.document import Document
from agents.documents.formats import media_types
from agents.documents.opening import ARCHIVES, open_file
from agents.jobs.job_file import JobFile
from agents.models import Work
from agents.tools.replies import reply_field
from agents.tools.send_mail import SendMail
from ledger.entries import record
from office import files
from office.models import StoredFile
from office.tasks import enqueue


def answers_mail(job: JobFile) -> bool:
    return bool(reply_field(job)) and SendMail.name in job.tools


def unpacked(file: StoredFile) -> tuple[list[StoredFile], list[Document]]:
    """Each email or document in a zip or a saved mailbox, and those that could not be taken out."""
    data = files.read(file)
    parts = open_file(file.name, data) if media_types.media_type_of(data) in ARCHIVES else []
    inside = [part for part in parts if not part.carrier and part.data != data]
    if not inside:
        return [file], []
    whole = [part for part in inside if part.document.mail or not part.document.problem]
    kept = [files.store(part.document.name, part.data, part.document.media_type) for part in whole]
    return kept, [part.document for part in inside if part.document.problem and not part.document.mail]


def is_email(file: StoredFile) -> bool:
    return media_types.media_type_of(files.read(file)) in (media_types.EMAIL, media_types.OUTLOOK)


@transaction.atomic
def split_off(work: Work, email: StoredFile) -> None:
    shared = {name: getattr(work, name) for name in ("agent", "note", "period", "route", "given_by")}
    offshoot = Work.objects.create(source=work, title=email.name, **shared)
    offshoot.uploads.add(email)
    offshoot.mailboxes.set(work.mailboxes.all())
    facts, details = {"work": work.pk}, {"title": offshoot.title}
    record("work.split", agent=work.agent_id, subject=offshoot.pk, facts=facts, details=details)
    enqueue("agents.open", work_id=str(offshoot.pk))
