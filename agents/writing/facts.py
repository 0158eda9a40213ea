"""The facts that a text states, in a form that does not depend on how they are spelt."""

import re
from calendar import day_name, month_name
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum

from agents.values import amounts, currencies, dates, numbers, times


class Kind(StrEnum):
    AMOUNT = "amount"
    CURRENCY = "currency"
    NUMBER = "number"
    PERCENTAGE = "percentage"
    DATE = "date"  # a day and a month, as people often leave the year out
    MONTH = "month"
    YEAR = "year"
    DAY = "day"  # a weekday, or such as "tomorrow"
    TIME = "time"
    REFERENCE = "reference"
    ADDRESS = "address"  # an email address or a link
    PROMISE = "promise"


@dataclass(frozen=True, order=True)
class Fact:
    kind: Kind
    value: str
    text: str = field(default="", compare=False)  # as it was written
    start: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return self.text or self.value


_MONTHS = {name[:3].lower(): name for name in month_name[1:]}
_MONTH = rf"(?P<month>{'|'.join([*_MONTHS.values(), 'Sept', *(name[:3] for name in _MONTHS.values())])})\b"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?\b"
_SHORT_DATES = (re.compile(rf"\b{_DAY}(?: of)? {_MONTH}"), re.compile(rf"\b{_MONTH}\.? (?:the )?{_DAY}"))
_LONE_MONTH = re.compile(rf"\b(?:{'|'.join(name for name in month_name[1:] if name != 'May')})\b")
_WEEKDAYS = {name[:3]: name for name in day_name}
_WEEKDAY = re.compile(rf"\b(?:(?i:{'|'.join(day_name)})s?|Mon|Tues?|Weds?|Thur?s?|Fri|Sat|Sun)\b")
_SOON = re.compile(
    r"\b(?:today|tonight|tomorrow|yesterday|(?:next|same)[ -](?:working |business )?(?:day|week|month))\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"(?:https?://|www\.)\S*[\w/]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w|(?<![\w.-])(?:[\w-]+\.)+[a-z]{2,}\b(?:/\S*[\w/])?"
)
_REFERENCE = re.compile(r"(?<![\w/-])[^\W\d_]+[/-]?[0-9][\w/-]*(?<![/-])")
_NUMBER = re.compile(
    r"(?P<digits>[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?)(?P<share> ?(?:%|per ?cent))?"
)
_COUNTING = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_IN_WORDS = (
    dict(zip(_COUNTING.split(), range(2, 21), strict=True))
    | dict(zip(_TENS.split(), range(30, 101, 10), strict=True))
    | {"dozen": 12, "thousand": 1000, "million": 10**6}
)
_NUMBER_IN_WORDS = re.compile(rf"\b(?:{'|'.join(_IN_WORDS)})\b", re.IGNORECASE)
_PROMISES = {
    name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for name, words in {
        "a refund": r"refund\w*|reimburs\w+|money back|credit note|store credit",
        "a discount": r"discount\w*|vouchers?|coupons?|half price|reduced (?:price|rate)|special offer",
        "something free": r"for free|free (?:of charge|delivery|shipping|gift|sample|trial|upgrade)"
        r"|complimentary|waive\w*|on the house|no (?:extra |additional )?(?:charge|cost)",
        "compensation": r"compensat\w+|goodwill",
        "a replacement": r"replac(?:e|ed|ements?)",
        "a guarantee": r"guarantee\w*|warranty",
        "a cancellation": r"cancell?ed",
        "a delivery": r"dispatched|despatched|shipped|on (?:its|their|the) way|will (?:arrive|be delivered)",
        "a booking": r"(?<!fully )booked|reserved|(?:re)?scheduled|pencill?ed|see(?:ing)? you"
        r"|(?:appointment|booking|slot)\b[^.!?]{0,60}\b(?:confirmed|all set)"
        r"|confirm(?:ed|ing)? (?:that )?your (?:appointment|booking|slot)",
        "an attachment": r"attached|enclosed",
    }.items()
}
NEGATION = re.compile(
    r"\b(?:no|not|never|nothing|none|cannot|unable|unavailable|nor|without)\b|n['’]t\b", re.IGNORECASE
)
_CLAUSE_END = re.compile(r"[.!?;:,\n]|\b(?:but|so|and|however)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<![ap]\.m\.)\s+|\n+")


def facts_in(text: str) -> frozenset[Fact]:
    """Every figure, date, time, reference, address and promise. Two spellings of one fact are equal."""
    return frozenset(stated(text))


def stated(text: str) -> list[Fact]:
    """The same facts, in the order that they are written."""
    found = list(_promises(text))
    # Each finder sees only what is left, so that a date's figures are not numbers as well.
    for find in (_addresses, _dates, _times, _short_dates, _money, _references, _numbers, _days):
        for fact in list(find(text)):
            found.append(fact)
            text = text[: fact.start] + " " * len(fact.text) + text[fact.start + len(fact.text) :]
    return sorted(found, key=lambda fact: fact.start)


def implied_by(facts: Iterable[Fact]) -> frozenset[Fact]:
    """These facts, and the other ways to say part of one: "the 5th" for a date, "12.50" for £12.50."""
    implied = set(facts)
    for fact in tuple(implied):
        if fact.kind is Kind.DATE:
            day, month = fact.value.split()
            implied |= {Fact(Kind.NUMBER, day), Fact(Kind.MONTH, month)}
            implied |= {Fact(Kind.DAY, f"{found.value:%A}") for found in dates.find_dates(fact.text)}
        elif fact.kind in (Kind.AMOUNT, Kind.YEAR):
            implied.add(Fact(Kind.NUMBER, fact.value))
    return frozenset(implied)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def _promises(text: str) -> Iterator[Fact]:
    for name, words in _PROMISES.items():
        for found in words.finditer(text):
            clause = _CLAUSE_END.split(text[: found.start()])[-1]
            if not NEGATION.search(clause) and not NEGATION.search(found[0].removeprefix("no ")):
                yield Fact(Kind.PROMISE, name, found[0], found.start())


def _addresses(text: str) -> Iterator[Fact]:
    return (
        Fact(Kind.ADDRESS, found[0].casefold(), found[0], found.start()) for found in _ADDRESS.finditer(text)
    )


def _dates(text: str) -> Iterator[Fact]:
    for found in dates.find_dates(text):
        yield Fact(Kind.DATE, _day_and_month(found.value), found.text, found.start)
        yield Fact(Kind.YEAR, str(found.value.year), start=found.start)


def _day_and_month(day: date) -> str:
    return f"{day.day} {month_name[day.month]}"


def _short_dates(text: str) -> Iterator[Fact]:
    for pattern in _SHORT_DATES:
        for found in pattern.finditer(text):
            value = f"{int(found['day'])} {_MONTHS[found['month'][:3].lower()]}"
            yield Fact(Kind.DATE, value, found[0], found.start())


def _times(text: str) -> Iterator[Fact]:
    for found in times.find_times(text):
        yield Fact(Kind.TIME, times.canonical(found.value), text[found.start : found.end], found.start)


def _money(text: str) -> Iterator[Fact]:
    for amount in amounts.find_amounts(text, "."):
        yield Fact(Kind.AMOUNT, numbers.canonical(abs(amount.value)), amount.text, amount.start)
    for sign in currencies.find_currencies(text):
        yield Fact(Kind.CURRENCY, sign.value, sign.text, sign.start)


def _references(text: str) -> Iterator[Fact]:
    for found in _REFERENCE.finditer(text):
        yield Fact(Kind.REFERENCE, found[0].upper(), found[0], found.start())


def _numbers(text: str) -> Iterator[Fact]:
    for found in _NUMBER.finditer(text):
        value = numbers.canonical(Decimal(found["digits"].replace(",", "")))
        yield Fact(Kind.PERCENTAGE if found["share"] else Kind.NUMBER, value, found[0], found.start())
    for found in _NUMBER_IN_WORDS.finditer(text):
        yield Fact(Kind.NUMBER, str(_IN_WORDS[found[0].casefold()]), found[0], found.start())


def _days(text: str) -> Iterator[Fact]:
    for found in _WEEKDAY.finditer(text):
        yield Fact(Kind.DAY, _WEEKDAYS[found[0][:3].title()], found[0], found.start())
    for found in _SOON.finditer(text):
        yield Fact(Kind.DAY, found[0].lower().replace("-", " "), found[0], found.start())
    for found in _LONE_MONTH.finditer(text):
        yield Fact(Kind.MONTH, found[0], found[0], found.start())
