"""Which of a row's cells are the headings that are wanted."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from agents.values.currencies import SIGN

LONGEST_HEADING = 8  # words; anything longer is a sentence

Rank = tuple[bool, bool, int]


@dataclass(frozen=True)
class Column:
    name: str
    headings: tuple[str, ...]  # what people call it, best first; messages use the first
    required: bool = True
    unless: tuple[str, ...] = ()  # a longer heading with one of these in it is something else
    like: Callable[[str], object] | None = None  # for headings that cannot be listed, such as months


@dataclass(frozen=True)
class Match:
    columns: dict[str, int]
    exact: int  # how many are called just what was expected
    rivals: dict[str, int]  # another column with as good a claim

    @property
    def strength(self) -> tuple[int, int]:
        return len(self.columns), self.exact


@lru_cache(maxsize=4096)
def plain(heading: str) -> str:
    """Only its words, in the singular: "UnitPrices_(£)" is "unit price"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading).replace("#", " no ").replace("%", " percent ")
    bare = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub(SIGN, " ", bare.replace("_", " ")).casefold())
    return " ".join(re.sub(r"(?<=\w\w[^s])s$", "", word) for word in words)


def mentions(heading: str, *phrases: str) -> bool:
    return any(f" {plain(phrase)} " in f" {plain(heading)} " for phrase in phrases)


def match_headings(cells: Mapping[int, str], columns: Sequence[Column]) -> Match:
    """The best claims are met first, and no cell heads two columns."""
    claims = sorted(
        (rank, order, at)
        for at, text in cells.items()
        for order, column in enumerate(columns)
        if (rank := _rank(text, column))
    )
    won: dict[str, tuple[Rank, int]] = {}
    for rank, order, at in claims:
        if all(at != taken for _, taken in won.values()):
            won.setdefault(columns[order].name, (rank, at))
    found = {name: at for name, (_, at) in won.items()}
    rivals = {
        name: at
        for rank, order, at in reversed(claims)
        if at not in found.values() and won[name := columns[order].name][0] == rank
    }
    return Match(found, sum(not loose for (loose, *_), _ in won.values()), rivals)


def _rank(text: str, column: Column) -> Rank | None:
    """Lower is better: whether it has other words too, whether it can be spared, and the name it goes by."""
    words = plain(text)
    if not words or words.count(" ") >= LONGEST_HEADING:
        return None
    for place, heading in enumerate(column.headings):
        if words.replace(" ", "") == plain(heading).replace(" ", ""):
            return False, not column.required, place
    if mentions(text, *column.unless):
        return None
    if column.like and column.like(text):
        return True, not column.required, 0
    places = (place for place, name in enumerate(column.headings) if mentions(text, name))
    return next(((True, not column.required, place) for place in places), None)
