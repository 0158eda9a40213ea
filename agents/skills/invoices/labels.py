"""What a few words mean as a label. Prose is not a label, whatever words it holds."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from agents.skills.invoices.lexicon import PHRASES, Word
from agents.skills.pages.words import fold
from agents.values.currencies import SIGN

MOST_WORDS = 12
LONGEST_COMPOUND = 40

_MEANINGS: dict[str, set[Word]] = defaultdict(set)
for _meaning in Word:
    for _word in _meaning.value.split():
        _MEANINGS[_word].add(_meaning)
_SHORT_PARTS = ("no", "nr", "of", "to", "id")
_WEEKDAY = re.compile(
    r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?|(mon|diens|donners|frei|sams|sonn)tag|mittwoch"
    r"|(lun|mar|mercre|jeu|vendre|same)di|dimanche|(maan|dins|woens|donder|vrij|zater|zon)dag"
)
_PHRASE = re.compile(rf"\b(?:{'|'.join(PHRASES)})\b")
_COMPOUND = re.compile(r"(\w{3,})(rechnung|factuur|nummer|datum|betrag|bedrag|summe)")
# Scans confuse these letters, so longer words are also known by their outline.
_OUTLINE = str.maketrans("lj", "ii")
_OUTLINES = {word.translate(_OUTLINE): word for word in _MEANINGS if len(word) > 4}


@dataclass(frozen=True)
class Label:
    words: tuple[str, ...] = ()
    meanings: frozenset[Word] = frozenset()
    strange: int = 0  # how many of its words are in no label

    def __bool__(self) -> bool:
        return bool(self.words)

    def has(self, *meanings: Word) -> bool:
        return not self.meanings.isdisjoint(meanings)

    def ends_with(self, *meanings: Word) -> bool:
        """Whether its last words have these meanings, in order."""
        last = self.words[-len(meanings) :]
        return len(last) == len(meanings) and all(
            meaning in _MEANINGS.get(word, ()) for word, meaning in zip(last, meanings, strict=True)
        )

    def only(self, *meanings: Word) -> bool:
        """Whether every word has one of these meanings, or none of its own."""
        allowed = {*meanings, Word.FILLER}
        return all(not allowed.isdisjoint(_MEANINGS.get(word, ())) for word in self.words)

    @property
    def is_prose(self) -> bool:
        return self.strange > 2 or len(self.words) > MOST_WORDS or self.has(Word.TELLING, Word.VERB)

    @property
    def clarity(self) -> float:
        """1 when all its words belong in labels, less with each that does not, and 0 for prose."""
        return 0 if self.is_prose else (1, 0.7, 0.4)[self.strange]


@lru_cache(maxsize=4096)
def label(text: str) -> Label:
    folded = re.sub(r"(?<=[a-z])0(?=[a-z]{2})", "o", fold(re.sub(SIGN, " ", text)))
    folded = _PHRASE.sub(lambda phrase: PHRASES[phrase[0]], folded)
    tokens = [token for token in re.findall(r"[^\d\s]+", folded) if not _WEEKDAY.fullmatch(token)]
    words = tuple(part for token in tokens for part in _split(token) or _unknown(token))
    meanings = frozenset(meaning for word in words for meaning in _MEANINGS.get(word, ()))
    return Label(words, meanings, sum(word not in _MEANINGS and len(word) > 1 for word in words))


@lru_cache(maxsize=4096)
def _split(token: str) -> tuple[str, ...]:
    """The known words that make up a compound, or that a scan ran together."""
    if token in _MEANINGS:
        return (token,)
    if word := _OUTLINES.get(token.translate(_OUTLINE)):
        return (word,)
    if len(token) <= LONGEST_COMPOUND:
        for cut in range(len(token) - 2, 1, -1):
            head, rest = token[:cut], token[cut:]
            parts = (head, *_split(rest)) if head in _MEANINGS else ()
            if len(parts) > 1 and all(len(part) > 2 or part in _SHORT_PARTS for part in parts):
                return parts
    return ()


def _unknown(token: str) -> tuple[str, ...]:
    compound = _COMPOUND.fullmatch(token)
    return compound.groups() if compound else (token,)
