"""Mailing one checkpoint. It is never mailed twice: one that was cut off is left as unknown."""

from django.template.loader import render_to_string
from django.utils import timezone

from audit.backups.restores import restores
from audit.models import Sending
from audit.watching.checks import check_quickly
from audit.witnessing import schedule
from audit.witnessing.outcomes import conclude
from audit.witnessing.stamps import NotStampedError, stamp
from ledger.sealing import seal_with_signer
from office import business, files
from office.mail import letters, server, smtp
from office.models import StoredFile
from office.wording import listed

State = Sending.State
_CUT_OFF = "It was cut off on its way."


def send(sending_id: str) -> None:
    sending = Sending.objects.get(pk=sending_id)
    if not Sending.objects.filter(pk=sending.pk, state=State.WAITING).update(state=State.SENDING):
        conclude(sending, State.UNKNOWN, _CUT_OFF)
        return
    check_quickly()  # so that a ledger that was rolled back is never vouched for
    if business.is_stopped():
        conclude(sending, State.FAILED, "The office was stopped.")
    elif mail_server := server.current():
        letter = _letter(sending, mail_server.sender)
        try:
            refused = smtp.send(mail_server, letter, sending.addresses)
        except smtp.NotSentError as failure:
            conclude(sending, State.FAILED, str(failure))
        except smtp.CutOffError:
            conclude(sending, State.UNKNOWN, _CUT_OFF)
        else:
            conclude(sending, State.SENT, f"The mail server refused {listed(refused)}." if refused else "")
    else:
        conclude(sending, State.FAILED, schedule.NO_MAIL_SERVER)


def _letter(sending: Sending, sender: str) -> bytes:
    attachments, office = _prepare(sending), business.current()
    last_sent = Sending.objects.filter(state=State.SENT).first()
    news = [restore for restore in restores() if not last_sent or restore.at > last_sent.at]
    with timezone.override(office.zone):
        body = render_to_string(
            "audit/checkpoint.txt", {"sending": sending, "business": office, "restores": news}
        )
        subject = f"Checkpoint from {office.name}, {timezone.localdate():%d %B %Y}"
    return letters.compose(
        sender=sender, to=sending.addresses, cc=(), subject=subject, body=body, attachments=attachments
    )


def _prepare(sending: Sending) -> list[StoredFile]:
    """A checkpoint is worth having without its stamp, so it goes even if the authority fails."""
    (checkpoint, signer), witnesses = seal_with_signer(), schedule.current()
    note = checkpoint.note.encode()
    sending.entries, sending.checkpoint = checkpoint.size, files.store("checkpoint.txt", note)
    if witnesses.authority:
        try:
            reply, sending.stamped_at = stamp(note, witnesses.authority, witnesses.certificates)
            sending.stamp = files.store("checkpoint.tsr", reply, "application/timestamp-reply")
        except NotStampedError as failure:
            sending.problem = f"It has no time stamp. {failure}"
    sending.save(update_fields=["entries", "checkpoint", "stamp", "stamped_at", "problem"])
    key = files.store("verifier-key.txt", f"{signer.key}\n".encode())
    return [file for file in (sending.checkpoint, key, sending.stamp) if file]
