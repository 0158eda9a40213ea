"""The days and times that a sentence names, counted from the day that it was written."""

import re
from calendar import month_name, monthrange
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, Self

from agents.skills.bookings.clock import (
    CLOCK,
    DAY,
    NOON,
    TO,
    WEEKDAY,
    minute_of,
    minutes_between,
    weekday_of,
    weekdays_between,
)
from agents.skills.bookings.diary import days_between
from agents.skills.bookings.ics import HORIZON

Facet = Literal["span", "day", "time"]  # "next week", "on Tuesday", "after 3"

NEAR = 30  # minutes either side of "about 3"


@dataclass(frozen=True)
class Window:
    start: int
    end: int
    is_firm: bool = False  # the appointment must be over by its end, and not just begun
    aim: int | None = None

    def holds(self, minute: int, length: int) -> bool:
        needed = length if self.is_firm and self.end - self.start >= length else 1
        return self.start <= minute <= self.end - needed

    def touches(self, minute: int, length: int) -> bool:
        """Someone who is busy at 2 is taken to be busy for an hour."""
        return minute < max(self.end, self.start + 60) and self.start < minute + length


@dataclass(frozen=True)
class When:
    facets: frozenset[Facet] = frozenset()
    days: frozenset[date] | None = None  # any, if None
    windows: tuple[Window, ...] = ()  # all of which must hold
    is_next: bool = False  # a plain "Tuesday" is the next one, unless a week or a date says which

    def __and__(self, other: Self) -> "When":
        both = [when for when in (self, other) if when.days is not None]
        days = frozenset.intersection(*(when.days or frozenset() for when in both)) if both else None
        is_next = bool(both) and all(when.is_next for when in both)
        return When(self.facets | other.facets, days, self.windows + other.windows, is_next)

    @property
    def is_possible(self) -> bool:
        opens = max((window.start for window in self.windows), default=0)
        return self.days != frozenset() and all(opens < window.end for window in self.windows)


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    when: When


_MONTHS = [name[:3].lower() for name in month_name]
_MONTH = rf"(?:{'|'.join(name.lower() for name in month_name[1:])}|sept|{'|'.join(_MONTHS[1:])})\b"
_TH = r"(?:st|nd|rd|th)"
_YEAR = r"(?:,? 20[0-9]{2})?"
_DATE = (
    rf"(?:20[0-9]{{2}}-[01][0-9]-[0-3][0-9]|[0-3]?[0-9]/[0-3]?[0-9](?:/(?:20)?[0-9]{{2}})?"
    rf"|[0-3]?[0-9][.-][01]?[0-9][.-](?:20)?[0-9]{{2}}"
    rf"|(?:the )?[0-3]?[0-9]{_TH}?(?: of)? ?{_MONTH}{_YEAR}"
    rf"|{_MONTH}\.? (?:the )?[0-3]?[0-9]{_TH}?\b(?![:.][0-9]| ?[ap]m){_YEAR}"
    rf"|(?:the )?[0-3]?[0-9]{_TH})"
)
_ONE_DAY = (
    rf"(?:(?:{WEEKDAY},? )?{_DATE}|(?:the )?day after tomorrow|tomorrow|tmrw|today|(?:(?:this coming"
    rf"|this|next|coming) )?{WEEKDAY})"
)
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"(?:[1-9][0-9]?|{'|'.join(_COUNTS)})"
_PARTS_OF_DAY = {
    "first thing": Window(0, 10 * 60),
    "early morning": Window(0, 10 * 60),
    "mid morning": Window(10 * 60, 11 * 60 + 1),
    "late morning": Window(11 * 60, NOON),
    "before lunch": Window(0, NOON),
    "morning": Window(0, NOON),
    "after lunch": Window(13 * 60, DAY),
    "lunch hour": Window(NOON, 14 * 60),
    "lunch break": Window(NOON, 14 * 60),
    "lunch": Window(NOON, 14 * 60),
    "early afternoon": Window(NOON, 14 * 60 + 1),
    "mid afternoon": Window(14 * 60, 15 * 60 + 31),
    "late afternoon": Window(15 * 60 + 30, 18 * 60),
    "afternoon": Window(NOON, 18 * 60),
    "after school": Window(15 * 60 + 45, DAY),
    "end of the day": Window(16 * 60, DAY),
    "after work": Window(17 * 60 + 30, DAY),
    "early evening": Window(17 * 60, 19 * 60),
    "evening": Window(17 * 60, DAY),
}
_NOT_A_COUNT = (
    r"(?! ?(?:min|hour|hr|day|week|month|year|people|person|of\b|kids|child|adult|dog|appointment"
    r"|[a-z]+ (?:road|street|lane)))"
)
_PHRASE = re.compile(
    r"(?<![\w£$€#:/.])(?:"
    r"(?P<commencing>(?:the )?(?:week (?:of|commencing|beginning|starting)(?: on)?"
    rf"|w/c) (?P<monday>{_ONE_DAY}))"
    rf"|(?P<month_week>(?:the )?(?P<nth>first|last) week (?:of|in) (?P<of_month>{_MONTH}))"
    r"|(?P<weekdays_left>before the weekend)"
    rf"|(?P<week_on>a week (?:on|from) (?P<week_from>{_ONE_DAY})|(?P<day_week>{WEEKDAY}) (?:week|after next))"
    rf"|(?P<run>(?P<twixt>between )?(?P<first>{_ONE_DAY}"
    rf"|[0-3]?[0-9](?=\s*[-–]\s*[0-3]?[0-9]{_TH}? {_MONTH}))(?(twixt) and |{TO})(?P<last>{_ONE_DAY}))"
    rf"|(?P<bound>(?P<side>after|(?<!apart )from|before|by|until|till?) (?P<edge>{_ONE_DAY})"
    rf"|(?P<onwards>{_ONE_DAY}) onwards?)"
    rf"|(?P<every>(?:any|an?) {WEEKDAY}|{WEEKDAY}s(?<!tues)(?<!weds)(?<!thurs)|week ?days?|weekends"
    r"|(?:an?|any) weekend|mid-?week|during the week)"
    rf"|(?P<day>{_ONE_DAY})"
    r"|(?P<week>(?:(?P<part>early|earlier|later?|(?:start|beginning|middle|end) of) (?:in |on )?)?"
    r"(?P<which>(?:this|next|the) week(?:end)?(?! after)|(?:the )?week after next))"
    rf"|(?P<ahead>(?P<within>in|for(?= \w+ \w+'? time)|within|(?:in |within |over )?the next)"
    rf" (?P<count>{_COUNT}|few"
    r"|couple of) (?P<unit>day|week|fortnight)s?(?:'? time)?)"
    rf"|(?P<month>(?:this|next) month|(?:in|during) {_MONTH})"
    rf"|(?P<range>(?P<between>between )?(?P<opens>{CLOCK})(?(between) and "
    rf"|{TO})(?P<closes>{CLOCK}){_NOT_A_COUNT})"
    r"|(?P<later>(?:after|from|finish(?:es)?(?: work| school)? at"
    rf"|no earlier than) (?P<floor>{CLOCK}){_NOT_A_COUNT}|(?P<floor2>{CLOCK}) (?:onwards?|or later"
    r"|or after|at the earliest))"
    r"|(?P<sooner>(?:before|by|until|till?|no later than"
    rf"|leave at) (?P<ceiling>{CLOCK}){_NOT_A_COUNT}|(?P<ceiling2>{CLOCK}) (?:or earlier"
    r"|at the latest))"
    rf"|(?P<near>(?:about|around|approx\w*|roughly) (?P<aim>{CLOCK}){_NOT_A_COUNT}|(?P<aim2>{CLOCK})[ -]?ish)"
    rf"|(?P<exact>{CLOCK}){_NOT_A_COUNT}"
    r"|(?P<half_day>(?<!\bi )[ap]\.?m(?=\W*(?:$|please|if|or)))"
    rf"|(?P<tonight>tonight)|(?P<this>this )?(?P<part_of_day>"
    rf"{'|'.join(_PARTS_OF_DAY).replace(' ', '[ -]')})(?: ?time)?s?"
    r")(?![\w])"
)
_PLAINLY_A_TIME = re.compile(
    r"[0-9][:.h][0-9]|[ap]\.?m$|clock|noon|midday|half|quarter|past|twenty|thirty|in the"
)
_LEADS_TO_A_TIME = re.compile(r"(?:\bat|@|\bsay) ?$")


class UnclearError(Exception):
    """The words name a day that cannot be. The message is those words."""


def phrases_in(sentence: str, today: date) -> list[Phrase]:
    """The sentence is in lower case."""
    found: list[Phrase] = []
    for match in _PHRASE.finditer(sentence):
        if match["exact"] and not _is_a_time(match, found):
            continue
        try:
            found.append(Phrase(*match.span(), _days(match, today) or _time(match, today)))
        except ValueError:
            raise UnclearError(match[0]) from None
    return found


def _is_a_time(match: re.Match[str], found: list[Phrase]) -> bool:
    """A bare 3 is a time after "at", straight after a day, or as one of "3 or 4pm"."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if _PLAINLY_A_TIME.search(match[0]) or _LEADS_TO_A_TIME.search(before):
        return True
    between = before[found[-1].end :].strip() if found else None
    follows = between in ("", "or", ",") and match[0][0].isdigit()
    return follows or bool(re.match(rf",? or {CLOCK}(?<=[ap]m)| on {_ONE_DAY}", after) and match[0] != "one")


def _days(match: re.Match[str], today: date) -> When | None:
    monday, ahead = today - timedelta(today.weekday()), days_between(today, today + HORIZON)
    if match["commencing"]:
        first = _one_day(match["monday"], today)
        return _on("span", days_between(first, first + timedelta(6)))
    if match["month_week"]:
        month_days = [day for day in ahead[:-31] if day.month == _MONTHS.index(match["of_month"][:3])]
        is_first = match["nth"] == "first"
        return _on("span", [day for day in month_days if day.day <= 7] if is_first else month_days[-7:])
    if match["weekdays_left"]:
        return _on("span", days_between(today, monday + timedelta(4 if today.weekday() < 5 else 11)))
    if match["week_on"]:
        return _on("day", [_one_day(match["week_from"] or match["day_week"], today) + timedelta(7)])
    if match["run"]:
        if re.fullmatch(WEEKDAY, match["first"]) and re.fullmatch(WEEKDAY, match["last"]):
            return _weekdays(weekdays_between(weekday_of(match["first"]), weekday_of(match["last"])), ahead)
        first = _one_day(match["first"], today, like=match["last"])
        return _on("span", days_between(first, _one_day(match["last"], first)))
    if match["bound"]:
        edge = _one_day(match["edge"] or match["onwards"], today)
        if match["side"] in ("after", "from", None):
            return _on("span", days_between(edge + timedelta(match["side"] == "after"), ahead[-1]))
        return _on("span", days_between(today, edge - timedelta(match["side"] == "before")))
    if every := match["every"]:
        if "week" in every:
            return _weekdays({5, 6} if "end" in every else {1, 2, 3} if "mid" in every else range(5), ahead)
        return _weekdays([weekday_of(every.split()[-1])], ahead)
    if day := match["day"]:
        if re.fullmatch(WEEKDAY, day):
            return When(frozenset({"day"}), _weekdays([weekday_of(day)], ahead).days, is_next=True)
        return _on("day", [_one_day(day, today, like=match.string[match.end() : match.end() + 25])])
    if which := match["which"]:
        monday += timedelta(14 if "after" in which else 7 if "next" in which else 0)
        part = (match["part"] or "")[:1]
        first_day, last_day = {"s": (0, 2), "b": (0, 2), "m": (1, 3), "l": (3, 6)}.get(part, (0, 6))
        if part == "e":
            first_day, last_day = (3, 6) if "end" in match["part"] else (0, 2)
        if "weekend" in which:
            first_day, last_day = 5, 6
        if which == "the week":
            return _weekdays(range(first_day, last_day + 1 if part else 5), ahead)
        return _on("span", days_between(monday + timedelta(first_day), monday + timedelta(last_day)))
    if match["ahead"]:
        count = {"few": 4, "couple of": 2, **_COUNTS}.get(match["count"]) or int(match["count"])
        then = today + count * timedelta({"day": 1, "week": 7, "fortnight": 14}[match["unit"]])
        if match["within"] not in ("in", "for"):
            return _on("span", days_between(today, then))
        first = then if match["unit"] == "day" else then - timedelta(then.weekday())
        return _on("span", days_between(first, then if match["unit"] == "day" else first + timedelta(6)))
    if month := match["month"]:
        is_counted = month.endswith("month")
        number = (
            (today.month - ("this" in month)) % 12 + 1 if is_counted else _MONTHS.index(month.split()[1][:3])
        )
        first = next(day for day in ahead if day.month == number)
        return _on("span", days_between(first, first.replace(day=monthrange(first.year, number)[1])))
    return None


def _time(match: re.Match[str], today: date) -> When:
    if match["range"]:
        is_led = match["between"] or match.string[: match.start()].endswith("from ")
        if re.match("(?:five|ten) to ", match[0]) and not is_led:
            raise ValueError
        window = Window(*minutes_between(match["opens"], match["closes"]), is_firm=True)
    elif match["later"]:
        window = Window(minute_of(match["floor"] or match["floor2"]), DAY)
    elif match["sooner"]:
        is_a_start = bool(match["ceiling2"]) or "no later" in match[0]
        window = Window(
            0, minute_of(match["ceiling"] or match["ceiling2"]) + is_a_start, is_firm=not is_a_start
        )
    elif match["near"]:
        aim = minute_of(match["aim"] or match["aim2"])
        window = Window(aim - NEAR, aim + NEAR + 1, aim=aim)
    elif match["exact"]:
        aim = minute_of(match["exact"])
        aim += (
            NOON if aim < NOON and re.search("evening|tonight", match.string) and "am" not in match[0] else 0
        )
        window = Window(aim, aim + 1, aim=aim)
    elif match["half_day"]:
        window = _PARTS_OF_DAY["morning" if match[0][0] == "a" else "afternoon"]
    else:
        window = _PARTS_OF_DAY[(match["part_of_day"] or "evening").replace("-", " ")]
    when = When(frozenset({"time"}), windows=(window,))
    return when & _on("day", [today]) if match["this"] or match["tonight"] else when


def _on(facet: Facet, days: Iterable[date]) -> When:
    return When(frozenset({facet}), frozenset(days))


def _weekdays(weekdays: Iterable[int], ahead: list[date]) -> When:
    wanted = set(weekdays)
    return _on("day", (day for day in ahead if day.weekday() in wanted))


def _one_day(said: str, today: date, like: str = "") -> date:
    """`like` may go on to give the month, as in "the 5th or 6th of March"."""
    named = re.search(rf"\b{WEEKDAY}\b", said)
    weekday = weekday_of(named[0]) if named else None
    if re.search("[0-9]", said):
        day = _date(said, today, like)
        if weekday not in (None, day.weekday()):
            raise ValueError
        return day
    if weekday is None:
        return today + timedelta(0 if said == "today" else 2 if "after" in said else 1)
    if said.startswith("next"):
        return today + timedelta(7 - today.weekday() + weekday)
    return today + timedelta((weekday - today.weekday()) % 7 or 7)


def _date(said: str, today: date, like: str) -> date:
    figures = [int(figure) for figure in re.findall("[0-9]+", said)]
    if named := re.search(_MONTH, said) or re.match(rf"(?:\W|or|and|the|[0-9]+{_TH}?|of)*({_MONTH})", like):
        figures[1:1] = (
            [_MONTHS.index(named[named.lastindex or 0][:3])]
            if len(figures) < 2 or (figures[1] > 31 and "/" not in said)
            else []
        )
    day, month, year = [*(figures[::-1] if figures[0] > 31 else figures), 0, 0][:3]
    if month > 12:
        day, month = month, day
    if year:
        return date(year % 2000 + 2000, month, day)
    for each in days_between(
        today, today + HORIZON - timedelta(31)
    ):  # last week's date is a slip, not next year's
        if each.day == day and month in (0, each.month):
            return each
    raise ValueError
