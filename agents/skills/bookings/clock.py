"""Weekdays and times as they are said aloud, where "3" is the afternoon. Times are minutes from midnight."""

import re
from calendar import day_name
from datetime import date

from agents.values.times import find_times

NOON = 12 * 60
DAY = 24 * 60

_HOURS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PAST = {"five": 5, "ten": 10, "quarter": 15, "twenty": 20, "twenty five": 25, "twenty-five": 25}
_PARTS = {
    **{f"{words} past": minutes for words, minutes in (_PAST | {"half": 30}).items()},
    # "Ten to three" may as well be from ten until three.
    **{f"{words} to": -minutes for words, minutes in _PAST.items() if minutes > 10},
    "half": 30,
}

WEEKDAY = r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
TO = r"(?:\s*[-–—]\s*|\s+(?:to|till?|until|through|thru)\s+)"
CLOCK = (
    rf"(?:(?:12 ?)?noon|midday|(?:(?:{'|'.join(_PARTS)}) )?"
    rf"(?:(?:2[0-4]|[01]?[0-9])(?:[:.h]?[0-5][0-9])?(?![0-9/%]|[.,][0-9])|(?:{'|'.join(_HOURS)})(?: thirty)?)"
    r"(?: ?o'?clock)?(?: ?[ap]\.?m\b| in the (?:morning|afternoon|evening))?)"
)


def weekday_of(word: str) -> int:
    return [name[:3].lower() for name in day_name].index(word[:3])


def weekdays_between(first: int, last: int) -> set[int]:
    return {(first + step) % 7 for step in range((last - first) % 7 + 1)}


def minute_of(said: str) -> int:
    """For words that match CLOCK. With nothing to say otherwise, one to seven are in the afternoon."""
    if "noon" in said.replace("afternoon", "") or "midday" in said:
        return NOON
    part = max((words for words in _PARTS if said.startswith(words)), key=len, default="")
    said = said.removeprefix(part).strip()
    if figures := re.match(r"([0-9]{1,2}?)[:.h]?([0-5][0-9])?(?![0-9])", said):
        hour, minute = int(figures[1]), int(figures[2] or 0)
    else:
        hour = next(number for number, word in enumerate(_HOURS, 1) if said.startswith(word))
        minute = 30 * ("thirty" in said)
    if re.search(r"a\.?m|morning", said):
        hour %= 12
    elif hour < 12 and (re.search(r"p\.?m|afternoon|evening", said) or (hour < 8 and said[0] != "0")):
        hour += 12
    return hour * 60 + minute + _PARTS.get(part, 0)


def minutes_between(first: str, last: str) -> tuple[int, int]:
    """Each end settles the other: "7 to 3" starts in the morning, and "9 to 8" ends in the evening."""
    start, end = minute_of(first), minute_of(last)
    if start >= end and start > NOON and not find_times(first.replace(":", ".")):
        start -= NOON
    return start, end + NOON if end <= start else end


def clock_face(minute: int) -> str:
    hour, past = divmod(minute % DAY, 60)
    return f"{hour % 12 or 12}{f':{past:02}' if past else ''}{'am' if hour < 12 else 'pm'}"


def day_in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"
