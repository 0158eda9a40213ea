"""Finding the owner's own list of things to note down, wherever in a clause it starts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from agents.fields import FieldType
from agents.jobs.formulas import FIGURES
from hiring.knowledge.labels import HEADS, HINTS, type_of
from hiring.understanding.fields import things
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.vocabulary import SMALL_WORDS, has, opens

LINE = r"(line item|line|item|row|product|day|entry|shift|trip|journey|transaction)"
PER_LINE = rf"(one )?((for|on|of) (each|every)|per(?= (line|item|row)))( single)? {LINE}|line by line"
ADDING = r"also|too|as well(?! as)|add|include|plus|^and|(what|how) about"
MOST_STARTS = 8

_WHERE_FROM = re.compile(
    r"\b(?:(?:from|on|in|off|off of|out of|for|of) (?:(?:each|every"
    r"|all)(?: one)?(?: of)? ?)?(?:them|these|those)"
    r"|(?<!line )(?<!row )(?<!and )(?<!then )(?:from|on|off|for|out of) (?:each"
    rf"|every)(?! {LINE}\b)(?: (?!the\b|i\b|we\b)\w+(?: of \w+)?)?"
    r"|(?:in|into|on|onto|to) (?:an?|the|my|one) (?:\w+ )?(?:list"
    r"|spreadsheet|table|log|sheet)(?! with| of)|for me)\b"
)
# What follows one of these is a reason or a condition.
_AFTERWARDS = re.compile(
    r",? (?:because|cos|otherwise|so (?:that|i|we)|(?:as|since) (?:i|we|they)|but (?:only|just))\b.*"
    rf"|(?<!,)(?<! and) (?:where|if|when|for|that are|which are)(?: [\w£$]+){{0,4}} (?:{words.COMPARING}) .*"
)
_WANTING = rf"(?:need|want|like)s?(?: is| are)?(?:(?: to)? know| to (?:see|{words.NOTING}))?"
_LEAD = re.compile(
    rf"(?!(?:i|we) get )(?:(?:what |all )?(?:i|we)d? (?:\w+ )?)?(?:{words.NOTING}|read|pull|take|{_WANTING})"
    r"(?: down| out| of| is| are)*\b[ :,-]*"
)
_LATER_LEAD = re.compile(
    r": ?| [-–—] |\bthem, |\bwith (?=their )|\b(?=the \w+ the \w+ )"
    r"|\b(?:them|list|table|spreadsheet|log|record|register),? "
    r"(?:with|of(?! my| our)|by|for(?! each)|showing|including|noting|listing|ha(?:s|ve)|shows?|gives?) "
    r"|^(?:the )?(?:columns|fields|details|things)(?: \w+){0,3} (?:are|be) "
    rf"|\b(?:{_WANTING}|(?:and|to|it|them|just) (?:{words.NOTING}|write|pull|take)s?(?: down| out)?) "
)
_EACH_LINE = re.compile(
    r"\b(?:(?:an?|one) (?:line|row) (?:for (?:each|every)|per) (?P<what>\w+)|(?:for )?(?:each|every) \w+"
    r"(?= with|:| the ))(?: with| showing|:)?"
)
_BETWEEN = re.compile(r"(?:,|;| / |\b(?:and|plus|(?:along|together) with|as well as) )(?![^(]*\))")
_ASKING_AGAIN = re.compile(
    r"(?<!\bof)(?<!\bto)(?<!\bby)(?<!\bfor) (?=(?:how|when|where|whats?|why|whether|if) \w"
    r"|whos? (?:it|the|is))"
)
_SIMPLER = {
    r"\bwhat (\w+) (charged|paid|spent|owe)\b": r"how much \1 \2",
    r"^quotes? the (section|paragraph|clause) (?:on|about) (\w+(?: \w+)?)$": r"note \2 \1",
    r"\bone off\b": "one-off",
    r"^(?:all )?(?:i|we) (?:only |just )?care about(?: is| are)? (?=.*,.*(?:,| and ))": "note ",
    r"\bname (?=address|phone|email|date)": "name, ",
    r"\b(from|to|for) whom\b": r"who its \1",
    r"^have (.+?)(?: (?:on|in) there)?( too| as well)?$": r"add \1",
    r"\b(?:(?:one|two) (?:line|sentence)|short|brief|quick) summary(?: of [\w ]+)?": "summary",
    r"^.*\b(?:them|one|logged|listed|details) ?\(([^)]*,[^)]*)\).*": r"note \1",
    r"^(?:put|stick|pop|throw) (?:in (.+)|(?!them)(.+) in(?: there)?(?: as well| too)?)$": r"add \1\2",
    r",? (?:(?:(?:quoted|copied) )?(?:word for word|verbatim|in their own words"
    r"|exactly(?: as written)?|in full))\b": things.WORD_FOR_WORD,
    rf"(^|[,:–—-] )(?!{things.ASKING}|can|do|is|are|was|ha)([\w ]+)\?(?=,)": r"\1\2 (yes/no)",
    r",? (?:- )?(?:(?:yes|y) ?(?:/|or) ?(?:no|n)|or not)\b(?![)\w]| (?!and)\w)": " (yes/no)",
    rf"\(((?:{PER_LINE}))\)": r"\1",
    r"\bwho (owes|paid|spent|gave) what\b": "who, how much",
    r"(, |and )anything (\w+)(?=,|$)": r"\1what was \2",
}
# These end a name such as "order number", where "date" or "hours" may start another.
_ENDINGS = frozenset({"name", "number", "no", "ref", "reference", "id", "code", "type", "rate"})
_PAIRS = frozenset(
    {"email address", "cash total", "expiry date", "service date", "payment date", "issue date"}
)


@dataclass(frozen=True)
class Listing:
    phrases: tuple[str, ...]
    per_line: frozenset[str]  # those of them that were said to repeat
    unclear: tuple[str, ...]
    is_a_guess: bool  # the words could have been divided in another way

    @property
    def clarity(self) -> int:
        return len(self.phrases) - len(self.unclear)


@lru_cache(maxsize=256)
def listing_in(clause: Clause, *, is_expected: bool = False) -> Listing | None:
    """With no verb to introduce it, a list must be expected, or be plain to see."""
    text = clause.plain
    for words_for_it, simpler in _SIMPLER.items():
        text = re.sub(words_for_it, simpler, text)
    text = " ".join(_WHERE_FROM.sub("", _AFTERWARDS.sub("", text)).split()).strip(" ,:")
    is_a_rule = opens(words.RULE_OPENERS, text) and not opens(
        f"include|only|let me|{words.ARRIVING}|when [^,]*(,| and) (how|who|what|where|why|which)", text
    )
    if is_a_rule or has(words.MATTERS, text):
        return None
    later = (
        _items(text[lead.end() :], all_per_line=has(PER_LINE, text[: lead.start()]))
        for lead in reversed(list(_LATER_LEAD.finditer(text))[:MOST_STARTS])
    )
    lists = [*(found for found in later if found and _is_a_list(found)), _whole(text, clause, is_expected)]
    return max(filter(None, lists), key=lambda found: found.clarity, default=None)


def lists_several(clause: Clause) -> bool:
    found = listing_in(clause)
    return bool(found and found.phrases[1:])


def _is_a_list(found: Listing) -> bool:
    """Two things that could be anything are more likely to be the end of a sentence."""
    return len(found.phrases) > 2 or (len(found.phrases) == 2 and any(map(type_of, found.phrases)))


def _whole(text: str, clause: Clause, is_expected: bool) -> Listing | None:
    all_per_line = opens(PER_LINE, text)
    text = re.sub(rf"^(?:{PER_LINE})\W*", "", text)
    lead = _LEAD.match(text)
    found = _items(text[lead.end() :] if lead else text, all_per_line=all_per_line)
    if not found or lead:
        return found
    if opens(rf"({words.ANY_VERB}) (the|my|our|an?|it|them|me)", text):
        return None
    known = sum(bool(type_of(phrase)) and phrase not in HINTS for phrase in found.phrases)
    is_added = has(ADDING, clause.said.casefold()) and (known or len(text.split()) <= 4 or found.clarity > 2)
    is_terse = found.clarity > 1 and not (clause.joint or found.is_a_guess)
    is_plain = known > 1 or (known and (is_terse or found.clarity > 2))
    return found if is_expected or is_added or is_plain or all_per_line else None


def _items(text: str, *, all_per_line: bool) -> Listing | None:
    text = _EACH_LINE.sub(lambda line: f", for each line {_of_a_line(line['what'])},", text)
    typed = _BETWEEN.split(text.removeprefix("them: "))
    pieces = [part for piece in typed for part in _run_together(piece.strip(), is_dictated="," not in text)]
    phrases: list[str] = []
    per_line: set[str] = set()
    unclear = []
    for piece in pieces:
        all_per_line = all_per_line or opens(rf"{PER_LINE}|(each|every) {LINE}s?", piece)
        phrase = things.tidied(words.without(PER_LINE, piece))
        is_about_the_documents = has("them", phrase) and not opens(things.ASKING, phrase)
        if is_about_the_documents or opens(
            f"({words.COMPARING}) \\S*\\d\\S*|not|no(?! of)|{words.A_REPLY}|{words.REPLYING}", phrase
        ):
            continue
        if phrase and things.is_a_thing(phrase):
            phrases.append(phrase)
        elif phrase:
            unclear.append(phrase)
        if all_per_line:
            per_line.add(phrase)
        elif has(PER_LINE, piece):
            per_line |= _those_of_a_line(phrases)
    if not phrases or len(unclear) >= len(phrases):
        return None
    is_a_guess = bool(unclear) or len(pieces) > len(typed) or not all(map(things.is_crisp, phrases))
    named = tuple(dict.fromkeys(_with_shared_heads(phrases)))
    return Listing(named, frozenset(per_line), tuple(unclear), is_a_guess)


def _of_a_line(what: str | None) -> str:
    return what if what and what not in ("line", "row", "entry", "transaction", "one") else ""


def _run_together(piece: str, *, is_dictated: bool) -> Iterator[str]:
    """Speech has no commas: "the name the date who took it how much"."""
    first, *questions = _ASKING_AGAIN.split(piece) if is_dictated else [piece]
    last = things.tidied(first.rpartition(" the ")[2])
    if questions and not (things.is_a_thing(last) and (type_of(last) or opens(things.ASKING, last))):
        yield piece
        return
    run = things.tidied(first).split()
    cuts = [at for at in range(1, len(run)) if _ends_a_thing(run[at - 1], run[at])]
    parts = [" ".join(run[start:end]) for start, end in pairwise((0, *cuts, len(run)))]
    is_a_run = is_dictated and len(run) > 2 and not opens(things.ASKING, first)
    yield from parts if is_a_run and _are_things([*map(things.tidied, parts)]) else [first]
    yield from questions


def _ends_a_thing(word: str, following: str) -> bool:
    if following == "the":
        return word not in SMALL_WORDS
    kind = HEADS.get(word)
    is_a_first_half = following in _ENDINGS or word == "total" or f"{word} {following}" in _PAIRS
    return bool(kind) and following not in SMALL_WORDS and not is_a_first_half


def _are_things(parts: list[str]) -> bool:
    unknown = [part for part in parts if not type_of(part)]
    ends_in_a_verb = re.search(r"\w{3}ing$|[^e]ed$", parts[-1]) and parts[-1] in unknown
    return all(map(things.is_a_thing, parts)) and not ends_in_a_verb and len(parts) > max(1, 2 * len(unknown))


def _with_shared_heads(phrases: list[str]) -> list[str]:
    """In "start and end date" the first is a date too, and "start and finish times" are each one time."""
    shared = list(phrases)
    for at, (this, following) in enumerate(pairwise(phrases)):
        pair = re.fullmatch(
            r"(end|finish|departure|check.?out|closing) (date|time|mileage|reading)s?", following
        )
        if pair and " " not in this and this not in HEADS:
            shared[at : at + 2] = [f"{this} {pair[2]}", f"{pair[1]} {pair[2]}"]
        elif this == "start" and following in ("end", "finish") and "date" in phrases:
            shared[at : at + 2] = ["start time", f"{following} time"]
    return shared


def _those_of_a_line(phrases: list[str]) -> set[str]:
    """A closing "for each line" reaches back as far as the words that name the line."""
    if (
        first := next((at for at, phrase in enumerate(phrases) if opens("item|product", phrase)), None)
    ) is not None:
        return set(phrases[first:])
    for at in reversed(range(len(phrases))):
        if type_of(phrases[at]) not in FIGURES:
            is_the_documents = type_of(phrases[at]) in (FieldType.NAME, FieldType.DATE) and phrases[at + 1 :]
            return set(phrases[at + bool(is_the_documents) :])
    return set(phrases)
