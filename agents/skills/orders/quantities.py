"""How many were asked for, in a customer's words and then in the price list's units."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from agents.skills.orders.price_list import Entry
from agents.skills.orders.words import MULTIPACKS, SIZE, is_figure, vocabulary, words_of

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
IN_WORDS = dict(zip(words_of(f"{_UNITS} {_TENS}"), [*range(1, 20), *range(20, 100, 10)], strict=True))
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_ARTICLES = ("a", "an", "another")
_VAGUE = vocabulary("few several lot load plenty")
_ROUGHLY = vocabulary("about around roughly approx approximately maybe perhaps ~ least")
_BY_MEASURE = {
    "kg": "1000g",
    "kilo": "1000g",
    "litre": "1000ml",
    "l": "1000ml",
    "metre": "1000mm",
    "m": "1000mm",
}
MOST_LIKELY = 10_000


@dataclass(frozen=True)
class Quantity:
    value: Decimal | None
    end: int  # the place of the first word after it
    is_article: bool = False  # "a" is often no count at all
    is_rough: bool = False
    in_dozens: bool = False


def quantity_at(words: Sequence[str], start: int) -> Quantity | None:
    def word(at: int) -> str:
        return words[at] if 0 <= at < len(words) else ""

    at, value = start, None
    if word(at) in _ARTICLES:
        at, value = at + 1, Decimal(1)
    if word(at) in _VAGUE:
        return Quantity(None, at + 1)
    if word(at) == "half" and "dozen" in (word(at + 1), word(at + 2)):
        at, value = at + 1 + (word(at + 1) == "a"), Decimal("0.5")
    elif word(at) == "baker" and word(at + 1) == "dozen":
        return Quantity(Decimal(13), at + 2)
    elif word(at) == "couple":
        at, value = at + 1 + (word(at + 1) == "of"), Decimal(2)
    elif word(start) in ("a", "an") and word(at + 1) in ("pack", "x"):
        pass  # "a 6 pack"
    elif is_figure(word(at)):
        at, value = at + 1, Decimal(word(at))
    elif word(at) in IN_WORDS:
        at, value = at + 1, Decimal(IN_WORDS[word(at)])
        if value >= 20 and IN_WORDS.get(word(at), 10) < 10:
            at, value = at + 1, value + IN_WORDS[word(at)]
    if [word(at + on) for on in range(4)] == ["and", "a", "half", "dozen"] and value:
        at, value = at + 3, value + Decimal("0.5")
    in_dozens = word(at) == "dozen"
    if word(at) in _TIMES:
        at, value = at + 1, (value or Decimal(1)) * _TIMES[word(at)]
        if not in_dozens and word(at) == "and" and word(at + 1) in IN_WORDS:
            rest = quantity_at(words, at + 1)
            at, value = (rest.end, value + rest.value) if rest and rest.value else (at, value)
    if value is None:
        return None
    if [word(at + on) for on in range(3)] == ["and", "a", "half"]:
        at, value = at + 3, value + (6 if in_dozens else Decimal("0.5"))
    is_range = word(at) in ("or", "to") and (is_figure(word(at + 1)) or word(at + 1) in IN_WORDS)
    is_rough = is_range or word(start - 1) in _ROUGHLY
    is_article = word(start) in _ARTICLES and at == start + 1
    return Quantity(value, at + 2 * is_range, is_article, is_rough, in_dozens)


def as_sold(asked: Quantity | None, phrase: str, entry: Entry, by_code: bool) -> tuple[Decimal | None, str]:
    """How many of the entry that makes, and why a person should check."""
    if asked is None or asked.value is None:
        return None, "They did not say how many"
    value, words = asked.value, set(words_of(phrase))
    if asked.is_rough:
        return value, "They gave no exact number"
    if not 0 < value <= MOST_LIKELY:
        return value, "That is an unlikely number"
    if packs := sorted((words & MULTIPACKS) - entry.words) if entry.holds == 1 else []:
        return value, f"They ordered by the {packs[0]}, which is not how it is priced"
    if (loose := [word for word in entry.unit if word in _BY_MEASURE]) and not (
        by_code or words & set(loose)
    ):
        return value, f"It is sold by the {loose[0]}, and they may have counted single ones"
    if entry.holds > 1 and not (words & (MULTIPACKS | {"bag", "ream", "tub"}) or by_code):
        if asked.in_dozens and value % entry.holds == 0:
            return value / entry.holds, ""
        if value >= entry.holds or asked.in_dozens:
            return value, f"It is sold in packs of {entry.holds:,}, and they may have counted single ones"
    return value, ""


def by_measure(size: str, entry: Entry) -> Decimal | None:
    """How many of an entry make "2500g", if it is sold by the kilo or comes in a size that goes into that."""
    wanted = SIZE.fullmatch(size)
    loose = [_BY_MEASURE[word] for word in entry.unit if word in _BY_MEASURE]
    # A length in an item's name is as likely to be its width.
    named = sorted(word for word in entry.words if not word.endswith(("mm", "in")))
    for each in filter(None, map(SIZE.fullmatch, loose or [*entry.unit, *named])):
        if wanted and each[2] == wanted[2] and Decimal(each[1]):
            count = Decimal(wanted[1]) / Decimal(each[1])
            return count if loose or count % 1 == 0 else None
    return None
