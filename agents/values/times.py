"""Times of day, as people write them."""

import re
from dataclasses import dataclass
from datetime import time

_TIME = re.compile(
    r"(?<![\w:.,£$€])(?:(?P<noon>noon|midday)"
    r"|(?P<hour12>1[0-2]|0?[1-9])(?:[:.](?P<minute12>[0-5][0-9]))?\s?(?P<half>[ap])\.?m\b"
    r"|(?P<hour>2[0-3]|[01]?[0-9]):(?P<minute>[0-5][0-9])(?::[0-5][0-9])?)(?!\w)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class FoundTime:
    value: time
    start: int
    end: int


def find_times(text: str) -> list[FoundTime]:
    return [FoundTime(_value(found), *found.span()) for found in _TIME.finditer(text)]


def canonical(value: time) -> str:
    return f"{value:%H:%M}"


def parse_time(text: str) -> time:
    if not (found := _TIME.fullmatch(text.rstrip("."))):
        raise ValueError("Enter a time, such as 14:30 or 2.30pm.")
    return _value(found)


def _value(found: re.Match[str]) -> time:
    if found["noon"]:
        return time(12)
    if found["half"]:
        afternoon = found["half"].lower() == "p"
        return time(int(found["hour12"]) % 12 + 12 * afternoon, int(found["minute12"] or 0))
    return time(int(found["hour"]), int(found["minute"]))
