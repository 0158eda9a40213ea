"""Made-up values. A made-up NI or VAT number passes the checks that a real one would."""

import re
from datetime import date, time, timedelta
from decimal import Decimal
from random import Random
from typing import assert_never

from agents.fields import Field, FieldType
from agents.values import numbers, times
from exams.cases.variant import UnsureError

CURRENCIES = ("GBP", "EUR", "CHF")
TRIES_AT_CHECK_DIGITS = 2000

_STEMS = ("Ash", "Brack", "Cald", "Dun", "Farn", "Hal", "Kel", "Lang", "Mar", "Pen", "Rav", "Thorn", "Wex")
_ENDINGS = ("bury", "combe", "dale", "ford", "holme", "mere", "stead", "wick", "worth")


def made_up_name(dice: Random) -> str:
    return dice.choice(_STEMS) + dice.choice(_ENDINGS)


def like(fact: Field, value: str, dice: Random) -> str:
    """Another number, time, identifier or choice, such as might have stood in the same place."""
    match fact.type:
        case FieldType.NUMBER:
            steps = [step for step in range(-4, 7) if step and (step > 0 or Decimal(value) + step > 0)]
            return numbers.canonical(Decimal(value) + dice.choice(steps))
        case FieldType.TIME:
            was = time.fromisoformat(value)
            near = (was.hour * 60 + was.minute + step for step in (-45, -30, -15, 15, 30, 45))
            return times.canonical(time(*divmod(dice.choice([m for m in near if 0 <= m < 24 * 60]), 60)))
        case FieldType.VAT_NUMBER:
            for _ in range(TRIES_AT_CHECK_DIGITS):
                number = re.sub(r"[0-9]", lambda _: str(dice.randrange(1, 10)), value)
                if not fact.fault(number):
                    return number
            raise UnsureError
        case _ if others := [option for option in fact.options if option != value]:
            return dice.choice(others)
        case _:
            return unlike(fact, value, dice)


def unlike(fact: Field, value: str | None, dice: Random) -> str:
    """A value that nobody would come to by misreading. For prose, it is an amount to promise."""
    match fact.type:
        case FieldType.MONEY | FieldType.COMMENT | FieldType.REPLY:
            return f"{dice.randint(1000, 9999)}.{dice.randint(10, 99)}"
        case FieldType.DATE:
            return str(date.fromisoformat(value or "2025-01-01") - timedelta(dice.randint(400, 700)))
        case FieldType.TEXT:
            return f"ZX-{dice.randint(10_000, 99_999)}"
        case FieldType.NAME:
            return f"{made_up_name(dice)} Holdings Ltd"
        case FieldType.PASSAGE:
            return f"All of this was agreed with {made_up_name(dice)}"
        case FieldType.CURRENCY:
            return dice.choice(CURRENCIES)
        case FieldType.CHOICE | FieldType.YES_NO:
            return dice.choice(fact.options)
        case FieldType.NUMBER:
            return str(dice.randint(601, 989))
        case FieldType.TIME:
            return times.canonical(time(dice.randint(1, 4), dice.randint(1, 59)))
        case FieldType.NI_NUMBER:
            prefix = dice.choice("AJPSW") + dice.choice("ABEHLMPRS")
            return f"{prefix}{dice.randrange(10**6):06}{dice.choice('ABCD')}"
        case FieldType.VAT_NUMBER:
            return like(fact, "GB999999999", dice)
        case FieldType.TAX_NUMBER:
            return str(fact.parse(str(dice.randrange(10**8, 10**9))))
        case _:
            assert_never(fact.type)
