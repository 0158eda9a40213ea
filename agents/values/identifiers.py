"""National Insurance, VAT and US tax numbers: the shape of each, and whether one could be real."""

import re

from stdnum import vatin

_NI = re.compile(r"[A-Z]{2}[0-9]{6}[A-Z]")
_ISSUED_NI = re.compile(r"(?!BG|GB|KN|NK|NT|TN|ZZ)[^DFIQUV][^DFIOQUV][0-9]{6}[A-D]")
_VAT = re.compile(r"[A-Z]{2}(?=.*[0-9]{3})[0-9A-Z]{5,12}")
_TAX = re.compile(r"(?:[0-9]{5}|[*•X]{5})([0-9]{4})")


def parse_ni_number(text: str) -> str:
    if not _NI.fullmatch(number := _compact(text)):
        raise ValueError("Enter two letters, six digits and a letter, such as AB 12 34 56 C.")
    return number


def ni_number_fault(number: str) -> str:
    return "" if _ISSUED_NI.fullmatch(number) else "No NI number is issued with those letters."


def parse_vat_number(text: str) -> str:
    """One with no country is British."""
    number = _compact(text)
    if not _VAT.fullmatch(number := f"GB{number}" if number.isdigit() else number):
        raise ValueError("Enter a VAT number, such as GB 980 7806 84.")
    return number


def vat_number_fault(number: str) -> str:
    return "" if vatin.is_valid(number) else "That VAT number does not pass its own check digits."


def parse_tax_number(text: str) -> str:
    """Only the last four digits are ever kept."""
    if not (number := _TAX.fullmatch(_compact(text))):
        raise ValueError("Enter the nine digits of the tax number.")
    return f"•••••{number[1]}"


def _compact(text: str) -> str:
    return re.sub(r"[\s.-]", "", text).upper()
