"""Periods, counts and amounts, each with its direction: "at least 12 characters", "within a week"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache


class Way(Enum):
    AT_LEAST = auto()
    AT_MOST = auto()
    EVERY = auto()
    OVER = auto()  # where a duty begins: "payments over £500"
    UNDER = auto()
    PLAIN = auto()


_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_SPELT = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_TIMES = {"k": 1000, "thousand": 1000, "m": 10**6, "million": 10**6}
_YEAR = Fraction(1461, 4)
_DAYS = {
    "second": Fraction(1, 86400), "minute": Fraction(1, 1440), "hour": Fraction(1, 24), "day": Fraction(1),
    "night": Fraction(1), "week": Fraction(7), "fortnight": Fraction(14), "month": _YEAR / 12,
    "quarter": _YEAR / 4, "year": _YEAR,
}  # fmt: skip
_OFTEN = {"annual": "year", "dai": "day"} | {unit: unit for unit in _DAYS}
_PERIOD = "|".join(_DAYS)
_NUMBER = (
    rf"\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,9}}(?:\.\d{{1,4}})?"
    rf"|(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?"
    rf"|{'|'.join(reversed(_SMALL))}"
)
_QUANTITY = re.compile(
    rf"\b(?:(?P<times>once|twice|(?:{_NUMBER}) times) (?:a |per |each |every )?"
    rf"(?P<per>{_PERIOD}|annual|dai)(?:ly)?"
    rf"|(?:every|each|per) (?:calendar |working |business )?(?P<each>{_PERIOD})"
    rf"|(?P<often>annual(?:ly)?|daily|(?:hour|night|week|fortnight|month|quarter|year)ly)"
    rf"|(?P<now>immediately|at once|straight away|(?:on )?the same (?:working )?day))\b"
    rf"|(?<![\w.,/:-])(?P<sign>[£$€]|[-−](?=\d))?(?P<number>{_NUMBER}|an?(?= (?:{_PERIOD})\b))(?: \(\d+\))?"
    rf"(?: ?(?P<scale>k|m|thousand|million)\b)?"
    rf"(?:[ -](?:(?P<working>working|business) |calendar |full |consecutive )?"
    rf"(?P<period>{_PERIOD})(?:s|(?P<ly>ly))?\b"
    rf"| ?(?P<unit>%|per ?cent\b|° ?[cf]\b|degrees(?: c\w*| f\w*)?)|\b(?![.,:/]\d))",
    re.IGNORECASE,
)
_BEFORE = [
    (re.compile(rf"\b(?:{words})(?: once)?(?: of| for)? $", re.IGNORECASE), way)
    for words, way in (
        (r"(?:at least )?(?:once )?every|at intervals of(?: no more than)?", Way.EVERY),
        (r"at least|(?:a )?minimum(?: \w+)?(?: is)?|at or above", Way.AT_LEAST),
        (r"not? (?:be )?(?:less|fewer|shorter|lower) than", Way.AT_LEAST),
        (r"within|at most|up to|(?:a )?maximum(?: \w+)?(?: is)?|(?:limited to|capped at)|at or below"
         r"|not? (?:be )?(?:(?:more|later|longer|higher|greater) than|exceed(?:ing)?)|after", Way.AT_MOST),
        (r"over|above|(?:more|longer|greater|higher|older) than|exceed(?:s|ing)?|in excess", Way.OVER),
        (r"under|below|(?:less|fewer|shorter|lower) than", Way.UNDER),
    )
]  # fmt: skip
_AFTER = re.compile(
    r"(?: \w+)? or (?:(more|longer|above|over|higher|hotter)|less|fewer|below|under|lower|colder)\b"
)
_CITES = re.compile(r"(?:section|clause|rule|article|part|appendix|version|iso|act|level|form|page) $", re.I)
_NEGATED = re.compile(r"\b(?:not|never|no|cannot)\b", re.IGNORECASE)
_NO_NOUN = re.compile(r"of|or|and|to|the|in|is|are|must|shall|will|should|may|for|at|by|on|factor|step")
_REACH = 40  # letters


@dataclass(frozen=True)
class Limit:
    words: str
    way: Way
    low: Fraction
    high: Fraction  # more than `low` where the length varies, as five working days or a month does
    measure: frozenset[str]  # "days", a currency's sign, or the words for what is counted
    unit: str
    start: int
    end: int

    def is_like(self, other: "Limit") -> bool:
        is_same_sort = (self.way is Way.EVERY) == (other.way is Way.EVERY)
        return is_same_sort and bool(self.measure & other.measure)

    def is_kept_by(self, other: "Limit") -> bool | None:
        """None where the figures alone do not show."""
        is_exact = self.unit == other.unit or {self.unit, other.unit} <= {"month", "quarter", "year"}
        is_equal = (self.low, self.high) == (other.low, other.high)
        is_lower = other.low < self.low if is_exact else other.high <= self.low
        is_higher = other.low > self.low if is_exact else other.low >= self.high
        ours, theirs = (_AS_A_BOUND.get(each.way, each.way) for each in (self, other))
        if Way.PLAIN not in (ours, theirs) and ours is not theirs:
            return False
        if is_equal:
            return True
        if ours is Way.PLAIN or not (is_lower or is_higher):
            return None
        if self.way is Way.OVER and self.unit in ("%", "°c", "°f"):
            return is_higher
        return is_higher if self.way is Way.AT_LEAST else is_lower


_AS_A_BOUND = {Way.OVER: Way.AT_LEAST, Way.UNDER: Way.AT_MOST}


@lru_cache(maxsize=8192)
def limits_in(text: str) -> tuple[Limit, ...]:
    return tuple(_limits(text))


def without_limits(text: str) -> str:
    for limit in reversed(limits_in(text)):
        text = f"{text[: limit.start]} {text[limit.end :]}"
    return text


def _limits(text: str) -> Iterator[Limit]:
    done = 0
    for found in _QUANTITY.finditer(text):
        start, end = found.span()
        before = text[max(done, start - _REACH) : start]
        if start < done or _CITES.search(before) or not (size := _size(found, text[end : end + _REACH])):
            continue
        lead, way = next(
            ((m[0], way) for words, way in _BEFORE if (m := words.search(before))), ("", Way.PLAIN)
        )
        start -= len(lead)
        if after := _AFTER.match(text, end):
            way, end = Way.AT_LEAST if after[1] else Way.AT_MOST, after.end()
            way = Way.OVER if after[1] and found["sign"] in ("£", "$", "€") else way
        if found["times"] or found["each"] or found["often"] or found["ly"]:
            way = Way.EVERY
        elif found["now"]:
            way = Way.AT_MOST
        elif (
            (found["number"] or "").casefold() in ("one", "a", "an")
            and way is Way.PLAIN
            and not found["period"]
        ):
            continue
        elif way is Way.OVER and found["period"] and _NEGATED.search(text, done, start):
            way = Way.AT_MOST  # "not kept for longer than"
        done = end
        yield Limit(text[start:end], way, *size, start, end)


def _size(found: re.Match[str], following: str) -> tuple[Fraction, Fraction, frozenset[str], str] | None:
    said = {name: (words or "").casefold() for name, words in found.groupdict().items()}
    number = _value(said["number"]) * _TIMES.get(said["scale"], 1) * (-1 if said["sign"] in ("-", "−") else 1)
    if said["now"]:
        return Fraction(0), Fraction("day" in said["now"]), frozenset({"days"}), "now"
    if (
        period := said["period"]
        or said["each"]
        or _OFTEN.get(said["per"] or said["often"].removesuffix("ly"))
    ):
        times = {"": 1, "once": 1, "twice": 2}.get(said["times"]) or _value(said["times"][:-6]) or 1
        days = number * _DAYS[period] / times
        if said["working"]:
            return days + 2 * (days // 5), days + 2 * -(-days // 5), frozenset({"days"}), "working day"
        slack = 3 if _DAYS[period] > 14 and days >= 28 else 0
        return days - slack, days + min(slack, 1), frozenset({"days"}), period
    if unit := said["sign"].strip("-−") or said["unit"]:
        unit = "%" if unit[0] in "%p" else unit if unit in "£$€" else "°f" if "f" in unit else "°c"
        return number, number, frozenset({unit}), unit
    nouns = []
    for word in re.split(r"[ -]", following.casefold())[1:4]:
        if _NO_NOUN.fullmatch(word) or not word[:1].isalpha():
            break
        nouns.append(word.strip(".,;:").removesuffix("s"))
    is_year = bool(re.fullmatch(r"(?:19|20)\d\d", said["number"]))
    return (number, number, frozenset(nouns), "") if nouns and not is_year else None


def _value(number: str) -> Fraction:
    if number[:1].isdigit():
        return Fraction(number.replace(",", ""))
    return Fraction(sum(_SPELT.get(word, 1) for word in re.split(r"[ -]", number)))
