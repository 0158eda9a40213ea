"""A copy of the last checkpoint, kept outside the database so that an older database cannot pass for it."""

from audit.models import Check
from ledger import safe
from ledger.checkpoints import TreeHead, unchecked_checkpoint
from ledger.locks import lock
from ledger.models import Checkpoint

NAME = "last-checkpoint"


def read() -> str | None:
    """None if there is no copy, or it is not a checkpoint."""
    try:
        note = safe.read(NAME).decode()
        head_of(note)
    except ValueError:
        return None
    return note


def head_of(note: str) -> TreeHead:
    """Its signature is not checked: an older database may know nothing of the key that signed it."""
    return unchecked_checkpoint(note.encode())[1]


def is_lost(note: str) -> bool:
    """The copy is written after the commit, so a sound database always holds it."""
    return not Checkpoint.objects.filter(size=head_of(note).size, note=note).exists()


def is_in_question(note: str) -> bool:
    """The database does not hold it, and no owner has signed to carry on without it."""
    return is_lost(note) and not Check.is_accepted(note)


def keep(checkpoint: Checkpoint, *, start_afresh: bool = False) -> None:
    """The copy only ever moves forward. One that was lost stays until an owner accepts the loss."""
    with lock(NAME):
        kept = read()
        if kept is None:
            # Otherwise the next sealing would hide that the copy had gone.
            replace = start_afresh or not was_ever_kept()
        elif is_lost(kept):
            replace = Check.is_accepted(kept)
        else:
            replace = checkpoint.size > head_of(kept).size
        if replace:
            safe.write(NAME, checkpoint.note.encode())


def was_ever_kept() -> bool:
    return Check.objects.filter(entries__gt=0).exists()
