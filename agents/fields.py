"""The typed fields that an agent hands back: how each is typed in, shown and compared."""

import re
from datetime import date
from decimal import Decimal
from enum import StrEnum
from operator import not_
from typing import Annotated, Literal, assert_never

import pydantic
from pydantic import BaseModel

from agents.values import amounts, currencies, dates, identifiers, numbers, times

LONGEST_VALUE = 300
LONGEST_PROSE = 2000
YES, NO = "yes", "no"

# Left out of the stored text while it is empty, so that digests made without it still hold.
IF_SET = pydantic.Field(exclude_if=not_)

_LEGAL_FORM = re.compile(r"\b(?:ltd|limited|plc|llp|llc|inc|gmbh|ag|bv|nv|sa|sl|sas|sarl)$")


class FieldType(StrEnum):
    TEXT = "text"
    NAME = "name"
    DATE = "date"
    MONEY = "money"
    CURRENCY = "currency"
    CHOICE = "choice"
    YES_NO = "yes_no"
    NUMBER = "number"
    TIME = "time"
    NI_NUMBER = "ni_number"
    VAT_NUMBER = "vat_number"
    TAX_NUMBER = "tax_number"
    PASSAGE = "passage"  # quoted word for word
    COMMENT = "comment"  # written for the owner
    REPLY = "reply"  # written to whoever sent the document


class Formula(BaseModel, frozen=True, extra="forbid"):
    """How code works a field out from others. Two dates differ by a number of days, two times by hours."""

    how: Literal["sum", "difference", "product"]
    of: tuple[str, ...] = pydantic.Field(min_length=1, max_length=10)  # field names


class Field(BaseModel, frozen=True, extra="forbid"):
    name: str
    label: str
    type: FieldType
    choices: tuple[str, ...] = ()
    also_called: Annotated[tuple[str, ...], IF_SET] = ()  # other labels that documents give it
    per_line: Annotated[bool, IF_SET] = False  # a document has one for each of its lines
    formula: Annotated[Formula | None, IF_SET] = None
    varies: Annotated[bool, IF_SET] = False  # a change of voice may change it

    @property
    def is_prose(self) -> bool:
        return self.type in (FieldType.COMMENT, FieldType.REPLY)

    @property
    def is_personal(self) -> bool:
        return self.type in (FieldType.NI_NUMBER, FieldType.TAX_NUMBER)

    @property
    def options(self) -> tuple[str, ...]:
        """Every value that it can have, where those are few."""
        return (YES, NO) if self.type is FieldType.YES_NO else self.choices

    def parse(self, typed: str) -> str | None:
        """The canonical form of what a person typed. A ValueError says plainly what is wrong with it."""
        typed = typed.strip().replace("\r\n", "\n") if self.is_prose else " ".join(typed.split())
        if not typed:
            return None
        longest = LONGEST_PROSE if self.is_prose or self.type is FieldType.PASSAGE else LONGEST_VALUE
        if len(typed) > longest:
            raise ValueError(f"Keep this to {longest:,} characters.")
        match self.type:
            case FieldType.MONEY:
                return amounts.canonical(amounts.parse_amount(typed))
            case FieldType.DATE:
                return dates.parse_date(typed).isoformat()
            case FieldType.CURRENCY:
                return currencies.parse_currency(typed)
            case FieldType.NUMBER:
                return numbers.canonical(numbers.parse_number(typed))
            case FieldType.TIME:
                return times.canonical(times.parse_time(typed))
            case FieldType.NI_NUMBER:
                return identifiers.parse_ni_number(typed)
            case FieldType.VAT_NUMBER:
                return identifiers.parse_vat_number(typed)
            case FieldType.TAX_NUMBER:
                return identifiers.parse_tax_number(typed)
            case FieldType.CHOICE | FieldType.YES_NO:
                for choice in self.options:
                    if typed.casefold() in (choice.casefold(), self.show(choice).casefold()):
                        return choice
                raise ValueError(f"Choose one of: {', '.join(map(self.show, self.options))}.")
            case FieldType.TEXT | FieldType.NAME | FieldType.PASSAGE | FieldType.COMMENT | FieldType.REPLY:
                return typed
            case _:
                assert_never(self.type)

    def fault(self, value: str | None) -> str:
        """Why a value of the right shape cannot be a real one; empty when it can."""
        if value and self.type is FieldType.NI_NUMBER:
            return identifiers.ni_number_fault(value)
        return identifiers.vat_number_fault(value) if value and self.type is FieldType.VAT_NUMBER else ""

    def show(self, value: str | None) -> str:
        """A value as a person reads it. `parse` takes it back."""
        if value is None:
            return ""
        match self.type:
            case FieldType.MONEY | FieldType.NUMBER:
                return f"{Decimal(value):,}"
            case FieldType.DATE:
                day = date.fromisoformat(value)
                return f"{day.day} {day:%b %Y}"
            case FieldType.CHOICE | FieldType.YES_NO:
                return value[0].upper() + value[1:].replace("_", " ")
            case _:
                return value

    def essence(self, value: str | None) -> str | None:
        """What two values must share to be the same one: "ACME Ltd." is "Acme Limited"."""
        if value is None:
            return None
        match self.type:
            case FieldType.NAME:
                name = value.casefold().replace("&", " and ").replace(".", "").strip()
                return "".join(filter(str.isalnum, _LEGAL_FORM.sub("", name)))
            case FieldType.TEXT | FieldType.PASSAGE:
                return "".join(value.casefold().split()).lstrip("#")
            case _:
                return value


# Field name to value in canonical form: ISO dates, decimal strings, and None where nothing is stated.
Values = dict[str, str | None]
