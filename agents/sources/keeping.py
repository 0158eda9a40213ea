"""Storing downloaded messages, and remembering where each came from."""

from collections.abc import Iterable, Mapping
from email import policy
from email.parser import BytesHeaderParser
from hashlib import sha256

from django.db import transaction

from agents.models.mailbox import FetchedMessage, Mailbox
from agents.sources.imap import Place
from office import files
from office.models import StoredFile

HEADER_BYTES = 64 * 1024
LONGEST_RAW_SUBJECT = 2_000  # decoding takes more than linear time
LONGEST_NAME = 120


def recall(mailbox: Mailbox, place: Place, uids: Iterable[int]) -> dict[int, StoredFile]:
    known = mailbox.fetched.filter(**place._asdict(), uid__in=uids).select_related("file")
    return {message.uid: message.file for message in known}


@transaction.atomic
def keep(mailbox: Mailbox, place: Place, messages: Mapping[int, bytes]) -> dict[int, StoredFile]:
    """A copy of an earlier message gets the earlier file. Its bytes decide, as a Message-ID can be reused."""
    digests = {uid: sha256(data).hexdigest() for uid, data in messages.items()}
    copies = mailbox.fetched.filter(file__in=StoredFile.objects.filter(sha256__in=digests.values()))
    stored = {copy.file.sha256: copy.file for copy in copies.select_related("file")}
    stored |= {
        gone.sha256: gone for gone in StoredFile.objects.filter(sha256__in=digests.values(), erased=True)
    }
    for uid, data in messages.items():
        if digests[uid] not in stored:
            stored[digests[uid]] = files.store(file_name(data), data, "message/rfc822")
    kept = {uid: stored[digest] for uid, digest in digests.items()}
    FetchedMessage.objects.bulk_create(
        [
            FetchedMessage(mailbox=mailbox, **place._asdict(), uid=uid, file=file)
            for uid, file in kept.items()
        ],
        ignore_conflicts=True,  # another fetch of the same mailbox got there first
    )
    return kept


def file_name(message: bytes) -> str:
    headers = BytesHeaderParser().parsebytes(message[:HEADER_BYTES]).raw_items()
    raw = next((value for name, value in headers if name.lower() == "subject"), "")[:LONGEST_RAW_SUBJECT]
    try:
        subject = str(policy.default.header_fetch_parse("Subject", raw))
    except ValueError:  # an encoded word that decodes to something other than text
        subject = raw
    subject = " ".join(subject.replace("/", "-").replace("\\", "-").split())
    return files.plain_name(f"{subject[:LONGEST_NAME] or 'No subject'}.eml")
