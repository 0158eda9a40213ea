"""Changing the signing key. Call these outside any transaction, since they sign."""

from uuid import UUID

from django.db import transaction

from ledger import key_file
from ledger.checkpoints import open_checkpoint
from ledger.entries import record
from ledger.handovers import REPLACED, ROTATED, sign_replacement, sign_rotation
from ledger.notes import VerifierKey
from ledger.sealing import (
    LedgerError,
    claim_of,
    last_checkpoint,
    seal,
    seal_with_signer,
    sealed_entries,
    signing_name,
)
from ledger.tree import Tree


def rotate(*, actor: UUID | None) -> VerifierKey:
    """The key in use vouches for a new one, and is then destroyed."""
    with key_file.lock():
        checkpoint, old = seal_with_signer()
        new, head = key_file.draft(), open_checkpoint(checkpoint.note.encode(), old.key)
        _hand_over(ROTATED, sign_rotation(old, new, head), actor)
        return new.key


def replace_lost(*, actor: UUID | None) -> VerifierKey:
    """Carry on with a key that nothing vouches for, and say so in the ledger."""
    with key_file.lock():
        name, checkpoint = signing_name(), last_checkpoint()
        if name is None or checkpoint is None or key_file.find(name):
            raise LedgerError("The signing key is not lost. Change it in the ordinary way.")
        (_, head), tree = claim_of(checkpoint), Tree()
        tree.extend(bytes(entry.body) for entry in sealed_entries(head.size))
        if tree.root() != head.root:
            raise LedgerError("The entries are not the ones that were last signed for. Restore a backup.")
        key_file.set_aside()
        new = key_file.draft()
        _hand_over(REPLACED, sign_replacement(name, new, head), actor)
        return new.key


def _hand_over(kind: str, note: str, actor: UUID | None) -> None:
    # The commit is the moment of change. Whichever process seals next puts the new key's file in place.
    with transaction.atomic(durable=True):
        record(kind, actor=actor, facts={"handover": note})
    seal()
