"""Whether a statement that deals with a demand goes far enough."""

from dataclasses import dataclass

from agents.skills.controls.limits import Limit, Way
from agents.skills.controls.statements import Statement
from agents.skills.controls.terms import STAFF, terms_of
from agents.skills.pages.words import fold
from office.wording import listed

_ORDERS = ({"before", "prior", "advance"}, {"after", "afterwards", "retrospectively"})


@dataclass(frozen=True)
class Comparison:
    shortfalls: tuple[str, ...]  # each as a sentence
    doubts: tuple[str, ...]


def compare(demand: Statement, said: Statement) -> Comparison:
    """With neither shortfalls nor doubts, the policy has every word, figure and force that the rule has."""
    shortfalls, doubts = [], []
    for limit in demand.limits:
        own = _counterparts(limit, demand, said)
        kept = {limit.is_kept_by(other) for other in own}
        if not own:
            shortfalls.append(f"The rule says “{limit.words}”, and the policy does not.")
        elif kept != {True}:
            told = f"The rule says “{limit.words}”, and the policy “{own[0].words}”."
            shortfalls += [told] * (False in kept)
            doubts += [told] * (kept != {False})
    asked, given = demand.stance, said.stance
    if given.allows and not asked.allows:
        shortfalls.append(f"The policy makes it a choice, with “{given.allows}”.")
    elif given.hedges and not (asked.hedges or asked.allows):
        shortfalls.append(f"The rule demands it, and the policy says only “{given.hedges}”.")
    elif asked.forbids != given.forbids and not (shortfalls or _both_cap(demand, said)):
        shortfalls.append("One forbids something, and the other does not.")
        doubts.append("One is put as a ban, and the other is not.")
    if not shortfalls:
        doubts += _differences(demand, said)
        if given.excepts and not asked.excepts:
            shortfalls.append(f"The policy makes an exception, with “{given.excepts}”.")
            doubts += shortfalls
        elif _lacking(demand, said).keys() & terms_of(demand.text.partition(" and ")[2]).keys():
            shortfalls.append("The policy deals with only part of it.")
    return Comparison(tuple(shortfalls), tuple(doubts))


def _counterparts(limit: Limit, demand: Statement, said: Statement) -> list[Limit]:
    """Where both give two periods, they are taken to come in the same order."""
    ours, theirs = ([each for each in side.limits if limit.is_like(each)] for side in (demand, said))
    return [theirs[ours.index(limit)]] if len(ours) == len(theirs) else theirs


def _both_cap(demand: Statement, said: Statement) -> bool:
    """ "Not kept for longer than a year" and "kept for at most a year" are one demand."""
    return all(any(limit.way is Way.AT_MOST for limit in each.limits) for each in (demand, said))


def _differences(demand: Statement, said: Statement) -> list[str]:
    doubts = []
    if lacking := [f"“{word}”" for word in _lacking(demand, said).values()]:
        doubts.append(f"The passage does not mention {listed(lacking[:4])}.")
    if any(own.way is Way.OVER and not any(map(own.is_like, demand.limits)) for own in said.limits):
        doubts.append("The policy applies only above a figure.")
    ours, theirs = (set(fold(each.text).split()) for each in (demand, said))
    if any(ours & one and theirs & other and not theirs & one for one, other in (_ORDERS, _ORDERS[::-1])):
        doubts.append("One says before, and the other after.")
    return doubts


def _lacking(demand: Statement, said: Statement) -> dict[str, str]:
    """What a passage is about can come from its setting, but what is to be done cannot."""
    nearby, own = terms_of(said.setting), {*said.terms, STAFF}
    missed = {term: word for term, word in demand.terms.items() if term not in own}
    return {term: word for term, word in missed.items() if term not in nearby or word.endswith("ed")}
