"""Values in running text, each judged by the words that lead up to it and follow it."""

import re
from collections.abc import Iterator

from agents.fields import FieldType
from agents.skills.described.finding import NUMBER_PLATE, Found, find
from agents.skills.described.page import Page
from agents.skills.described.wanted import FAINT, LIKELY, NEVER, PLAIN, UNNAMED, Shape, Wanted
from agents.skills.described.wording import SMALL_WORDS, Word, Words, clash, likeness, senses_of, words_of
from agents.values.dates import WEEKDAY

NEAR = 5  # words before a value that can still name it
SHORT_LABEL = 4
HEDGED = 0.03  # taken from a rough figure, so that an exact one comes first

_DEFINED = re.compile(r"[^()]{0,70}?\((?:the |hereinafter \w* ?)?[\"“']?(?:the )?([\w ]{3,30})[\"”']?\)")
_CLAUSE_ENDS = re.compile(r"[,;:(]|\.\s|\s(?:and|but|which|so|with|until|to|[-–])\s|\d")
_HEDGE = re.compile(r"(?i)\b(?:about|around|roughly|including) \W?$")
_PADDING = re.compile(rf"\([^()]*\d[^()]*\)|\b{WEEKDAY}\b| and including\b")
_NEW_CLAUSE = re.compile(r", (?:and|but|so|had|has) |; ")
_PAST = re.compile(r"(?i)\b(?:I|we) (?:came|visited|were|was|tried|had|stayed|ate)\b")
_SPANS = (FieldType.DATE, FieldType.TIME)
_RANGE = re.compile(r" ?(?:[-–]|(?:up )?(?:to|until|till)(?: and including)?|through(?: to)?|and) ?[£$€]?")
_WITHDRAWN = re.compile(
    r"(?i)\b(?:instead of|rather than|in place of|(?:up|down) from(?= [£$€])|(?<!n.t |not )(?:forget|ignore)"
    r"|(?<=, )not)"
    r"(?: (?:the|our|your|my|usual|normal|original|old|week of|on))* \W?$"
)


def mentions(wanted: Wanted, sentence: str, page: Page) -> Iterator[tuple[Found, float]]:
    found = find(wanted.sort, sentence, page)
    starts, ends = [0, *(each.end for each in found)], [*(each.start for each in found[1:]), len(sentence)]
    for at, each in enumerate(found):
        lead, trail = sentence[starts[at] : each.start], sentence[each.end : ends[at]]
        if at and wanted.sort not in _SPANS and not _RANGE.fullmatch(lead):
            *about_the_last, lead = _CLAUSE_ENDS.split(lead, maxsplit=1)
            if wanted.sort is FieldType.NUMBER and not about_the_last and len(lead.split()) > 1:
                lead = lead.split(maxsplit=1)[1]  # without the unit of the number before
        ends_of_a_range = ("start", "end") if wanted.sort in _SPANS else ("previous", "new")
        if wanted.senses.intersection(ends_of_a_range):
            if at and _RANGE.fullmatch(lead):
                lead = ends_of_a_range[1]
            elif at + 1 < len(found) and _RANGE.fullmatch(trail):
                lead, trail = ends_of_a_range[0], ""
        if "vehicle" in wanted.senses and wanted.sort is Shape.REFERENCE and each.value.isdigit():
            continue
        if "vehicle" in wanted.senses and re.fullmatch(NUMBER_PLATE, each.value):
            lead = wanted.field.label + " "
        score = _score(wanted, lead, trail, sentence)
        is_withdrawn = "previous" not in wanted.senses and _WITHDRAWN.search(sentence[: each.start])
        is_void = is_withdrawn or _is_past(wanted, each, lead, page)
        yield each, NEVER if is_void else score - HEDGED * bool(_HEDGE.search(lead))


def _is_past(wanted: Wanted, found: Found, lead: str, page: Page) -> bool:
    """Nobody books a day that has gone."""
    if (
        wanted.sort is not FieldType.DATE
        or wanted.own
        or not senses_of(wanted.topic) & {"booking", "enquiry"}
    ):
        return False
    sent = page.mail and page.mail.date
    return bool(_PAST.search(lead) or (sent and found.value < str(sent.date())))


def _score(wanted: Wanted, lead: str, trail: str, sentence: str) -> float:
    if (defined := _DEFINED.match(trail)) and wanted.sort in (FieldType.NAME, Shape.ADDRESS):
        fit = wanted.fit(defined[1])
        if fit >= PLAIN or fit == NEVER:
            return min(fit, 0.85)
    if wanted.sort is FieldType.NAME:
        lead = re.split(r"[,;]", lead.rstrip(", "))[-1]
    before = words_of(_NEW_CLAUSE.split(_PADDING.sub(" ", lead))[-1])
    after = words_of(_CLAUSE_ENDS.split(trail)[0])[:3]
    if "each" in senses_of(after[:1]) - wanted.senses and "total" in wanted.senses:
        return NEVER
    is_label = before and len(lead.split()) <= SHORT_LABEL and sentence.startswith(lead) and len(trail) < 12
    if is_label and ((fit := wanted.fit(lead)) >= PLAIN or (fit == NEVER and before[-1].head)):
        return fit * 0.95  # "Order No 123" is a label and its value, with no colon
    for name in wanted.forbidden:
        if _share(name, before[-NEAR:]) == 1:
            return NEVER
    near = (*before[-NEAR:], *after)
    if any(_share(Wanted.core_of(name) or name, near) == 1 for name in wanted.ruled):
        return PLAIN + 0.2
    stems = {word.stem for word in near}  # a taught label is one page's wording, so no synonym will do
    if any(name and {word.stem for word in Wanted.core_of(name) or name} <= stems for name in wanted.taught):
        return PLAIN + 0.2
    return _by_its_words(wanted, _telling(wanted, before), _telling(wanted, after, leads=False), sentence)


def _by_its_words(wanted: Wanted, before: Words, after: Words, sentence: str) -> float:
    name = wanted.own
    core = Wanted.core_of(wanted.words)
    heads = [word.head for word in before[-1:] if word.head]
    if heads and wanted.sort is Shape.REFERENCE and heads[0] not in wanted.heads:
        return NEVER
    # The nearest word that bears on the matter decides: "ordered in May and delivered on 3 June".
    for distance, word in enumerate(reversed(before[-2 * NEAR :])):
        if name and likeness(word, name):
            share = _share(name, (*before, *after))
            qualified = senses_of(before[-distance - 2 : -distance - 1]) & wanted.qualifiers
            if qualified - {"end", "due"}:
                return UNNAMED
            if _is_about_something_else(wanted, word, before):
                return LIKELY - 0.05
            if share < 1:
                return LIKELY + 0.1 * share
            return PLAIN + 0.06 - 0.015 * distance if distance < NEAR else LIKELY + 0.1
        if word.senses & wanted.qualifiers or clash(core, (word,)):
            if distance < NEAR and not (name and _share(name, after)):
                return FAINT if name and _share(name, before) else NEVER
            break
        if not name and (likeness(word, wanted.topic) or wanted.is_usual(word)):
            if "previous" in senses_of(before[-distance - 2 :]):
                return FAINT
            is_its_own = wanted.sort is Shape.REFERENCE and likeness(word, core)
            return (
                PLAIN + (0.09 if is_its_own else 0.03) - 0.015 * distance
                if wanted.sort is not FieldType.NAME
                else LIKELY
            )
    if name and (share := _share(name, after)):
        return PLAIN + 0.02 if share == 1 and likeness(after[0], name) else LIKELY + 0.1 * share
    if name and _share(name, words_of(sentence)) == 1:
        return LIKELY - 0.05
    return LIKELY if heads and heads[0] in wanted.heads and not name else UNNAMED


def _is_about_something_else(wanted: Wanted, word: Word, before: Words) -> bool:
    """Anything can end or fall due: "your subscription ends on" does not say when a certificate expires."""
    if not word.senses & {"end", "due"} or any(word.stem == own.stem for own in wanted.own):
        return False
    subject = [other for other in before[-NEAR:] if other != word]
    is_ours = any(likeness(other, (*wanted.topic, *wanted.own)) for other in subject)
    return not is_ours and sum(not other.is_known for other in subject) > 0 and len(subject) > 1


def _telling(wanted: Wanted, words: Words, leads: bool = True) -> Words:
    """Of the small words, only the one just before a value says anything: "from 3 June", "by Friday"."""
    telling = (
        {"from", "by"} if wanted.sort in _SPANS else {"from"} if wanted.sort is FieldType.NAME else set()
    )
    last = len(words) - 1 if leads else -1
    return tuple(
        w for at, w in enumerate(words) if w.text not in SMALL_WORDS or (at == last and w.text in telling)
    )


def _share(name: Words, among: Words) -> float:
    return sum(bool(likeness(word, among)) for word in name) / len(name) if name else 0
