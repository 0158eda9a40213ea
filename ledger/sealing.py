"""Giving committed entries their positions, signing the tree, and reading it back in order."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max

from ledger import key_file
from ledger.checkpoints import TreeHead, open_checkpoint, sign_checkpoint, unchecked_checkpoint
from ledger.handovers import KINDS, Handover, KeyChain
from ledger.models import Checkpoint, Entry, Position, Unsealed
from ledger.notes import NoteError, Signer, VerifierKey
from ledger.tree import HASH_BYTES, Tree

# Entries placed in one transaction, or read in one query.
BATCH = 1000
_DAMAGED = "The ledger's last checkpoint is damaged."


class LedgerError(Exception):
    """The stored ledger is not as it was left, and a person must look."""


class LostKeyError(LedgerError):
    def __init__(self) -> None:
        super().__init__(
            "The ledger's signing key is missing, damaged or not the one that it was last signed with, so "
            "nothing more can be signed. Put the file keys/ledger back in the data folder from a backup. "
            "If there is no copy, an owner can start a new key under Settings, Signing key."
        )


class SealedEntry(NamedTuple):
    """An entry's exact bytes. `salt` and `details` are None once erased."""

    position: int
    body: bytes
    salt: bytes | None
    details: bytes | None


def last_checkpoint() -> Checkpoint | None:
    return Checkpoint.objects.order_by("size").last()


def key_chain() -> KeyChain:
    chain = KeyChain()
    for entry in Entry.objects.filter(kind__in=KINDS).order_by("pk"):
        try:
            chain.add(Handover.open(entry.kind, str(entry.facts.get("handover"))))
        except NoteError as error:
            raise LedgerError(f"The ledger's record of a change of key is damaged. {error}") from error
    return chain


def signing_name() -> str | None:
    """The name of the key that the ledger calls for. None until it has signed something."""
    if handovers := key_chain().handovers:
        return handovers[-1].new.name
    last = last_checkpoint()
    return claim_of(last)[0] if last else None


def claim_of(last: Checkpoint) -> tuple[str, TreeHead]:
    """Its key's name and its head, with the signature not yet checked."""
    try:
        return unchecked_checkpoint(last.note.encode())
    except NoteError as error:
        raise LedgerError(f"{_DAMAGED} {error}") from error


def verifier_key() -> VerifierKey:
    """The key in use. Raises `LostKeyError` if the data folder does not hold it."""
    with key_file.lock():
        return _signer().key


def seal() -> Checkpoint | None:
    """Sign for every committed entry, and return that checkpoint: None only if the ledger is empty.

    Call it outside any transaction, since a signature cannot be rolled back.
    """
    with key_file.lock():
        # Asking first keeps an idle sealer away from SQLite's write lock.
        while Unsealed.objects.exists():
            if _place_batch() < BATCH:
                break
        return _sign(_signer())


def seal_with_signer() -> tuple[Checkpoint, Signer]:
    """A fresh checkpoint and the very key that signed it, however soon that key is changed."""
    with key_file.lock():
        if checkpoint := seal():
            return checkpoint, _signer()
    raise LedgerError("The ledger is empty.")


def _signer() -> Signer:
    # Read each time, so that every process follows a change of key at once.
    name = signing_name()
    if signer := key_file.first() if name is None else key_file.find(name):
        return signer
    raise LostKeyError


def _sign(signer: Signer) -> Checkpoint | None:
    # What needs signing is read afresh, so positions left unsigned by a crash are picked up too.
    last = last_checkpoint()
    tree = _resume(last, signer.key) if last else Tree()
    size = _size()
    if size < tree.size:
        raise LedgerError(f"The ledger holds {size:,} entries, but {tree.size:,} were signed for.")
    if size == tree.size:
        return last
    tree.extend(body for (body,) in _rows(tree.size, size, "entry__body"))
    note = sign_checkpoint(TreeHead(size, tree.root()), signer)
    return Checkpoint.objects.create(size=size, note=note, peaks=b"".join(tree.peaks))


def sealed_entries(size: int) -> Iterator[SealedEntry]:
    """The first `size` entries in the order of the tree, in flat memory."""
    columns = "index", "entry__body", "entry__detail__salt", "entry__detail__body"
    return map(SealedEntry._make, _rows(0, size, *columns))


def _place_batch() -> int:
    with transaction.atomic(durable=True):
        waiting = Unsealed.objects.order_by("entry_id").values_list("entry_id", flat=True)[:BATCH]
        positions = [Position(index=index, entry_id=id_) for index, id_ in enumerate(waiting, _size())]
        return len(Position.objects.bulk_create(positions))


def _size() -> int:
    last: int = Position.objects.aggregate(last=Max("index", default=-1))["last"]
    return last + 1


def _resume(last: Checkpoint, key: VerifierKey) -> Tree:
    """The tree as it was last signed. Only the signature is trusted, not the columns beside it."""
    # Just after a change of key, what the new key has signed is the handover.
    handed = [each.head for each in key_chain().handovers if each.new == key and each.head.size == last.size]
    try:
        signed = handed[0] if handed else open_checkpoint(last.note.encode(), key)
    except NoteError as error:
        raise LedgerError(f"{_DAMAGED} {error}") from error
    peaks = bytes(last.peaks)
    tree = Tree(last.size, [peaks[at : at + HASH_BYTES] for at in range(0, len(peaks), HASH_BYTES)])
    if len(peaks) != HASH_BYTES * tree.size.bit_count() or (tree.size, tree.root()) != signed:
        raise LedgerError(f"{_DAMAGED} What is stored is not what was signed.")
    return tree


def _rows(start: int, stop: int, *columns: str) -> Iterator[tuple[Any, ...]]:
    # A query for each page, so that a slow reader holds no cursor or snapshot open.
    for first in range(start, stop, BATCH):
        last = min(first + BATCH, stop) - 1
        page = Position.objects.filter(index__range=(first, last)).order_by("index").values_list(*columns)
        if len(page) != last - first + 1:
            raise LedgerError(f"The ledger is missing an entry between positions {first:,} and {last:,}.")
        yield from page
