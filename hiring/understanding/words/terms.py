"""Words reduced to what they have in common, so that “hours worked” and “working hrs” can be compared."""

import re
from functools import lru_cache

from agents.values.stems import english_stem
from hiring.knowledge.labels import SAME
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import SMALL_WORDS

WORD = re.compile(r"\w+(?:-\w+)*")

_IN_OR_OUT = re.compile(r"\b(check|clock|time|money|paid|move|sign) (in|out)\b")
_STANDS_FOR = {word: group[0] for group in SAME for word in group}
_SYNONYM = re.compile(rf"\b({'|'.join(sorted(_STANDS_FOR, key=len, reverse=True))})(?:s|d|ed)?\b")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return english_stem(re.sub(r"(?<=\d)s$|(?<=cv)s$|-", "", word))


@lru_cache(maxsize=4096)
def terms(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    text = _IN_OR_OUT.sub(r"\1-\2", plain(text))
    return frozenset(stem(word) for word in WORD.findall(text) if word not in SMALL_WORDS)


@lru_cache(maxsize=4096)
def senses(text: str) -> frozenset[str]:
    """Its terms, with one word standing for all that say the same."""
    return terms(with_one_word_for_each(plain(text)))


def with_one_word_for_each(text: str) -> str:
    return _SYNONYM.sub(lambda found: _STANDS_FOR[found[1]], text)
