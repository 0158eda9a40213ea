"""Whether words demand, forbid, allow or only suggest."""

import re
from dataclasses import dataclass

from agents.skills.controls.limits import without_limits

_BINDS = re.compile(
    r"\b(?:must|shall|should|will|may|cannot|never|(?:is|are) (?:to|not|required|prohibited|forbidden)"
    r"|needs? to|ha(?:s|ve) to|do not|ensure)\b",
    re.IGNORECASE,
)
_WAIVED = re.compile(
    r"\b(?:need not|(?:not|never|no longer) (?:need|have to|required|obliged|necessary|mandatory|compulsory)"
    r"|no (?:need|requirement|obligation)|optional|voluntary|exempt)\b"
)
_FORBIDS = re.compile(
    r"\b(?:not(?! only)|never|no|nobody|none|neither|cannot|\w+n[’']t|prohibit\w*|forbid\w*|banned)\b"
)
_ALLOWS = re.compile(
    r"\b(?:may|can|(?:allowed|permitted|free|welcome) to|(?:is|are) (?:allowed|permitted))\b"
)
_HEDGES = re.compile(
    r"\b(?:should|might|could|ideally|normally|usually|generally|typically|preferably|encouraged?|recommended"
    r"|advised|(?:aims?|tr(?:y|ies)|endeavou?rs?|hopes?|plans?|intends?|strives?) to|consider(?:ing)?"
    r"|(?:where|wherever|when|whenever|if) (?:\w+ )?(?:possible|practic\w+|feasible"
    r"|convenient|permits|allows)"
    r"|best efforts?|discretion|from time to time|occasionally|sometimes)\b"
)
_EXCEPTS = re.compile(r"\b(?:unless|except|excluding|other than|apart from|only (?:if|when|for)|some|most)\b")
_ON_CONDITION = re.compile(r"\b(?:not|never|no)\b.*\b(?:without|unless|until)\b")
# These say which things are meant, rather than what must be done with them.
_DESCRIBES = re.compile(
    r"\b(?:that|which|who|if|when|where|once) (?:(?!must|shall|should|will|may)\w+ ){0,2}?(?:not|no)\b"
    r"|\b(?:that|which|who) (?:cannot|may|can|might|could)\b|no longer"
)


@dataclass(frozen=True)
class Stance:
    forbids: bool
    allows: str  # the words that make it a matter of choice
    hedges: str
    excepts: str


def binds(text: str) -> bool:
    return bool(_BINDS.search(text))


def stance_of(text: str) -> Stance:
    """ "No work without a permit" demands a permit, just as "work only with a permit" does."""
    words = re.sub(r"\bMay\b(?<!^May)", "", without_limits(text)).casefold()
    waived, hedges = _first(_WAIVED, words), _first(_HEDGES, _DESCRIBES.sub("", words))
    words = _DESCRIBES.sub("", words)
    if not waived and _ON_CONDITION.search(words):
        return Stance(False, "", hedges, "")
    forbids = not waived and bool(_FORBIDS.search(words))
    allows = "" if forbids or "only" in words.split() else _first(_ALLOWS, words)
    return Stance(forbids, waived or allows, hedges, _first(_EXCEPTS, words))


def _first(pattern: re.Pattern[str], words: str) -> str:
    return found[0] if (found := pattern.search(words)) else ""
