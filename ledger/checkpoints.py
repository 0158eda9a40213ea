"""Checkpoints: a tree's size and root in a signed note, as c2sp.org/tlog-checkpoint describes them."""

import re
from base64 import b64decode, b64encode
from typing import NamedTuple

from ledger.notes import NoteError, Signer, VerifierKey, open_note, unchecked_text

HEAD = r"(0|[1-9][0-9]{0,17})\n([A-Za-z0-9+/]{43}=)\n"
_TEXT = re.compile(rf"(.+)\n{HEAD}")


class TreeHead(NamedTuple):
    size: int
    root: bytes


def sign_checkpoint(head: TreeHead, signer: Signer) -> str:
    return signer.sign(f"{signer.key.name}\n{head.size}\n{b64encode(head.root).decode()}\n")


def open_checkpoint(note: bytes, key: VerifierKey) -> TreeHead:
    """The size and root that `key` vouched for. Raises `NoteError` if it did not."""
    open_note(note, key)
    name, head = unchecked_checkpoint(note)
    if name != key.name:
        raise NoteError(f"This checkpoint belongs to another ledger, {name!r}.")
    return head


def unchecked_checkpoint(note: bytes) -> tuple[str, TreeHead]:
    """The name of the key that it claims to come from, and what it claims."""
    match = _TEXT.fullmatch(unchecked_text(note))
    if not match:
        raise NoteError("This note is signed, but it is not a checkpoint.")
    return match[1], TreeHead(int(match[2]), b64decode(match[3]))
