"""Which entries in the price list a customer's words could mean, and how surely."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agents.skills.orders.price_list import Entry, PriceList, code_of
from agents.skills.orders.synonyms import other_names
from agents.skills.orders.words import FILLER, PACKS, SIZE, is_figure, words_of

MOST_OFFERED = 5
LONGEST_CODE = 4  # words


class Fit(Enum):
    SURE = auto()
    SEVERAL = auto()  # each has every word that they used
    CLOSE = auto()  # it may be this, or something like it that is not on the list
    NONE = auto()  # the entries share a word with it, and no more: it may be one of them by another name


@dataclass(frozen=True)
class Match:
    fit: Fit
    entries: tuple[Entry, ...] = ()
    by_code: bool = False

    @property
    def is_found(self) -> bool:
        return self.fit is not Fit.NONE


@lru_cache(maxsize=256)
def match(phrase: str, prices: PriceList, *, code: str = "", context: frozenset[str] = frozenset()) -> Match:
    """`context` holds the other words of the order, which may say what "the blue ones" are."""
    coded, rest = _coded(phrase, prices)
    coded = prices.by_code.get(code_of(code), coded)
    words, is_guessed = _respelt(words_of(rest), prices)
    wanted = {word for word in words if word not in FILLER and word not in PACKS}
    if coded:
        # A code beside the name of something else is a mistake in one or the other.
        agrees = len(coded) == 1 and (not (known := prices.covering(wanted)) or bool(coded & known))
        agrees = agrees and (not wanted or any(wanted & entry.words for entry in coded))
        return Match(Fit.SURE if agrees else Fit.CLOSE, _ranked(coded, wanted, prices), by_code=True)
    packs = PACKS.intersection(words)
    if not wanted:  # "rolls" and "loaves" are things too
        wanted = set(words[-1:]) & packs
    if not (covering := prices.covering(wanted)):
        return _nearest(words, wanted, prices)
    covering = {entry for entry in covering if packs <= entry.words} or covering
    is_exact = not is_guessed
    said = wanted | packs
    named = {entry for entry in covering if entry.essentials <= said}
    fullest = max((len(entry.essentials) for entry in named), default=0)
    named = {entry for entry in named if len(entry.essentials) == fullest}
    by_noun = {entry for entry in covering if entry.noun in said or len(entry.essentials & said) > 1}
    is_adjective = not phrase.casefold().endswith("s") or "one" in words
    implied = {entry for entry in covering if is_adjective and entry.noun in context}
    implied = {entry for entry in implied if entry.essentials <= context | said} or implied
    if not (likeliest := named or by_noun or implied):
        return Match(Fit.CLOSE, _ranked(covering, said, prices))
    fit = Fit.SEVERAL if len(likeliest) > 1 else Fit.SURE if is_exact else Fit.CLOSE
    return Match(fit, _ranked(likeliest, said | context, prices))


def is_covered(phrase: str, prices: PriceList) -> bool:
    words, _ = _respelt(words_of(phrase), prices)
    return bool(prices.covering(word for word in words if word not in FILLER and word not in PACKS))


def _coded(phrase: str, prices: PriceList) -> tuple[set[Entry], str]:
    """The entries whose code is in the phrase, and its other words. A bare figure is too often a size."""
    parts = phrase.replace("(", " ").replace(")", " ").split()
    for start in range(len(parts)):
        for end in range(min(len(parts), start + LONGEST_CODE), start, -1):
            code = code_of("".join(parts[start:end]))
            is_mistakable = code in prices.by_word or (code.isdigit() and len(code) < 4 and len(parts) > 2)
            if code in prices.by_code and not is_mistakable:
                return prices.by_code[code], " ".join(parts[:start] + parts[end:])
    return set(), phrase


def _respelt(words: Sequence[str], prices: PriceList) -> tuple[list[str], bool]:
    """The words as the price list spells them, and whether one may really have been another word."""
    spelt: list[str] = []
    is_guessed = False
    for word in _joined(words, prices):
        if word in prices.by_word or word in FILLER or word in PACKS or not word.isalpha() or len(word) < 4:
            spelt.append(word)
        elif halves := _halved(word, prices):
            spelt += halves
        elif near := _nearest_spelling(word, prices):
            # One changed letter turns butter into batter; a dropped or doubled one seldom makes a word.
            is_slip = len(word) != len(near) or sorted(word) == sorted(near) or len(near) > 7
            is_guessed |= not (is_slip and len(near) > 5 and word[0] == near[0])
            spelt.append(near)
        elif len(longer := _begun_by(word, prices)) == 1:  # "sauv" for "sauvignon"
            spelt, is_guessed = spelt + longer, True
        else:
            spelt.append(word)
    return spelt, is_guessed


def _joined(words: Sequence[str], prices: PriceList) -> Iterator[str]:
    at = 0
    while at < len(words):
        pair = words[at : at + 2]
        is_one = "".join(pair) in prices.by_word and not is_figure(pair[0]) and not prices.covering(pair)
        yield "".join(pair) if is_one else pair[0]
        at += 1 + is_one


def _halved(word: str, prices: PriceList) -> list[str]:
    pairs = ([word[:at], word[at:]] for at in range(3, len(word) - 2))
    return next((pair for pair in pairs if prices.covering(pair)), [])


def _begun_by(word: str, prices: PriceList) -> list[str]:
    at = bisect(prices.spellings, word)
    return [longer for longer in prices.spellings[at : at + 2] if longer.startswith(word)]


def _nearest_spelling(word: str, prices: PriceList) -> str:
    most = 2 if len(word) > 6 else 1
    found = process.extractOne(word, prices.spellings, scorer=OSA.distance, score_cutoff=most)
    return found[0] if found and len(found[0]) > 4 else ""


def _nearest(words: Sequence[str], wanted: set[str], prices: PriceList) -> Match:
    """They used a word that no entry has beside the rest. It may only add to an entry, as "sliced" does."""
    telling = (word for word in wanted if not (is_figure(word) or SIZE.fullmatch(word)))
    shared = Counter(entry for word in telling for entry in prices.by_word.get(word, ()))
    if within := {entry for entry in shared if entry.essentials <= wanted | PACKS}:
        return Match(Fit.CLOSE, _ranked(within, wanted, prices))
    if shortened := {entry for entry in shared if all(_begins_one_of(word, entry.words) for word in wanted)}:
        return Match(Fit.CLOSE, _ranked(shortened, wanted, prices))
    if renamed := set[Entry]().union(*map(prices.covering, other_names(set(words)))):
        return Match(Fit.CLOSE, _ranked(renamed, wanted, prices))
    return Match(Fit.NONE, _ranked(set(shared), wanted, prices))


def _begins_one_of(word: str, words: frozenset[str]) -> bool:
    return word in words or (word.isalpha() and any(each.startswith(word) for each in words))


def _ranked(entries: set[Entry], words: set[str] | frozenset[str], prices: PriceList) -> tuple[Entry, ...]:
    def distance(entry: Entry) -> tuple[int, int, int]:
        return -len(entry.words & words), len(entry.essentials - words), prices.order[entry]

    return tuple(sorted(entries, key=distance)[:MOST_OFFERED])
