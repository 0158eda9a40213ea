"""Which of a sentence's figures could be counts."""

import re

from agents.skills.orders.quantities import IN_WORDS
from agents.values.currencies import SIGN

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# Figures that count nothing: prices, discounts, dates, times, telephone numbers and addresses.
_NO_COUNT = re.compile(
    rf"{SIGN}\s?\d[\d,.]*(?<![,.])|\b\d+\.\d\d\b(?!\s?(?:kg|l|m)\b)"
    r"|\b\d[\d.]*\s?(?:%|(?:p|quid|pounds?|euros?|[ap]\.?m|o['’]?clock|st|nd|rd|th)\b)"
    r"|\b\d\d?[:/]\d\d?(?:/\d+)?\b(?![\"”]| ?inch| doz)|\b\d{4}-\d\d-\d\d"
    rf"|\b\d\d? (?:{_MONTH})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b(?: \d{{4}})?"
    r"|(?:\+|\b0)\d[\d ]{8,}\d|(?<!\S)\S+@\S+\.\w+|https?://\S+",
    re.IGNORECASE,
)
_RESPELT = (
    (r"(?<![\w-])(\d\d?)-(\d\d?) ", r"\1 to \2 "),
    (r"\b(\d+)(?: 1/2| ?½)(?= ?(?:k|l))", r"\1.5"),
    (r"\b1/2(?= doz)|½", "half"),
    (r"\bhalf an? (?=kilo|kg|litre)", "0.5 "),
    (r"\b(\d+) ?(?:no\b\.?|nr\b\.?|off\b)(?= \w)", r"\1"),  # as the building trades count
    (rf"\b(?:{'|'.join(IN_WORDS)}) \((\d+)\)", r"\1"),
    (r"(?<=[a-z] )\((\d+)\)(?= and |[,.])", r"x \1,"),
)


def countable(text: str) -> str:
    """With counts spelt in one way, and the figures that count nothing blotted out."""
    for spelling, plainly in _RESPELT:
        text = re.sub(spelling, plainly, text, flags=re.IGNORECASE)
    return _NO_COUNT.sub(lambda found: "|" * len(found[0]), text)
