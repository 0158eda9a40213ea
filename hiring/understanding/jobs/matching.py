"""How much an owner's words sound like each starter role, going by the examples in its own file."""

from collections import Counter
from functools import cache

from hiring.roles import ROLES, StarterRole
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.terms import terms

# A word that one role alone uses, and in more than one example, scores 1.
SOMEWHAT_LIKE, CLEARLY_LIKE = 1.0, 2.0

_ANY_JOB = (
    "list log record note check put take look sort handle new customer staff week month day date name someone"
)


def likeness(text: str) -> tuple[StarterRole, float]:
    said = terms(text)
    scores = {skill: sum(weights.get(term, 0) for term in said) for skill, weights in _weights().items()}
    best = max(scores, key=scores.__getitem__)
    return ROLES[best], scores[best]


def is_ruled_out(role: StarterRole, text: str) -> bool:
    return any(terms(phrase) <= terms(text) for phrase in role.not_for)


@cache
def _weights() -> dict[str, dict[str, float]]:
    common = terms(" ".join((_ANY_JOB, *words.PAPERS - {"order"})))
    uses = {
        skill: Counter(
            term
            for text in (role.offer, role.job, *role.asked_for, *role.documents)
            for term in terms(text) - common
        )
        for skill, role in ROLES.items()
    }
    shared = Counter(term for counts in uses.values() for term in counts)
    return {
        skill: {term: min(count, 2) / 2 / shared[term] for term, count in counts.items()}
        for skill, counts in uses.items()
    }
