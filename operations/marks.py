"""Whether this host has the office's keys and files. A host with others would do harm without a sign."""

import hmac

from django.conf import settings
from django.db import connection, transaction

from ledger.sealing import LedgerError, LostKeyError, signing_name, verifier_key
from office.errors import RefusedError
from operations.models import Mark

_IF_LOST = "If they are lost for good, run `staffroom migrate --adopt-keys` on one host."


def must_fit() -> None:
    """On SQLite there is nothing to ask: the data folder is the office."""
    if connection.vendor == "sqlite":
        return
    theirs = dict(Mark.objects.values_list("name", "digest"))
    differing = {name for name, digest in _ours().items() if theirs.get(name, digest) != digest}
    if "files" in differing:
        raise RefusedError(
            f"This office does not keep its files in {settings.FILES_URL or 'the data folder'}. Give every "
            "host the same STAFFROOM_FILES. To take files from the data folder to a bucket, run "
            "`staffroom move`."
        )
    if differing or not (theirs or _can_sign()):
        remedy = (
            "Copy keys/site and keys/secrets into it from a host that runs the office."
            if settings.FILES_URL
            else "Without STAFFROOM_FILES, every process needs the office's own data folder."
        )
        raise RefusedError(
            f"The keys in {settings.STAFFROOM_HOME} are not this office's. {remedy} {_IF_LOST}"
        )


@transaction.atomic
def adopt() -> None:
    """From now on, this host's keys and files are the office's."""
    if connection.vendor == "postgresql":
        for name, digest in _ours().items():
            Mark.objects.update_or_create(name=name, defaults={"digest": digest})


def _ours() -> dict[str, str]:
    shared = {
        "site": settings.SECRET_KEY.encode(),
        "secrets": settings.SECRETS_KEY,
        "files": (settings.FILES_URL or "").encode(),
    }
    return {name: hmac.digest(value, b"staffroom mark", "sha256").hex() for name, value in shared.items()}


def _can_sign() -> bool:
    """An office that was just restored or upgraded has no marks, but its ledger names a key."""
    try:
        return signing_name() is None or bool(verifier_key())
    except LedgerError as error:
        return not isinstance(error, LostKeyError)  # damage is for the self-check to report
