"""What a check can find, and the way forward from each."""

from enum import StrEnum
from typing import NamedTuple


class Fault(StrEnum):
    UNGUARDED = "unguarded"
    UNSEALED = "unsealed"
    CANNOT_SIGN = "cannot_sign"
    DAMAGED = "damaged"
    UNREADABLE = "unreadable"
    ROLLED_BACK = "rolled_back"
    NO_COPY = "no_copy"


REPAIRABLE = {Fault.UNGUARDED, Fault.UNSEALED}
# Nothing can undo these from inside the office, so an owner may sign to carry on in spite of them.
ACCEPTABLE = {Fault.DAMAGED, Fault.ROLLED_BACK, Fault.NO_COPY}
UNRESTORABLE = {Fault.DAMAGED, Fault.UNREADABLE}

_WORDS = {
    Fault.UNGUARDED: (
        "The ledger’s protection is missing or switched off",
        "Find out who has worked on the database. “Repair and check again” puts the protection back, "
        "and then looks for anything that was changed while it was off.",
    ),
    Fault.UNSEALED: (
        "Some entries were left unsealed",
        "They would be missing from every pack. “Repair and check again” seals them.",
    ),
    Fault.CANNOT_SIGN: (
        "The ledger cannot be signed",
        "If it is the key that is lost, put it back or start a new one, and then check again. "
        "If the ledger itself is damaged, restore a backup.",
    ),
    Fault.DAMAGED: (
        "Part of the ledger is not as it was recorded",
        "Restore a backup from before the damage, if you have one. Otherwise you can sign to carry on. "
        "The damage stays on record and packs that include it fail their check, so tell your accountant.",
    ),
    Fault.UNREADABLE: (
        "Part of the database cannot be read",
        "Its file is damaged, and the disk may be failing. Restore a backup, on a sound disk.",
    ),
    Fault.ROLLED_BACK: (
        "The database is older than the last checkpoint",
        "If you still have the newer database, stop Staffroom and put it back: then nothing is lost. "
        "Otherwise you can sign to carry on from this one.",
    ),
    Fault.NO_COPY: (
        "The copy of the last checkpoint was missing or unreadable",
        "A new copy is being kept. Check a new pack against a checkpoint that was sent to someone outside, "
        "to be sure that nothing was lost. Then sign to carry on.",
    ),
}


class Finding(NamedTuple):
    fault: Fault
    text: str
    mark: str = ""  # tells this very fault from a later one, so that accepting it accepts no other

    @property
    def headline(self) -> str:
        return _WORDS[self.fault][0]

    @property
    def advice(self) -> str:
        return _WORDS[self.fault][1]
