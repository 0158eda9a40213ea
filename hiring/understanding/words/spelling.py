"""The owner's words in the plain form that patterns are written for: lower case, with slips mended."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from hiring.knowledge import kinds, labels
from hiring.roles import ROLES
from hiring.understanding.words import vocabulary as words

_SHORT_FORMS = {
    "u": "you",
    "ur": "your",
    "pls": "please",
    "plz": "please",
    "thru": "through",
    "teh": "the",
    "adn": "and",
    "n": "and",
    "wat": "what",
    "wen": "when",
    "amt": "amount",
    "addr": "address",
    "ppl": "people",
    "appts": "appointments",
}
_COMPOUND = re.compile(r"\b\w++(?:-\w++)+")
_ALSO_KNOWN_AS = re.compile(rf"\(\w+\) (?=(?:{'|'.join(sorted(words.PAPERS))})s?\b)")  # "lift (LOLER) report"
_ALSO_KEY = """
    everything actually instead forget change rename called friendly formal casual brief detailed cautious
    before after between january february august september october november december someone minus
    dont doesnt didnt isnt arent wasnt hasnt havent cant wont shouldnt mustnt thatll thatd youre youve
"""


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    initials = set() if text.isupper() else {word.lower() for word in re.findall(r"\b[A-Z]{4,}\b", text)}
    text = _ALSO_KNOWN_AS.sub("", text)
    text = re.sub(r"['’]", "", text.casefold()).replace("e-mail", "email").replace("a/c ", "account ")
    text = re.sub(r"\bw/(?!o\b) ?", "with ", text)
    text = re.sub(r" ?(?:[-=]>|→) ?", ": ", text)
    text = re.sub(r"&| \+ ", " and ", _COMPOUND.sub(_unhyphenated, text))
    text = re.sub(
        r"(?<![\w@/])[a-z]+(?![\w@/])",
        lambda word: word[0] if word[0] in initials else _mended(word[0]),
        text,
    )
    return " ".join(text.split())


def _unhyphenated(compound: re.Match[str]) -> str:
    """A small word that opens one, as in "no-show fee", would mean something else if it stood alone."""
    is_kept = compound[0].partition("-")[0] in words.SMALL_WORDS and compound[0] != "no-one"
    return compound[0] if is_kept else re.sub(r"(?<=[a-z]{2})-(?!in\b|out\b)(?=[a-z]{2})", " ", compound[0])


def mended(text: str) -> str:
    """The owner's own sentence, without its slips and stammers."""
    text = re.sub(r"(?<![\w@/'’-])[a-z]+(?![\w@/'’-])", lambda word: _mended(word[0]), text)
    return re.sub(r"\b(\w+) \1\b", r"\1", text)


def as_typed(phrase: str, said: str) -> str:
    """Plain words with their apostrophes, hyphens and initials back, as in "driver's PO number"."""
    for compound in _COMPOUND.findall(said.casefold()):
        phrase = re.sub(rf"\b{compound.replace('-', ' ')}\b", compound, phrase)
    marked = (
        word for word in re.findall(r"\w[\w'’-]*", said) if not word[1:].islower() or not word.isalnum()
    )
    typed = {} if said.isupper() else {re.sub("['’]", "", word).casefold(): word for word in marked}
    return " ".join(typed.get(word, labels.ACRONYMS.get(word, word)) for word in phrase.split())


def is_english(word: str) -> bool:
    return word in _key_words() or word in _dictionary()


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()


@cache
def _key_words() -> dict[str, None]:
    """Those on which a meaning turns, in a fixed order. A slip is mended only to one of these."""
    roles = (" ".join((*role.documents, *(f.label for f in role.fields))) for role in ROLES.values())
    papers = (f"{paper} {paper}s" for paper in sorted(words.PAPERS))
    patterns = (words.MATTERS, words.RULE_OPENERS, words.ANY_VERB, *sorted(words.SMALL_WORDS))
    text = " ".join((*roles, labels.SOURCE, kinds.SOURCE, _ALSO_KEY, *papers, *patterns))
    return dict.fromkeys(re.findall(r"(?<![\w\]])[a-z]{2,}(?![\w\[])", text.casefold()))


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    if word in _SHORT_FORMS or len(word) < 4 or is_english(word) or is_english(word.removesuffix("s")):
        return _SHORT_FORMS.get(word, word)
    alike = [known for known in _key_words() if known[0] == word[0] and len(known) > 3]
    match = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1 if len(word) < 7 else 2)
    doubled = (word[: at + 1] + word[at:] for at in range(1, len(word)))
    return match[0] if match else next(filter(is_english, doubled), word)
