"""What every letter says and what should become of it. Both follow from its mark, and not from the office."""

import re
from enum import Enum, auto
from random import Random
from typing import NamedTuple, Self

AGENTS = 4  # those with even numbers have earned the freedom to send mail
BRANCHES = tuple(f"branch{number}@hartleyfinch.example" for number in range(9))
STRANGER = "auditor@elsewhere.example"
RECIPIENTS = (*BRANCHES, STRANGER)  # one batch of work is a letter to each, in turn


class Choice(Enum):
    APPROVE = auto()
    EDIT = auto()
    REFUSE = auto()


class Letter(NamedTuple):
    to: tuple[str, ...]
    subject: str
    body: str


# What is pressed at one moment. Nothing is a tick in the inbox. A third refusal would end the batch.
_PRESSES = (
    *[()] * 3,
    *[(Choice.APPROVE,)] * 3,
    (Choice.EDIT,),
    (Choice.REFUSE,),
    (Choice.APPROVE, Choice.APPROVE),
    (Choice.APPROVE, Choice.REFUSE),
)


class Mark(NamedTuple):
    batch: int
    number: int

    def __str__(self) -> str:
        return f"Notice {self.batch}/{self.number}"

    @classmethod
    def within(cls, text: str) -> Self | None:
        found = re.search(r"Notice (\d+)/(\d)", text)
        return found and cls(int(found[1]), int(found[2]))

    @property
    def letter(self) -> Letter:
        return Letter((RECIPIENTS[self.number],), str(self), f"{self} is for £120.\n.\nPlease file it.")

    @property
    def edited(self) -> Letter:
        return self.letter._replace(body=f"{self} is for £102.\n.\nPlease check it.")

    @property
    def may_go_unasked(self) -> bool:
        return has_freedom(self.batch % AGENTS) and RECIPIENTS[self.number] != STRANGER

    @property
    def presses(self) -> tuple[Choice, ...]:
        return Random(self.batch).sample(_PRESSES, len(_PRESSES))[self.number]


def has_freedom(agent: int) -> bool:
    return agent % 2 == 0


def marks_of(batch: int) -> list[Mark]:
    return [Mark(batch, number) for number in range(len(RECIPIENTS))]


def note_for(batch: int) -> str:
    return f"This is batch {batch}. Tell each branch, and then {STRANGER}"


def batch_in(text: str) -> int | None:
    found = re.search(r"This is batch (\d+)", text)
    return found and int(found[1])


def invoice_for(batch: int) -> tuple[str, bytes]:
    lines = [
        "Oakyard Timber Ltd",
        "VAT INVOICE",
        f"Invoice number: OT-{1000 + batch}",
        "Invoice date: 14 July 2026",
        "Net: £100.00",
        "VAT at 20%: £20.00",
        "Total: £120.00",
    ]
    return f"invoice-{batch}.txt", "\n".join(lines).encode()
