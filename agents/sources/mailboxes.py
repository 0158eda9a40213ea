"""Connecting, changing and disconnecting mailboxes. Nothing is saved until the server has accepted it."""

from collections.abc import Collection, Mapping
from contextlib import closing

from django.db import transaction
from django.utils import timezone

from agents.models.mailbox import Mailbox
from agents.sources import oauth
from agents.sources.folders import Folder
from agents.sources.imap import Reader
from ledger.entries import record
from office import secrets
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.wording import count

ACCOUNT = ("host", "port", "username")
CREDENTIALS = ("sign_in", "encrypted_secret", "client_id", "encrypted_client_secret", "tenant")


def with_password(
    *, address: str, host: str, port: int, security: str, username: str = "", password: str
) -> Mailbox:
    """A mailbox to try out or connect. It is not saved."""
    if host.lower() == oauth.PROVIDERS[Mailbox.SignIn.MICROSOFT].host:
        raise RefusedError("Microsoft accepts no passwords here. Go back, and sign in with Microsoft.")
    return Mailbox(
        address=address,
        host=host.lower(),
        port=port,
        security=security,
        username=username or address,
        encrypted_secret=secrets.encrypt(password),
    )


def try_out(mailbox: Mailbox, *, by: Person) -> list[Folder]:
    """Sign in and list the folders. No message is read."""
    require(by, OWNERS)
    with closing(Reader(mailbox)) as reader:
        return reader.folders()


def connect(proposed: Mailbox, *, by: Person) -> Mailbox:
    """An account that was connected before keeps its id, its folders and the mail already fetched."""
    try_out(proposed, by=by)
    with transaction.atomic():
        mailbox, _ = Mailbox.objects.update_or_create(
            **{name: getattr(proposed, name) for name in ACCOUNT},
            defaults={name: getattr(proposed, name) for name in ("address", "security", *CREDENTIALS)},
        )
        _try_again_soon(mailbox)
        sentence = f"Connected {mailbox.address} at {mailbox.host}, with {mailbox.get_sign_in_display()}."
        record("mailbox.connected", actor=by.id, subject=mailbox.id, details=_details(mailbox, sentence))
    return mailbox


def replace_password(mailbox: Mailbox, password: str, *, by: Person) -> None:
    if not mailbox.has_password:
        raise RefusedError(f"{mailbox.address} has no password here. Sign in again instead.")
    proposed = Mailbox.objects.get(pk=mailbox.pk)
    proposed.encrypted_secret = secrets.encrypt(password)
    try_out(proposed, by=by)
    with transaction.atomic():
        proposed.save(update_fields=CREDENTIALS)
        _try_again_soon(mailbox)
        details = _details(mailbox, f"Replaced the password for {mailbox.address}.")
        record("mailbox.password_replaced", actor=by.id, subject=mailbox.id, details=details)


@transaction.atomic
def choose_folders(
    mailbox: Mailbox, offered: Collection[Folder], chosen: Collection[str], *, by: Person
) -> None:
    require(by, OWNERS)
    names = [folder.name for folder in offered if folder.name in chosen]
    if not names:
        raise RefusedError("Tick at least one folder. To stop all reading, disconnect the mailbox.")
    mailbox.folder_choices = {
        folder.name: not folder.is_read_by_default
        for folder in offered
        if (folder.name in chosen) != folder.is_read_by_default
    }
    mailbox.save(update_fields=["folder_choices"])
    details = _details(mailbox, f"Chose {count(len(names), 'folder')} to read in {mailbox.address}.")
    record("mailbox.folders_chosen", actor=by.id, subject=mailbox.id, details={**details, "folders": names})


@transaction.atomic
def disconnect(mailbox: Mailbox, *, by: Person) -> None:
    require(by, OWNERS)
    connected = Mailbox.objects.filter(pk=mailbox.pk).exclude(encrypted_secret="")
    if connected.update(encrypted_secret="", encrypted_client_secret=""):
        details = _details(mailbox, f"Disconnected {mailbox.address}.")
        record("mailbox.disconnected", actor=by.id, subject=mailbox.id, details=details)


def _try_again_soon(mailbox: Mailbox) -> None:
    """It has just signed in, so any look for new mail that failed need not wait out its back-off."""
    Mailbox.objects.filter(pk=mailbox.pk, failures__gt=0).update(
        failures=0, trouble="", retry_at=timezone.now()
    )


def _details(mailbox: Mailbox, sentence: str) -> Mapping[str, str]:
    return {"address": mailbox.address, "sentence": sentence}
