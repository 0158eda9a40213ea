"""The months that a heading, a title or a file's name speaks of."""

import re
from calendar import month_name
from collections.abc import Collection
from typing import NamedTuple

from agents.values.dates import find_dates

_NAMES = [name.casefold() for name in month_name]
_SPELLINGS = {spelt: at for at, name in enumerate(_NAMES) if at for spelt in (name, name[:3])} | {"sept": 9}
_NAMED = re.compile(rf"(?<![a-z])({'|'.join(_SPELLINGS)})(?![a-z])(?:[-_ ./']{{0,2}}(20\d\d|\d\d)(?!\d))?")
_IN_FIGURES = re.compile(
    r"(?<![\d/.-])(?:(20\d\d)[-/](0[1-9]|1[0-2])|(0?[1-9]|1[0-2])[/.-](20\d\d))(?![\d/])"
)
_YEAR = re.compile(r"(?<!\d)20\d\d(?![\d/])")
_LONGER = re.compile(r"\b(?:year|ytd|quarter|months|to date|q[1-4])\b", re.IGNORECASE)


class Month(NamedTuple):
    year: int  # 0 where it is not given
    number: int

    def is_(self, other: "Month") -> bool:
        return self.number == other.number and (self.year == other.year or not (self.year and other.year))

    def __str__(self) -> str:
        return f"{month_name[self.number]} {self.year or ''}".strip()


def months_in(text: str) -> list[Month]:
    if days := find_dates(text):
        if len(days) >= len(_NAMED.findall(text.casefold())):
            return [Month(day.value.year, day.value.month) for day in days]
        text = _YEAR.sub("", text) + f" {days[-1].value.year}"
    if figures := _IN_FIGURES.findall(text):
        return [Month(int(year or later), int(month or earlier)) for year, month, earlier, later in figures]
    anywhere = int(year[0]) if (year := _YEAR.search(text)) else 0
    named = _NAMED.findall(text.casefold())
    return [Month(int(year) % 100 + 2000 if year else anywhere, _SPELLINGS[name]) for name, year in named]


def month_of(heading: str) -> Month | None:
    found = months_in(heading)
    return found[0] if len(found) == 1 and not _LONGER.search(heading) else None


def span_of(title: str) -> list[Month]:
    """Every month from the first named to the last. "The year to March" names only its end, so gives none."""
    found = months_in(title)
    if len(set(found)) < 2:
        return [] if _LONGER.search(title) else found[:1]
    last = found[-1]
    length = (last.number - found[0].number) % 12 + 1
    counted = (last.number - 1 - back for back in reversed(range(length)))
    return [Month(last.year and last.year + at // 12, at % 12 + 1) for at in counted]


def spell(months: Collection[Month]) -> str:
    if not months:
        return ""
    ordered = sorted(months) if all(month.year for month in months) else list(months)
    first, last = ordered[0], ordered[-1]
    return (
        str(last)
        if first == last
        else f"{Month(0, first.number) if first.year == last.year else first} to {last}"
    )
