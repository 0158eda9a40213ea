"""Telling mail that a machine sent from a person's, so that no two machines answer each other for ever."""

import re
from email.parser import BytesHeaderParser
from enum import Enum, auto

from agents.models import Item, Mailbox
from agents.sources.keeping import HEADER_BYTES
from office import files
from office.mail import server

_POSTMASTER = re.compile(r"(?:mailer-daemon|postmaster)@")
_NO_REPLY = re.compile(r"[^@]*(?:no|do[-_.]?not)[-_.]?reply[^@]*@")
_ANSWERING = re.compile(
    r"(?:auto(?:matic|mated)?[ -]?(?:reply|response)|out of (?:the )?office|undeliver(?:able|ed)"
    r"|delivery status notification|mail delivery failed|returned mail)\b",
    re.IGNORECASE,
)


class Machine(Enum):
    ECHO = auto()  # a bounce, an automatic reply, or what this office sent: it is never work
    BULK = auto()  # sent to a list: it may be work, such as a bill, but nobody awaits an answer
    UNANSWERABLE = auto()  # generated for us, or from one of our own addresses


def machine_behind(email: bytes, *, sender: str, subject: str) -> Machine | None:
    parsed = BytesHeaderParser().parsebytes(email[:HEADER_BYTES])
    headers = {name.lower(): str(value).strip().lower() for name, value in parsed.raw_items()}
    automatic = headers.get("auto-submitted", "no").partition(";")[0].strip()  # RFC 3834
    is_ours = sender in _own_addresses()
    if (
        automatic == "auto-replied"
        or (is_ours and automatic != "no")
        or headers.keys() & {"x-autoreply", "x-autorespond", "x-failed-recipients"}
        or headers.get("precedence") == "auto_reply"
        or headers.get("content-type", "").startswith("multipart/report")
        or _POSTMASTER.match(sender)
        or _ANSWERING.match(subject)
    ):
        return Machine.ECHO
    if headers.keys() & {"list-id", "list-unsubscribe"} or headers.get("precedence") in (
        "bulk",
        "junk",
        "list",
    ):
        return Machine.BULK
    if is_ours or automatic != "no" or headers.get("return-path") == "<>" or _NO_REPLY.match(sender):
        return Machine.UNANSWERABLE
    return None


def is_from_a_machine(item: Item) -> bool:
    email = item.origin or item.file
    return bool(
        item.sender and email and machine_behind(files.read(email), sender=item.sender, subject=item.subject)
    )


def _own_addresses() -> set[str]:
    sending = [through.sender] if (through := server.current()) else []
    return {address.lower() for address in (*Mailbox.objects.values_list("address", flat=True), *sending)}
