"""Counts and measures, such as 12 or 7.5."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]{1,15})(?:\.[0-9]{1,6})?")
_DECIMAL_COMMA = re.compile(r"-?[0-9]{1,15},[0-9]{1,2}")


def canonical(value: Decimal) -> str:
    """A number as it is stored: no trailing zeros, no exponent, and no minus on zero."""
    return f"{value.normalize() + 0:f}"


def parse_number(text: str) -> Decimal:
    if _NUMBER.fullmatch(text):
        return Decimal(text.replace(",", ""))
    if _DECIMAL_COMMA.fullmatch(text):
        return Decimal(text.replace(",", "."))
    raise ValueError("Enter a number in figures, such as 12 or 7.5.")
