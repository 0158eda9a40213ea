"""How nearly a label on a page means what a field's name means."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from agents.skills.described import thesaurus
from agents.skills.described.phrases import PHRASES
from agents.skills.pages.words import fold

SYNONYM = 0.9
SHORTEST_MISSPELT = 5
SHORTEST_ROOT = 4
# These carry a sense as a label ("From", "Out") but are mere grammar in a longer one.
SMALL_WORDS = frozenset(["in", "on", "out", "off", "to", "from", "by", "this", "per"])

_PHRASES = [(re.compile(rf"\b(?:{phrase})\b"), meant) for phrase, meant in PHRASES.items()]
_ANY_PHRASE = re.compile(rf"\b(?:{'|'.join(PHRASES)})\b")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ings?|ed|es|(?<!s)s|(?<!e)e|y)$")
_PARTS = frozenset(
    ["line", "town", "city", "county", "country", "title"]
)  # labels that no field is confused with
_NUMBERING = re.compile(r"^[\d.]+ (?=[A-Z])|(?<=[Ll]ine )\d$")
_SURNAMED = re.compile(r"(?:[A-Z][a-z]* )+Price")
_BRACKETS = re.compile(r"\(([^()]*)\)")


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w\w)([glnpt])\1$", r"\1", _ENDING.sub("", word))


_HEADS = {word: head for head, words in thesaurus.HEADS.items() for word in words.split()}
_SENSES: dict[str, set[str]] = defaultdict(set)
for _sense, _words in thesaurus.SENSES.items():
    for _each in _words.split():
        _SENSES[_stem(_each)].add(_sense)


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    head: str  # the sort of value that it names, if that is all it does
    senses: frozenset[str]

    @property
    def is_known(self) -> bool:
        return bool(self.head or self.senses or self.text in thesaurus.NEUTRAL)

    def likeness(self, other: "Word") -> float:
        if self.stem == other.stem:
            return 1
        if self.senses & other.senses or (self.head and self.head == other.head):
            return SYNONYM
        if self.is_known and other.is_known:  # "employer" is no misspelling of "employee"
            return 0
        return SYNONYM * (_is_misspelt(self.text, other.text) or _share_a_root(self.stem, other.stem))


Words = tuple[Word, ...]


@lru_cache(maxsize=8192)
def words_of(text: str) -> Words:
    """The words that carry meaning, in order."""
    folded = fold(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text))  # a scan loses spaces
    if _ANY_PHRASE.search(folded):
        for phrase, meant in _PHRASES:
            folded = phrase.sub(meant, folded)
    return tuple(
        _word(word) for word in folded.split() if word not in thesaurus.FILLERS and not word.isdigit()
    )


@lru_cache(maxsize=8192)
def label_words(text: str) -> Words:
    """Likewise for a label, in which a bracketed hint counts only for the words that change its meaning."""
    hinted = (word for hint in _BRACKETS.findall(text) for word in words_of(hint))
    kept = [
        word
        for word in hinted
        if word.senses & {*thesaurus.QUALIFIERS, "total", "order", "delivery", "weight"}
    ]
    words = tuple(map(_respelt, (*words_of(_BRACKETS.sub(" ", text)), *kept)))
    telling = [word for word in words if word.text not in SMALL_WORDS]
    is_grammar = any(not word.head for word in telling)
    return tuple(w for w in words if w in telling or not is_grammar or w.text in ("from", "to", "per"))


def senses_of(words: Words) -> frozenset[str]:
    return frozenset(sense for word in words for sense in word.senses)


def likeness(word: Word, among: Words) -> float:
    return max((word.likeness(other) for other in among), default=0)


def clash(one: Words, other: Words) -> bool:
    """Whether one has a word that is the opposite of a word of the other, as "start" is of "expiry"."""
    mine = senses_of(tuple(word for word in one if not likeness(word, other)))
    theirs = senses_of(tuple(word for word in other if not likeness(word, one)))
    return any((a in mine and b in theirs) or (b in mine and a in theirs) for a, b in thesaurus.OPPOSITES)


def is_label(text: str) -> bool:
    """Whether it reads as the name of something, rather than as a value."""
    if text.endswith((":", "?")):
        return True
    words = label_words(text)
    plain = _NUMBERING.sub("", _BRACKETS.sub("", text))
    if not 0 < len(words) <= 5 or re.search(r"\d|@|:", plain):
        return False
    if _SURNAMED.fullmatch(text) and not words[0].is_known:
        return False
    return all(word.is_known or word.text in _PARTS for word in words) or bool(
        words[-1].head and not text[0].isdigit()
    )


@lru_cache(maxsize=8192)
def _word(text: str) -> Word:
    head = _HEADS.get(text) or _HEADS.get(text.removesuffix("s"), "")
    return Word(text, _stem(text), head, frozenset(() if head else _SENSES.get(_stem(text), ())))


@lru_cache(maxsize=8192)
def _respelt(word: Word) -> Word:
    """A misspelt word for a sort of value, such as "Adress". Other slips are caught as words are compared."""
    meant = (known for known in _HEADS if len(known) > SHORTEST_MISSPELT and _is_misspelt(word.text, known))
    return word if word.is_known else _word(next(meant, word.text))


def _share_a_root(one: str, other: str) -> bool:
    """As "absent" and "absence" do, or "week" and "weekly"."""
    root = max(SHORTEST_ROOT, min(len(one), len(other)) - 1)
    return len(one) >= root <= len(other) and one[:root] == other[:root] and abs(len(one) - len(other)) < 4


def _is_misspelt(one: str, other: str) -> bool:
    is_long = min(len(one), len(other)) >= SHORTEST_MISSPELT
    return is_long and one[0] == other[0] and OSA.distance(one, other, score_cutoff=1) <= 1
