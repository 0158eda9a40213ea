"""How much an owner's words sound like each starter role, going by the examples in its own file."""

from collections import Counter
from functools import cache
from itertools import pairwise

from hiring.roles import ROLES, StarterRole
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import WORD, stem, terms

# A word that one role alone uses, and in more than one example, scores 1.
SOMEWHAT_LIKE, CLEARLY_LIKE = 1.0, 2.0
ALL_BUT_THE_SAME = 0.75  # of the words in either

_ANY_JOB = """
    list log record note check put take look sort handle new hire customer staff week month day date name
    number someone
"""


def likeness(text: str) -> tuple[StarterRole, float]:
    said = _telling(text)
    if role := example_of(text):
        return role, CLEARLY_LIKE
    scores = {skill: sum(weights.get(term, 0) for term in said) for skill, weights in _weights().items()}
    best = max(scores, key=scores.__getitem__)
    return ROLES[best], scores[best]


def example_of(text: str) -> StarterRole | None:
    """The role with an example that has nearly these very words."""
    said = terms(text)
    examples = ((role, terms(example)) for role in ROLES.values() for example in role.asked_for)
    return next(
        (role for role, its in examples if len(said & its) >= ALL_BUT_THE_SAME * len(said | its)), None
    )


def speaks_of(role: StarterRole, text: str) -> bool:
    """Every telling word is one that the role's own examples use."""
    return _telling(text) <= _weights()[role.skill].keys()


def is_ruled_out(role: StarterRole, text: str) -> bool:
    return not {*map(stem, WORD.findall(text))}.isdisjoint(map(stem, role.not_for))


def _telling(text: str) -> set[str]:
    """Words that any job might use tell nothing, except in pairs such as "new hire"."""
    common = terms(" ".join((_ANY_JOB, *words.PAPERS - {"order"})))
    stems = map(stem, WORD.findall(plain(text)))
    return {*(terms(text) - common), *(" ".join(pair) for pair in pairwise(stems) if set(pair) <= common)}


@cache
def _weights() -> dict[str, dict[str, float]]:
    uses = {
        skill: Counter(
            term
            for text in (role.offer, role.job, *role.asked_for, *role.documents)
            for term in _telling(text)
        )
        for skill, role in ROLES.items()
    }
    shared = Counter(term for counts in uses.values() for term in counts)
    return {
        skill: {term: min(count, 2) / 2 / shared[term] for term, count in counts.items()}
        for skill, counts in uses.items()
    }
