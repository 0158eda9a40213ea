"""Dates as documents and people write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

YEARS = range(1970, 2100)
LIFETIMES = range(1900, 2100)  # wide enough for a date of birth

# Each language's months in full and then as they are shortened. English is first, so it wins a shared name.
_CALENDARS = [
    names.split()
    for names in (
        "january february march april may june july august september october november december",
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "januar februar märz april mai juni juli august september oktober november dezember",
        "jan feb mär apr mai jun jul aug sep okt nov dez",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "janv févr mars avr mai juin juil août sept oct nov déc",
        "januari februari maart april mei juni juli augustus september oktober november december",
        "jan feb mrt apr mei jun jul aug sep okt nov dec",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "ene feb mar abr may jun jul ago sep oct nov dic",
    )
]
_UNACCENT = str.maketrans("äéû", "aeu")
_MONTHS = {
    spelling: (number, calendar)
    for calendar in reversed(_CALENDARS)
    for number, name in enumerate(calendar, 1)
    for spelling in (name, name.translate(_UNACCENT))
} | {
    "sept": (9, _CALENDARS[1]),
    "maerz": (3, _CALENDARS[2]),
    "jänner": (1, _CALENDARS[2]),
    "mrz": (3, _CALENDARS[3]),
    "setiembre": (9, _CALENDARS[8]),
}

_NAME = rf"(?P<name>{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![^\W\d])"
_DAY = r"(?P<day>[0-3]?[0-9])(?P<th>st|nd|rd|th|er|º)?"
WEEKDAY = r"(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_ANY_YEAR = r"(?P<year>(?:19|20)[0-9]{2}|[0-9]{2}(?![:.,][0-9]))"
_START = r"(?<![0-9])(?<![0-9][./-])"
_END = r"(?:(?![0-9]|[./-][0-9]{1,3}\b(?![./:-]))|(?=[0-9]{2}:[0-9]{2}))"  # scans run the time on
_GAP = r"[ \u00a0]"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_START}(?<![a-z]-){_YEAR}(?P<by>[-/.])(?P<month>[01]?[0-9])(?P=by){_DAY}{_END}",
        rf"{_START}{_DAY}(?:\.?{_GAP}?|[-/]|{_GAP}(?:of|de){_GAP}){_NAME}"
        rf"(?:\.?,?{_GAP}?'?|[-/]|{_GAP}del?{_GAP}){_ANY_YEAR}{_END}",
        rf"(?<![a-z]){_NAME}[.-]?{_GAP}?{_DAY}(?:{_GAP}?,{_GAP}?|{_GAP}|-){_YEAR}{_END}",
        rf"{_START}{_YEAR}[- ]{_NAME}[- ]{_DAY}{_END}",
        rf"(?:{_START}|(?<=[0-9]{{4}}-)|(?<=[./][0-9]{{2}}-))(?P<first>[0-3]?[0-9]){_GAP}?(?P<by>[-/.]){_GAP}?(?P<second>[0-3]?[0-9])"
        rf"{_GAP}?(?P=by){_GAP}?{_ANY_YEAR}{_END}",
    )
]
_ENGLISH = rf"(?P<name>{'|'.join([*_CALENDARS[0], 'sept', *_CALENDARS[1]])})\b"
_YEARLESS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\w.,:/£$€-]){_DAY}(?: of |[ -])?{_ENGLISH}",
        rf"\b(?-i:(?=[A-Z])){_ENGLISH} {_DAY}\b(?![:.,]?[0-9])",
        r"(?<![\w./-])(?P<day>[0-3][0-9])/(?P<month>[01][0-9])(?![\w/])",
    )
]
_FIGURES = re.compile(r"[0-9]{2}")
_SORT_CODE = re.compile(r"(?:sort|s/c|\bsc\b|branch|tel|version)\D{0,12}$", re.IGNORECASE)


@dataclass(frozen=True)
class FoundDate:
    start: int
    end: int
    text: str
    value: date
    swapped: date | None  # the date with day and month exchanged, where the figures alone allow it
    parts: tuple[tuple[str, int, int], ...]  # where in `text` the day, month and year stand


def day_first(text: str) -> bool | None:
    """Whether this document puts the day before the month; None when its dates do not show."""
    orders = {
        int(match["first"]) > 12
        for match in _matches(text)
        if "first" in match.re.groupindex and max(int(match["first"]), int(match["second"])) > 12
    }
    return orders.pop() if len(orders) == 1 else None


def find_dates(text: str, day_leads: bool | None = None, years: range = YEARS) -> list[FoundDate]:
    """Every whole date. The day comes first unless the text, or `day_leads`, shows otherwise."""
    if day_leads is None:
        day_leads = day_first(text) is not False
    return [found for match in _matches(text, years) if (found := _found(match, day_leads, years))]


def find_days(text: str, near: date) -> list[FoundDate]:
    """Each day and month that has no year, in the year that puts it closest to `near`."""
    found: list[FoundDate] = []
    matches = [match for pattern in _YEARLESS for match in pattern.finditer(text)]
    taken = [whole.span() for whole in _matches(text, LIFETIMES)] if matches else []
    for match in matches:
        month = _MONTHS[match["name"].lower()][0] if "name" in match.re.groupindex else int(match["month"])
        days = [day for step in (0, -1, 1) if (day := _date(near.year + step, month, int(match["day"])))]
        if days and not any(start < match.end() and match.start() < end for start, end in taken):
            at = match.start()
            named = (name for name, part in match.groupdict().items() if part)
            parts = tuple((name, match.start(name) - at, match.end(name) - at) for name in named)
            nearest = min(days, key=lambda day: abs(day - near))
            found.append(FoundDate(*match.span(), match[0], nearest, None, parts))
            taken.append(match.span())
    return found


def respell(found: FoundDate, value: date) -> str:
    """Another date in the style and language of this one."""
    old = {part: found.text[start:end] for part, start, end in found.parts}
    figures = [old[part] for part in ("day", "month") if part in old]
    padded = any(figure[0] == "0" for figure in figures) or ("month" in old and len("".join(figures)) == 4)
    text = found.text
    for part, start, end in sorted(found.parts, key=lambda placed: -placed[1]):
        match part:
            case "day" | "month":
                new = str(getattr(value, part)).zfill(2 if padded else 1)
            case "year":
                new = str(value.year)[-len(old[part]) :]
            case "th":
                new = _ordinal(old[part], value.day)
            case _:
                new = _MONTHS[old[part].lower()][1][value.month - 1]
                new = new.upper() if old[part].isupper() else new.title() if old[part].istitle() else new
        text = text[:start] + new + text[end:]
    return text


def parse_date(text: str) -> date:
    """One date as a person types it, with the day before the month."""
    typed = " ".join(text.split())
    found = find_dates(typed, day_leads=True, years=LIFETIMES)
    if len(found) != 1 or found[0].text != typed:
        raise ValueError("Enter a real date with its day, month and year, such as 3 July 2026.")
    if day_first(typed) is False:
        raise ValueError(f"{typed} has the month first. Put the day first, or write the month as a word.")
    return found[0].value


def _ordinal(old: str, day: int) -> str:
    if old.lower() in ("er", "º"):
        return old if day == 1 else ""
    new = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return new.upper() if old.isupper() else new


def _matches(text: str, years: range = YEARS) -> Iterator[re.Match[str]]:
    if not _FIGURES.search(text):  # most text has none, and the patterns are slow
        return
    at = 0
    found = (match for pattern in _PATTERNS for match in pattern.finditer(text))
    for match in sorted(found, key=lambda match: (match.start(), -match.end())):
        sort_code = _SORT_CODE.search(text[max(0, match.start() - 20) : match.start()])
        if match.start() >= at and not (sort_code and len(match["year"]) == 2) and _found(match, True, years):
            at = match.end()
            yield match


def _date(year: int, month: int, day: int, years: range = YEARS) -> date | None:
    try:
        return date(year, month, day) if year in years else None
    except ValueError:
        return None


def _found(match: re.Match[str], day_leads: bool, years: range) -> FoundDate | None:
    groups = {name: name for name, text in match.groupdict().items() if text and name != "by"}
    year = int(match["year"]) + (2000 if len(match["year"]) == 2 else 0)
    swapped = None
    if "first" in groups:
        first, second = int(match["first"]), int(match["second"])
        leads = first > 12 or (day_leads and second <= 12)
        day, month = (first, second) if leads else (second, first)
        groups |= {"first": "day", "second": "month"} if leads else {"first": "month", "second": "day"}
        swapped = _date(year, day, month, years) if day != month else None
    else:
        day = int(match["day"])
        month = _MONTHS.get(match["name"].lower(), (0,))[0] if "name" in groups else int(match["month"])
    if not (value := _date(year, month, day, years)):
        return None
    at = match.start()
    parts = tuple((part, match.start(name) - at, match.end(name) - at) for name, part in groups.items())
    return FoundDate(at, match.end(), match[0], value, swapped, parts)
