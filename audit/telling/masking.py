"""Hiding personal identifiers in free text."""

import re

MASK = "[hidden]"

_WORD = r"[A-Z][\w'’.-]{0,30}"
_HOUSE = r"\b\d{1,4}[A-Za-z]?,?\s"
_STREET = r"(?:Road|Street|Lane|Avenue|Close|Drive|Crescent|Terrace|Gardens|Grove|Court|Place|Way)\b"
_POSTCODE = r"\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b"
_BANK_LABEL = r"(?i:\b(?:account|acct|a/c|sort[ -]?code)\.?\s{0,3}(?:number|no\.?)?(?: is)?[\s:#]{0,4})"

# Bare digits are left alone, since many an invoice number is as long as an account number.
_SHAPES = {
    "a labelled account or sort code": rf"(?P<label>{_BANK_LABEL})\d(?:[ -]?\d){{5,17}}\b",
    "a sort code and its account": r"\b\d\d[ -]?\d\d[ -]?\d\d[ ,/]{1,3}\d{4} ?\d{4}\b",
    "an IBAN": r"\b[A-Z]{2}\d\d ?[A-Z\d]{4}(?: ?\d{4}){2}(?: ?\d{1,4}){1,4}\b",
    "an NI number": r"(?i:\b(?:[A-CEGHJ-PR-TW-Z]{2}|QQ)(?:[ -]?\d){6}[ -]?[A-D]\b)",
    "the end of a tax number": r"•{5}\d{4}",
    "an email address": r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}",
    "an address with a postcode": rf"(?:{_HOUSE}(?:{_WORD},?\s){{1,8}})?{_POSTCODE}",
    "a house in a street": rf"{_HOUSE}(?:{_WORD} ){{1,3}}{_STREET}",
}
# Beside a field that holds such a number, even a mistyped one is no invoice number.
_LOOSER_SHAPES = {
    "anything like an NI number": r"(?i:\b[A-Z]{2}(?:[ .-]?\d){6}[ .-]?[A-Z]\b)",
    "anything like a tax number": r"(?<![\d.,])\b(?:\d{3}[ -]?\d\d[ -]?|\d\d-\d{3})\d{4}\b(?![.,]\d)",
}
_IDENTIFIERS = re.compile("|".join(_SHAPES.values()))
_LOOSER_IDENTIFIERS = re.compile("|".join((_SHAPES | _LOOSER_SHAPES).values()))
_CLUE = re.compile(r"[\d@]")


def mask(text: str, *, personal: bool = False) -> str:
    """`personal` text comes from a row that is meant to hold someone's NI or tax number."""
    if not _CLUE.search(text):
        return text
    identifiers = _LOOSER_IDENTIFIERS if personal else _IDENTIFIERS
    return identifiers.sub(lambda found: (found["label"] or "") + MASK, text)
