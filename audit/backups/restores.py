"""Recording that the office came back from an earlier copy, and reading that record."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction

from audit.backups.archive import MANIFEST, Manifest
from audit.models import Sending
from audit.watching.kept_copy import head_of
from audit.witnessing.outcomes import conclude
from ledger.entry_format import EntryFormatError, parse
from ledger.models import Entry
from office.models import Invitation, Token
from probation.stopping import stop_after_restore


@dataclass(frozen=True)
class Restore:
    at: datetime
    copied_at: datetime
    by_hand: bool
    entries: int  # that the copy held
    lost: int | None  # the size of a later checkpoint that it does not hold
    is_unanswered: bool  # no owner has yet signed to resume


@transaction.atomic
def record_restore(*, taken_at: datetime | None, lost: str | None) -> None:
    """`taken_at` is None for a database copied back by hand. `lost` is a checkpoint that it does not hold."""
    head = head_of(lost) if lost else None
    stop_after_restore(
        facts={
            "copied_at": taken_at or Entry.objects.latest("pk").at,
            "by_hand": taken_at is None,
            "entries": Entry.objects.count(),
            "lost": head and {"size": head.size, "root": b64encode(head.root).decode()},
        }
    )
    # Each may have been ended, used or cancelled since.
    Session.objects.all().delete()
    Invitation.objects.all().delete()
    Token.objects.all().delete()
    for sending in Sending.objects.filter(state__in=Sending.UNFINISHED):
        conclude(
            sending, Sending.State.UNKNOWN, "The office was restored from a copy made while it was going."
        )


def record_if_unzipped() -> None:
    """A backup unzipped into a data folder is an office, and has been through no `restore`."""
    try:
        taken_at = Manifest.model_validate_json((settings.STAFFROOM_HOME / MANIFEST).read_bytes()).taken_at
    except (FileNotFoundError, ValueError):
        return
    if all(restore.copied_at != taken_at for restore in restores()):
        record_restore(taken_at=taken_at, lost=None)


def restores() -> list[Restore]:
    """Newest first."""
    found, is_unanswered = [], True
    for entry in Entry.objects.filter(kind__in=("office.restored", "office.resumed")).order_by("-pk"):
        if entry.kind == "office.resumed":
            is_unanswered = False
            continue
        with suppress(EntryFormatError):  # the page that reports damage must still open
            facts = parse(bytes(entry.body)).facts
            copied_at, lost = (
                datetime.fromisoformat(facts["copied_at"]),
                facts["lost"] and facts["lost"]["size"],
            )
            found.append(
                Restore(entry.at, copied_at, facts["by_hand"], facts["entries"], lost, is_unanswered)
            )
    return found
