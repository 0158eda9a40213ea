from dataclasses import replace

from audit.pack.layout import PackError
from audit.pack.verify import Verified
from ledger.checkpoints import open_checkpoint
from ledger.models import Checkpoint
from ledger.notes import NoteError
from ledger.sealing import key_chain, verifier_key


def recognise(pack: Verified) -> Verified:
    """Confirm that a pack is this office's own. The office knows more than a kept key can tell."""
    retired = pack.key.name in key_chain().retired_names
    if retired and not _was_signed_here(pack):
        raise PackError("This pack bears a key that the office gave up, on entries that it did not sign.")
    if not retired and pack.key != verifier_key():
        raise PackError("This pack was signed with a different key from this office’s.")
    origin = replace(pack.origin, key_was_given=True, by_earlier_key=False, since_retired=retired)
    return replace(pack, origin=origin)


def _was_signed_here(pack: Verified) -> bool:
    ours = Checkpoint.objects.filter(size=pack.head.size).first()
    try:
        return ours is not None and open_checkpoint(ours.note.encode(), pack.key) == pack.head
    except NoteError:
        return False
