"""A change of signing key: a note that names both keys, and the history that passes from one to the other."""

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import Self

from ledger.checkpoints import HEAD, TreeHead
from ledger.notes import NoteError, Signer, VerifierKey, open_note, unchecked_text

# The kinds of entry that hold such a note, as their fact `handover`.
ROTATED, REPLACED = KINDS = "key.rotated", "key.replaced"

_TEXT = re.compile(rf"staffroom (key\.rotated|key\.replaced)\n(.+)\n(.+)\n{HEAD}")


@dataclass(frozen=True)
class Handover:
    old_name: str
    old: VerifierKey | None  # None when it was lost, and so could not vouch for the new one
    new: VerifierKey
    head: TreeHead  # the last that the old key signed

    @classmethod
    def open(cls, kind: str, note: str) -> Self:
        """Raises `NoteError` unless every key that should have signed it did."""
        match = _TEXT.fullmatch(unchecked_text(signed := note.encode()))
        if not match or match[1] != kind:
            raise NoteError("It does not hold a note that hands over a key.")
        old, new = VerifierKey.parse(match[2]) if kind == ROTATED else None, VerifierKey.parse(match[3])
        for key in filter(None, (old, new)):
            open_note(signed, key)
        return cls(old.name if old else match[2], old, new, TreeHead(int(match[4]), b64decode(match[5])))


def sign_rotation(old: Signer, new: Signer, head: TreeHead) -> str:
    text = _text(ROTATED, str(old.key), new.key, head)
    return old.sign(text) + new.signature_line(text)


def sign_replacement(lost_name: str, new: Signer, head: TreeHead) -> str:
    return new.sign(_text(REPLACED, lost_name, new.key, head))


def _text(kind: str, old: str, new: VerifierKey, head: TreeHead) -> str:
    return f"staffroom {kind}\n{old}\n{new}\n{head.size}\n{b64encode(head.root).decode()}\n"


@dataclass
class KeyChain:
    """A ledger's handovers, in order."""

    handovers: list[Handover] = field(default_factory=list)

    def add(self, handover: Handover) -> None:
        if self.handovers:
            held = self.handovers[-1].new
            if handover.old_name != held.name or handover.old not in (held, None):
                raise NoteError("It hands over a key that was not the one in use.")
        self.handovers.append(handover)

    def vouching_for(self, last: VerifierKey) -> list[VerifierKey]:
        """`last`, and each earlier key from which an unbroken line of rotations leads to it."""
        keys = [last]
        for handover in reversed(self.handovers):
            if handover.old is None:
                break
            keys.append(handover.old)
        return keys

    @property
    def retired_names(self) -> set[str]:
        return {handover.old_name for handover in self.handovers}
