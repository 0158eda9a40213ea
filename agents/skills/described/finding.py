"""Every value of one sort in a piece of text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from agents.fields import FieldType
from agents.skills.described import thesaurus
from agents.skills.described.page import Page
from agents.skills.described.wanted import Shape, Sort
from agents.skills.described.wording import is_label
from agents.skills.invoices.names import LEGAL_FORM, has_legal_form, is_street
from agents.skills.invoices.origin import UK_POSTCODE
from agents.values import amounts, currencies, dates, identifiers, numbers, times

TWO_WAYS = "could be read with the day or the month first"
NO_YEAR = "is given with no year"
MISREAD = "has a letter where a digit should be, or a digit where a letter should be"
LONG_AGO = timedelta(days=120)
NUMBER_PLATE = r"\b[A-Z]{2}\d\d ?[A-Z]{3}\b"

_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBER = re.compile(
    r"(?:(?<![\w.,/:£$€#-])|(?<=\b[xX]))-?\d+(?:[.,]\d+)*(?![\d/:]|-\d|(?:st|nd|rd|th)\b)"
    rf"|\b(?i:{'|'.join(_COUNTS)})\b"
)
_CAPITAL = r"(?:[A-ZÀ-Þ][\w'’-]*[^\W\d](?!\w)|[A-Z]\.?(?= |[A-Z]\b))"
_PROPER = re.compile(
    rf"(?<![\w@.-]){_CAPITAL}"
    rf"(?:(?: (?:&|of|de|van|von|der|al)| and(?= \S+ {LEGAL_FORM}))? \(?{_CAPITAL}\)?){{0,6}}"
    rf"(?:,? {LEGAL_FORM}(?!\w))?"
)
_OPENER = re.compile(
    r"(?:(?:Dear|Hi|Hello|Morning|Your|We|It|Thanks|From|To|For|Between|And|This|The|My|Our|On|In|At|If|Please"
    r"|Regards|I)(?:['’][a-z]+)?\b ?)+"
)
_RANGE_START = re.compile(r"(?<![\w:./-])(?P<whole>(?P<day>\d\d?)(?:st|nd|rd|th)?)(?: to | until |[-–])$")
_CALENDAR = re.compile(
    rf"(?i){dates.WEEKDAY}\b|(?:january|february|march|july|september|october|november|december)$"
)
_NOT_A_NAME = thesaurus.KINDS | thesaurus.POSTS
_STREET = (
    r"(?:(?:Flat|Unit|Apartment|Suite) \w+,? (?:[A-Z][\w'’]+,? ){0,3})?"
    r"\b\d{1,4}[A-Za-z]?(?:-\d+)?,? [A-Z][\w'’]+"
)
_PATTERNS: dict[Sort, re.Pattern[str]] = {
    Shape.EMAIL: re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"),
    Shape.PHONE: re.compile(r"(?<![\w/-])(?:\+\d{1,3}(?: ?\(0\))?|\(?0\d)(?:\)?[ -]?\d){8,11}(?![\w/])"),
    Shape.POSTCODE: re.compile(UK_POSTCODE),
    Shape.ADDRESS: re.compile(
        rf"{_STREET}(?:,? (?:[A-Z][\w'’.-]*|on|upon)){{0,8}}?,? {UK_POSTCODE}"
        rf"|{_STREET}(?: [A-Z]\w+)? (?:Road|Street|Lane|Avenue|Close|Drive|Way|Terrace)(?:, [A-Z][a-z]+)*"
    ),
    Shape.REFERENCE: re.compile(
        NUMBER_PLATE + r"|(?<![\w£$€@.,/-])(?!\d+,\d)(?=[\w/-]{3})(?=[A-Za-z/_-]{0,20}\d)"
        r"(?!\d+(?:st|nd|rd|th|[a-z]{1,3})\b)[A-Za-z0-9]+(?:[/_-][A-Za-z0-9]+)*(?![\w@%]|[.,:]\d)"
    ),
}
_IDENTIFIERS: dict[Sort, tuple[str, Callable[[str], str]]] = {
    FieldType.NI_NUMBER: (r"[A-Za-z] ?[A-Za-z](?:[ .-]?\d){6}[ .-]?[A-Za-z]", identifiers.parse_ni_number),
    FieldType.VAT_NUMBER: (r"(?:[A-Z]{2} ?)?\d(?: ?\d){8}(?:\d{3}|B\d\d)?", identifiers.parse_vat_number),
    FieldType.TAX_NUMBER: (r"\d\d-\d{7}|\d{3}-\d\d-\d{4}", identifiers.parse_tax_number),
}
# What each sort must not be mistaken for a part of.
_WITHIN: dict[Sort, tuple[Sort, ...]] = {
    FieldType.NUMBER: (FieldType.DATE, FieldType.TIME, Shape.PHONE, Shape.ADDRESS),
    Shape.REFERENCE: (FieldType.DATE, FieldType.TIME, Shape.PHONE, Shape.ADDRESS, Shape.POSTCODE),
    FieldType.NAME: (FieldType.DATE, Shape.ADDRESS, Shape.POSTCODE, Shape.REFERENCE),
    FieldType.MONEY: (FieldType.DATE, FieldType.TIME),
}


@dataclass(frozen=True)
class Found:
    value: str  # canonical
    start: int = 0
    end: int = 0
    doubt: str = ""  # ends a sentence that begins with the field's label


def find(sort: Sort, text: str, page: Page) -> list[Found]:
    """In order. Free text has no shape, so none is ever found."""
    found = sorted(_find(sort, text, page), key=lambda each: each.start)
    others = [other for outer in _WITHIN.get(sort, ()) if found for other in _find(outer, text, page)]
    return [
        each
        for each in found
        if not any(
            other.start < each.end and each.start < other.end and _holds(other, each) for other in others
        )
    ]


def _holds(outer: Found, inner: Found) -> bool:
    return outer.end - outer.start >= inner.end - inner.start


def _find(sort: Sort, text: str, page: Page) -> Iterator[Found]:
    match sort:
        case FieldType.DATE:
            yield from _with_range_starts(list(_dates(text, page)), text)
        case FieldType.TIME:
            yield from (Found(times.canonical(at.value), at.start, at.end) for at in times.find_times(text))
        case FieldType.MONEY:
            for amount in amounts.find_amounts(text, page.mark):
                yield _money(amount, text)
        case FieldType.CURRENCY:
            yield from (Found(sign.value, sign.start, sign.end) for sign in currencies.find_currencies(text))
        case FieldType.NUMBER:
            yield from _numbers(text, page)
        case FieldType.NAME:
            yield from _names(text)
        case FieldType.NI_NUMBER | FieldType.VAT_NUMBER | FieldType.TAX_NUMBER:
            pattern, parse = _IDENTIFIERS[sort]
            for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text):
                yield Found(parse(match[0]), *match.span())
        case Shape():
            yield from (Found(match[0], *match.span()) for match in _PATTERNS[sort].finditer(text))


def _dates(text: str, page: Page) -> Iterator[Found]:
    for found in dates.find_dates(text, page.day_leads, dates.LIFETIMES):
        day = found.value
        if str(day.year) not in found.text and day.year > page.today.year + 30:
            day = day.replace(year=day.year - 100)
        yield Found(
            day.isoformat(), found.start, found.end, TWO_WAYS * bool(found.swapped and page.order_in_doubt)
        )
    for found in dates.find_days(text, page.written or page.today):
        yield _with_a_year(found, text, page)


def _with_a_year(found: dates.FoundDate, text: str, page: Page) -> Found:
    """Its weekday settles the year. Without one, a day that is long past may as well be one to come."""
    named = re.search(rf"(?i)({dates.WEEKDAY}),? (?:the )?$", text[max(0, found.start - 16) : found.start])
    nearby = (found.value + timedelta(365 * step) for step in (0, 1, -1))
    days = (each.value for near in nearby for each in dates.find_days(found.text, near))
    fitting = [day for day in days if f"{day:%A}" == named[1].title()] if named else []
    is_sure = page.written and (fitting or page.written - found.value < LONG_AGO)
    return Found([*fitting, found.value][0].isoformat(), found.start, found.end, "" if is_sure else NO_YEAR)


def _with_range_starts(days: list[Found], text: str) -> Iterator[Found]:
    """In "21st to 23rd December", the first day borrows the month of the second."""
    for found in days:
        last = date.fromisoformat(found.value)
        first = _RANGE_START.search(text, max(0, found.start - 20), found.start)
        is_free = first and not any(other.start <= first.start() < other.end for other in days)
        if first and is_free and 0 < int(first["day"]) < last.day:
            yield Found(last.replace(day=int(first["day"])).isoformat(), *first.span("whole"))
        yield found


def _money(amount: amounts.FoundAmount, text: str) -> Found:
    scale = re.match(r" ?(?:(million|m)|k)\b", text[amount.end :], re.IGNORECASE)
    is_an_aside = amount.symbol and re.search(r"\w \(\W$", text[: amount.start])  # "a chair (£40)"
    value = amount.value * (1 if not scale else 1_000_000 if scale[1] else 1000)
    # On a statement "CR" marks money in hand, though on an invoice it marks a refund.
    is_in_credit = re.match(r"(?i) ?cr\b", text[amount.end :])
    end = amount.end + (scale.end() if scale else 0)
    return Found(amounts.canonical(abs(value) if is_in_credit or is_an_aside else value), amount.start, end)


def _numbers(text: str, page: Page) -> Iterator[Found]:
    for match in _NUMBER.finditer(text):
        written = (
            match[0].translate(str.maketrans(".,", ",."))
            if page.mark == "," and "," in match[0]
            else match[0]
        )
        with suppress(ValueError):
            value = (
                Decimal(_COUNTS.index(written.lower()) + 1)
                if written.isalpha()
                else numbers.parse_number(written)
            )
            yield Found(numbers.canonical(value), *match.span())


def _names(text: str) -> Iterator[Found]:
    for match in _PROPER.finditer(text):
        opener = _OPENER.match(match[0])
        start = match.start() + (opener.end() if opener else 0)
        name = re.sub(r"['’]s$", "", text[start : match.end()])
        name = name.rstrip(".") if name.count("(") == name.count(")") else name.split(" (")[0].rstrip(")")
        begins_sentence = start == 0 and " " not in name and name != text.rstrip(".,")
        last = name.rpartition(" ")[2].casefold()
        is_other = is_label(name) or is_street(name) or _CALENDAR.match(name) or last in _NOT_A_NAME
        is_a_town = re.match(rf",? {UK_POSTCODE}", text[match.end() :])
        if len(name) > 2 and not begins_sentence and (has_legal_form(name) or not (is_other or is_a_town)):
            yield Found(name, start, start + len(name))
