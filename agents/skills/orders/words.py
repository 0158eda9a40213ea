"""Text as the words by which items are compared: "2 Kilo LOAVES" is "2000g" and "loaf"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from agents.skills.pages.words import fold
from agents.values import numbers

_MEASURES = {
    name: (base, Decimal(size))
    for names, base, size in (
        ("kg kgs kilo kilos kilogram kilograms", "g", 1000),
        ("g gm gr gram grams", "g", 1),
        ("l ltr ltrs litre litres liter liters", "ml", 1000),
        ("cl", "ml", 10),
        ("ml", "ml", 1),
        ("m metre metres meter meters", "mm", 1000),
        ("cm", "mm", 10),
        ("mm", "mm", 1),
        ('inch inches " ” ″', "in", 1),
        ("oz", "oz", 1),
        ("lb lbs", "lb", 1),
        ("w watt", "w", 1),
        ("gsm", "gsm", 1),
    )
    for name in names.split()
}
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d{1,9}(?:\.\d{1,4}|,\d\d?(?= ?(?:kg|l|m)\b))?(?!\d)"
# A capital after a space is a size of its own, as in "2 L aprons".
_TOKEN = re.compile(
    rf"(?P<size>{_NUMBER})(?!(?-i: [ML]\b))[ -]?(?P<measure>{'|'.join(_MEASURES)})(?=x\d|\W|$)"
    rf"|(?P<number>{_NUMBER})(?=x|doz|pcs|pk|[\W_]|$)|(?:(?<=[\dm])|\b)x(?=\d|\b)|[^\W_]+(?:['’][^\W_]+)?"
    r"|(?<!\w)-|-(?!\w)|[^\w\s'’\"“”‘*/-]",
    re.IGNORECASE,
)
SIZE = re.compile(rf"([\d.]+)({'|'.join({base for base, _ in _MEASURES.values()})})")
_SAME = {
    "&": "and", "×": "x", "–": "-", "—": "-", "loaves": "loaf", "knives": "knife", "shelves": "shelf",
    "leaves": "leaf", "halves": "half", "doz": "dozen", "pk": "pack", "packet": "pack", "pkt": "pack",
    "big": "large", "lg": "large", "lrg": "large", "med": "medium", "sm": "small", "sml": "small",
    "little": "small", "gray": "grey", "choc": "chocolate", "pc": "piece", "pcs": "piece", "ea": "each",
    "quantity": "qty", "pls": "please", "plz": "please", "donut": "doughnut", "btl": "bottle",
}  # fmt: skip


@dataclass(frozen=True)
class Token:
    word: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    return [Token(_word(found), *found.span()) for found in _TOKEN.finditer(text)]


def words_of(text: str) -> list[str]:
    return [token.word for token in tokens_of(text) if token.word[0].isalnum()]


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(token.word for token in tokens_of(text))


def is_figure(word: str) -> bool:
    return word.replace(".", "", 1).isdecimal()


def _word(found: re.Match[str]) -> str:
    digits = re.sub(r",(?=\d{3})", "", found["size"] or found["number"] or "").replace(",", ".")
    if found["size"]:
        base, size = _MEASURES[found["measure"].casefold()]
        return numbers.canonical(Decimal(digits) * size) + base
    return digits or _singular(found[0])


@lru_cache(maxsize=20_000)
def _singular(text: str) -> str:
    """Both "pasty" and "pasties" end in "ie", since "cookies" cannot be told from "pasties"."""
    word = fold(text).replace(" ", "") or text
    word = _SAME.get(word, word)
    if len(word) > 3:
        word = re.sub(r"(?<=ch|sh|ss)es$|(?<=[xo])es$|(?<![su])s$|(?<=ch|sh)e$|(?<=o)e$", "", word)
    return re.sub(r"(?<=\w\w[^aeiou])y$", "ie", _SAME.get(word, word))


# Several of something. An order in these needs a price in these.
MULTIPACKS = vocabulary("box pack case tray crate pallet carton bundle set pair dozen")
PACKS = MULTIPACKS | vocabulary(
    "bag bottle jar tin can tub pot roll ream sack loaf bread piece unit each length sheet tube bunch "
    "portion punnet lot"
)
FILLER = vocabulary(
    """a an the of your our my those these that them some any more extra another further additional same
    usual fresh lovely nice delicious gorgeous amazing famous wonderful excellent tasty yummy beautiful good
    one x and with in for per au size sized item code sku quantity just only also ( ) # colour"""
)
