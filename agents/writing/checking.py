"""The check that every written text must pass. It is pure: no model, and no office."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agents.fields import LONGEST_PROSE
from agents.writing.facts import NEGATION, Fact, Kind, facts_in, implied_by, sentences, stated

__all__ = ["Terms", "facts_in", "faults_in"]

LONGEST_SIGN_OFF = 8  # words
STEM = 4  # letters that two forms of a word share

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]+>|[{}]|\b(?:X{2,}|TB[CD])\b|_{3,}|\bYour Name\b")
_GREETED = re.compile(r"\s*(?:Dear|Hi|Hello|Hey) ([^,!\n]+)")
_ANYONE = {"customer", "sir", "madam", "or", "there", "all", "team", "valued", "client", "colleague"}
_SIGN_OFF = re.compile(r"[.!?]\s+[^.!?\n]{2,30}(?:,\s*|[,!.]?\n)[^\n]+$|[.!?][\"”’)]?$")
_WORD = re.compile(r"[^\W\d_]{3,}")
_QUOTED = re.compile(r"[“\"]([^“”\"]+)[”\"]")
_NAME = re.compile(r"(?<=[\w,:] )[A-Z][^\W\d_]{2,}")
_PLAIN_WORDS = """the and for you your our are was were has have had with that this these those will would can
    not from but any all please thank thanks them they their which what when there been than into also its"""
_OPPOSITES = (
    ({"over", "above", "more", "higher", "exceeded", "exceeding", "overspent", "overspend"},
     {"under", "below", "less", "lower", "short", "underspent", "underspend"}),
    ({"rose", "up", "increase", "increased"}, {"fell", "down", "decrease", "decreased"}),
    ({"better", "favourable"}, {"worse", "unfavourable", "adverse"}),
)  # fmt: skip
_UNDERTAKING = re.compile(
    r"\b(?:(?:we|I)(?:['’](?:ll|ve)| will| shall| can| have)|will be) "
    r"(?:(?:be|also|now|then|just|\w+ly) )*+([a-z]+)",
    re.IGNORECASE,
)
_HARMLESS = """get got give gave help assist look do try let keep in glad happy pleased delighted here
    receive received note noted see offer fit accommodate review check reply respond contact answer confirm
    read update a an the your you no not some to been anything any it made make"""
_ON_A_DAY = re.compile(r"\.? on (?:[A-Z][a-z]+,? )?(?:the )?")


@dataclass(frozen=True)
class Terms:
    """What a text must say, and all that it may."""

    points: tuple[str, ...] = ()  # it must convey each, and may state any fact in them
    may: frozenset[Fact] = frozenset()  # other facts that it may state
    given: str = ""  # all that its writer was told
    borrowed: tuple[str, ...] = ()  # names and things that belong to the worked examples
    granted: tuple[str, ...] = ()  # the owner's sentences, whose undertakings it may repeat


def faults_in(text: str, terms: Terms) -> list[str]:
    """Each completes a sentence that begins "The text". There are none when it may be handed on."""
    if not _WORD.search(text):
        return ["was empty"]
    if len(text) > LONGEST_PROSE:
        return ["was too long"]
    checks = (_unfinished, _borrowed, _invented, _undertaken, _mismatched, _left_out)
    return list(dict.fromkeys(fault for check in checks for fault in check(text, terms)))


def _unfinished(text: str, terms: Terms) -> Iterator[str]:
    for blank in _PLACEHOLDER.findall(text):
        if not any(blank in point for point in terms.points):
            yield f"had a blank left in it, {blank}"
    last = text.strip().splitlines()[-1]
    if not _SIGN_OFF.search(text.strip()) or (
        last[-1] not in '.!?"”’)' and len(sentences(last)[-1].split()) > LONGEST_SIGN_OFF
    ):
        yield "was cut off"
    long = [sentence for sentence in sentences(text) if len(sentence.split()) > 4]
    if len(set(long)) < len(long):
        yield "repeated itself"


def _borrowed(text: str, terms: Terms) -> Iterator[str]:
    given = " ".join((terms.given, *terms.points)).casefold()
    for word in terms.borrowed:
        if re.search(rf"\b{re.escape(word)}", text, re.IGNORECASE) and word.casefold() not in given:
            yield f"copied “{word}” from a worked example"
    greeted = _GREETED.match(text)
    if greeted and set(re.findall(r"\w+", greeted[1].casefold())) - _ANYONE - set(re.findall(r"\w+", given)):
        yield f"greeted “{greeted[1]}”, which is not their name"


def _invented(text: str, terms: Terms) -> Iterator[str]:
    allowed = implied_by([*terms.may, *(fact for point in terms.points for fact in stated(point))])
    for fact in stated(text):
        if fact not in allowed:
            yield (
                f"promised {fact.value}"
                if fact.kind is Kind.PROMISE
                else f"said “{fact}”, which is not a fact given"
            )


def _undertaken(text: str, terms: Terms) -> Iterator[str]:
    """No list of promises is complete, so "we will" may lead only to a deed that is harmless or was given."""
    known = {word[:STEM] for word in _words(" ".join((*terms.points, _HARMLESS, *terms.granted)))}
    for found in _UNDERTAKING.finditer(text):
        if found[1].casefold()[:STEM] not in known:
            yield f"promised something of its own, “{found[0]}”"


def _mismatched(text: str, terms: Terms) -> Iterator[str]:
    """Tuesday is offered and so is 10:00, but not 10:00 on Tuesday."""
    offered = {pair for point in terms.points for pair in _pairs(point)}
    paired = {fact for pair in offered for fact in pair}
    for one, other in _pairs(text):
        if {one, other} <= paired and (one, other) not in offered:
            yield f"put “{one}” with “{other}”, which was not offered"


def _pairs(text: str) -> Iterator[tuple[Fact, Fact]]:
    """Each time with its date and its weekday, and each date with its weekday."""
    for sentence in sentences(text):
        facts = [fact for fact in stated(sentence) if fact.kind in (Kind.DAY, Kind.DATE, Kind.TIME)]
        for at, fact in enumerate(facts):
            before, after = facts[:at][::-1], facts[at + 1 :]
            if fact.kind is Kind.DATE and before and before[0].kind is Kind.DAY:
                yield before[0], fact
            if fact.kind is Kind.TIME:
                leads = _ON_A_DAY.match(sentence, fact.start + len(fact.text)) or facts[0].kind is Kind.TIME
                days = [near for near in (after if leads else before) if near.kind is not Kind.TIME][:2]
                whole = [day.kind for day in days] == [Kind.DAY, Kind.DATE][:: 1 if leads else -1]
                yield from ((day, fact) for day in days[: 2 if whole else 1])


def _left_out(text: str, terms: Terms) -> Iterator[str]:
    said = implied_by(stated(text))
    for point in terms.points:
        facts = [fact for fact in stated(point) if fact.kind not in (Kind.YEAR, Kind.CURRENCY)]
        names = [*_QUOTED.findall(point), *_NAME.findall(_without(point, facts))]
        missing = [str(fact) for fact in facts if fact not in said]
        missing += [name for name in names if name.casefold().removesuffix("s") not in text.casefold()]
        stems = _stems(point)
        if missing:
            yield f"left out “{missing[0]}”"
        elif not facts and len(stems & _stems(text)) < len(stems) / 3:
            yield f"left out “{point}”"
        elif _reversed(point, text, terms):
            yield f"changed the meaning of “{point}”"


def _reversed(point: str, text: str, terms: Terms) -> bool:
    """Whether a no has become a yes, over has become under, or a figure has moved to another subject."""
    others = [other for other in terms.points if other != point]
    if NEGATION.search(point) and not any(
        NEGATION.search(sentence) and _stems(sentence) & _stems(point) for sentence in sentences(text)
    ):
        return True
    figures = {fact for fact in facts_in(point) if fact.kind is Kind.AMOUNT}.difference(
        *map(facts_in, others)
    )
    subject = _subjects(point).difference(*map(_subjects, others))
    rivals = set[str]().union(*map(_subjects, others)) - _words(point)
    for sentence in sentences(text):
        words = _words(sentence)
        if not figures & facts_in(sentence):
            continue
        if subject and words & rivals and not words & subject:
            return True
        for one, other in (*_OPPOSITES, *(pair[::-1] for pair in _OPPOSITES)):
            if _words(point) & one and not _words(point) & other and words & other and not words & one:
                return True
    return False


def _without(point: str, facts: list[Fact]) -> str:
    for fact in facts:
        point = point.replace(fact.text, "")
    return point


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))


def _subjects(point: str) -> set[str]:
    capitalised = {word.casefold() for word in _WORD.findall(point) if word[0].isupper()}
    return capitalised - set(_PLAIN_WORDS.split())


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in set(_WORD.findall(text.casefold())) - set(_PLAIN_WORDS.split())}
