"""When a customer would like to come and when they cannot, put together from the phrases in their email."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import reduce
from itertools import product
from operator import and_

from agents.skills.bookings.leftovers import has_leftovers, respelt
from agents.skills.bookings.phrases import Facet, Phrase, UnclearError, When, phrases_in

MOST_PHRASES = 30

_PLEASANTRY = re.compile(
    r"\b(?:good (?:morning|afternoon|evening)|^(?:morning|afternoon|evening)(?=[,!]| all\b)|happy \w+day"
    r"|(?:have|had|having) an? (?:good|great|lovely|nice) (?:week(?:end)?|morning|afternoon|evening)"
    r"|(?:enjoy\w*|hope) (?:the|your) (?:week(?:end)?|morning|afternoon|evening)|well today"
    r"|if not|why not|if that's (?:not possible|no good)|(?:don't|do not|wouldn't) (?:mind|suppose|care)"
    r"|not (?:fussy|fussed|bothered|sure)|no (?:problem|worries|rush|preference)|(?:can't|cannot) wait"
    r"|doesn't matter|sorry (?:for|about) the (?:late|short|early) \w+|see you later"
    r"|(?:my|the|our) (?=lunch))"
)
_CLAUSE = re.compile(
    r"[;()]|,(?= (?:between|after|before) [0-9]| (?:this|next) week (?:is|would)\b| nothing\b)"
    r"| [-–—] (?![0-9]|\w+day)|\b(?=(?:but|however|although|though|so|because|since|except"
    r"|apart from|other than|otherwise|failing that|ideally|preferably)\b)"
    r"|(?:,|\b(?:and|as|when))(?= (?:i|i'm|i'd|i've|i'll|we|we're|we'd|my|it|that's|could|can|would"
    r"|do|is|are|not|just not|any\w*|if|please)\b)"
)
_PAST = re.compile(
    r"\b(?:came|was(?! (?:wonder|hop|think|look))|were(?! (?:wonder|hop))|had(?! any)|called|rang"
    r"|phoned|usually|normally"
    r"|spoke|saw|visited|tried|left|ago|yesterday|last (?:\w+day|week\w*|month|time|year)"
    r"|thank(?:s| you) for)\b"
)
_ASKS_NOW = re.compile(r"\?|\b(?:book|could|can|like|slots?|free|availab\w+|please|any\w*)\b")
_CANNOT = re.compile(
    r"\b(?:not|nothing|cannot|no(?! (?:later|earlier))|never|hopeless|nightmare"
    r"|unable|unavailable|except|apart from"
    r"|other than|but (?=\w+days?\b\W*$)|avoid\w*|away|busy|holiday|abroad"
    r"|(?:is|are) (?:out|bad|difficult|tricky|impossible|hard|awkward)|(?:i|we) (?:\w+ )?(?:work"
    r"|teach)|working|(?:at|in) (?:work|school|college|meetings?)|tied up"
    r"|(?:i|we) have (?:an?|to|my)(?! (?:\w+ ){0,2}(?:appointment|slot|booking))|(?:i"
    r"|we)'ve (?:got )?an?|cant|dont|wont)\b|n't\b"
)
_MAY_I_HAVE = re.compile(
    r"\b(?:can|could|may|might) (?:i|we) (?:please )?have\b|\b(?:day|morning|afternoon|week) off\b"
)
_WANTS = re.compile(
    r"\?|\b(?:book\w*|appointments?|appt|slots?|free|availab\w+|like|love|want\w*|need\w*|hop(?:e|ed|ing|efully)"
    r"|wonder\w*|looking|prefer\w*|ideal\w*|suits?|works?|best|better|good|great"
    r"|fine|ok|okay|perfect|lovely|easi\w+|possible|please|pls|plz|can|could|come|fit|squeeze|space"
    r"|off|any\w*|only|finish\w*|leave|(?:has|have) to be|must|about|otherwise|failing|down for"
    r"|reserve|schedule|open|in town|around)\b"
)
_FILLER = re.compile(
    r"\b(?:on|at|in|the|or|and|of|for|from|either|some ?time|maybe|perhaps|say|then|so|but|thanks"
    r"|re|request|enquiry|date|day|time|preferred|when)\b|[\W_]"
)
_SECOND_BEST = re.compile(
    r"\b(?:otherwise|failing that|if not|alternatively|also|else|at a push|if that's)\b|^or\b"
)
_AS_WELL = re.compile(r"\b(?:or|too|as well|either|fine|ok|okay)\b")
_RATHER = re.compile(r"\b(?:prefer\w*|ideal\w*|best|better|if possible|rather)\b")
_SOONEST = re.compile(
    r"\b(?:asap|as soon as|earliest|soonest|(?:first|next) (?:available|free|appointment|slot"
    r"|opening|one|thing)|as early as|the (?:earlier|sooner) the better)\b"
)
_LATEST = re.compile(
    r"\b(?:as late as|the later the better"
    r"|(?:last|latest) (?:available |free |possible )?(?:appointment|slot|time|one|thing))\b"
)
_ANY_TIME = re.compile(r"\b(?:any ?time|any day|whenever)\b")
# "Friday is ..." says yes or no to Friday, so the rest must be words that are known to say which.
_JUDGED = re.compile(r"\0\W*(?:'s|is|are|would be|will be|looks?|seems?|might be|could be)\b")
_SUITS = re.compile(
    r"\b(?:good|great|fine|ok|okay|perfect|lovely|best|better|ideal|easi\w+|free|available|possible|open"
    r"|clear|brilliant|prefer\w+|convenient|off|only|there|any\w*)\b"
)


@dataclass
class Wish:
    wanted: list[list[When]] = field(default_factory=list)  # first choices, then second choices
    barred: list[When] = field(default_factory=list)
    is_soonest: bool = False
    is_latest: bool = False
    is_any_time: bool = False
    unclear: str = ""  # words about the time that code could not place
    bygone: str = ""  # words that name a time, and seem to be about the past

    @property
    def says_when(self) -> bool:
        return bool(self.wanted or self.is_soonest or self.is_any_time)


def wish_in(sentences: Sequence[str], today: date) -> Wish:
    wish = Wish()
    for sentence in map(plain, sentences):
        is_second_best = False
        for clause in _CLAUSE.split(sentence):
            is_second_best = is_second_best or bool(_SECOND_BEST.search(clause.strip()))
            try:
                _add(wish, _PLEASANTRY.sub(" ", clause.strip()), today, is_second_best=is_second_best)
            except UnclearError as error:
                wish.unclear = wish.unclear or str(error)
    wish.wanted = [[_settled(when, today) for when in choices] for choices in wish.wanted]
    if not wish.says_when:  # "I was after Friday" may be a request after all
        wish.unclear = wish.unclear or wish.bygone
    for when in (when for choices in wish.wanted for when in choices):
        if when.days is None and any(window.aim for window in when.windows) and not wish.is_any_time:
            wish.unclear = wish.unclear or " ".join(sentences)  # a time with no day: one may have been missed
    return wish


def plain(sentence: str) -> str:
    words = " ".join(sentence.lower().replace("’", "'").replace("&", "and").split())
    return re.sub(r"\w+", lambda word: respelt(word[0]), words.replace("\0", ""))


def _add(wish: Wish, clause: str, today: date, *, is_second_best: bool) -> None:
    if _PAST.search(clause) and not _ASKS_NOW.search(clause):
        with suppress(UnclearError):
            is_undated = not re.search(r"\b(?:last|ago|came|visited|usually|normally)\b", clause)
            wish.bygone = clause if is_undated and phrases_in(clause, today) else wish.bygone
        return
    phrases = phrases_in(clause, today)
    rest = clause
    for phrase in reversed(phrases):
        rest = f"{rest[: phrase.start]}\0{rest[phrase.end :]}"
    if len(phrases) + sum(map(len, wish.wanted)) > MOST_PHRASES:
        raise UnclearError(clause)
    choices = list(_choices(clause, phrases))
    is_a_request = True
    if _CANNOT.search(clause if clause.startswith("but") else rest) and not _MAY_I_HAVE.search(clause):
        if re.search(r"\bby\b", clause) and choices and not re.search(r"not\b|n'?t\b", clause):
            raise UnclearError(clause)  # "I have to be at work by 11" rules out what comes after
        wish.barred += choices
    elif _JUDGED.search(rest) and not _SUITS.search(rest):
        raise UnclearError(clause)
    elif _WANTS.search(rest) or _SOONEST.search(clause) or is_second_best or not _FILLER.sub("", rest):
        wish.is_soonest |= bool(_SOONEST.search(clause))
        wish.is_latest |= bool(_LATEST.search(rest))
        wish.is_any_time |= bool(_ANY_TIME.search(rest))
        if choices:
            tiers, is_rather = len(wish.wanted), bool(_RATHER.search(rest))
            _want(wish, choices, is_second_best=is_second_best, is_rather=is_rather)
            if 0 < tiers < len(wish.wanted) and not (is_second_best or is_rather or _AS_WELL.search(rest)):
                raise UnclearError(clause)  # it is at odds with earlier words, and nothing says which stands
    elif choices:
        raise UnclearError(clause)
    else:
        is_a_request = False
    rest = _LATEST.sub(" ", _SOONEST.sub(" ", rest))
    if has_leftovers(rest, is_a_request=is_a_request) or not all(when.is_possible for when in choices):
        raise UnclearError(clause)


def _want(wish: Wish, choices: list[When], *, is_second_best: bool, is_rather: bool) -> None:
    """Later words narrow earlier ones, as in "Next week? Mornings are best", or else add a choice."""
    if not wish.wanted:
        wish.wanted = [choices]
        return
    earlier = wish.wanted[-1]
    narrowed = [both for one, other in product(earlier, choices) if (both := one & other).is_possible]
    if narrowed and not is_second_best:
        wish.wanted[-1:] = [narrowed, earlier] if is_rather else [narrowed]
        return
    # "Tuesday at 3, otherwise 4" keeps its day, and "Tuesday next week, otherwise Friday" keeps its week.
    added = list(dict.fromkeys(_in_place_of(one, other) for one, other in product(earlier, choices)))
    wish.wanted.insert(0 if is_rather and not is_second_best else len(wish.wanted), added)


def _in_place_of(earlier: When, later: When) -> When:
    if later.days is None:
        return replace(earlier, windows=later.windows)
    if later.is_next and earlier.days and "span" in earlier.facets:
        weeks = {day.isocalendar()[:2] for day in earlier.days}
        return replace(
            later, days=frozenset(day for day in later.days if day.isocalendar()[:2] in weeks), is_next=False
        )
    return later


def _choices(clause: str, phrases: list[Phrase]) -> Iterator[When]:
    """What is said once is shared: in "Tuesday or Friday morning next week", both are mornings next week."""
    groups: list[list[When]] = []
    for at, phrase in enumerate(phrases):
        between = clause[phrases[at - 1].end : phrase.start] if at else "or"
        is_another = bool(groups) and any(when.facets & phrase.when.facets for when in groups[-1])
        if re.search(r"\bn?or\b", between) or (is_another and re.search(r"[,/]|\band\b", between)):
            groups.append([])
        groups[-1].append(phrase.when)
    facets: tuple[Facet, ...] = ("span", "day", "time")
    for at, group in enumerate(groups):
        shared = [when for facet in facets for when in _shared(facet, groups, at)]
        yield reduce(and_, [*group, *shared])


def _shared(facet: Facet, groups: list[list[When]], at: int) -> list[When]:
    own = frozenset[Facet]().union(*(when.facets for when in groups[at]))
    is_dated = any(when.days and len(when.days) == 1 for when in groups[at])
    if facet in own or (facet == "day" and "span" in own) or (facet == "span" and is_dated):
        return []
    for other in sorted(range(len(groups)), key=lambda other: (other > at, abs(other - at))):
        group = groups[other]
        has_the_same = any(when.facets & own for when in group)
        # A time reaches back from the end of a list, or on from its start, but not out of its middle.
        reaches = facet != "time" or "time" in group[-1 if other > at else 0].facets
        if has_the_same and reaches and (found := [when for when in group if facet in when.facets]):
            return found
    return []


def _settled(when: When, today: date) -> When:
    """Someone who means today says so."""
    later = sorted(day for day in when.days or () if day > today)
    return replace(when, days=frozenset(later[:1])) if when.is_next else when
