"""Finds what is asked for in sentences and lists: each item's words, and the quantity beside them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from agents.skills.orders.counting import countable
from agents.skills.orders.matching import Fit, is_covered, match
from agents.skills.orders.moods import Mood, mood_at
from agents.skills.orders.price_list import PriceList
from agents.skills.orders.quantities import Quantity, quantity_at
from agents.skills.orders.words import FILLER, PACKS, SIZE, is_figure, tokens_of, vocabulary, words_of

LONGEST_PHRASE = 12  # words
LONGEST_SENTENCE = 2000
MOST_BARE = 1000  # a larger figure on its own is a reference, a code or a year

MAY_BE_NO_ITEM = "This may not be an item"

_CALENDAR = """monday tuesday wednesday thursday friday saturday sunday mon tue wed thu thur fri sat today
    tomorrow tonight week weekend month day january february march april june july august september
    october november december"""
_STOPS = vocabulary(
    f"""{_CALENDAR} and or plus also but if when as so then for on by to at from in with before after
    until till this next last every each please thank thanks thx ta cheers i we you they it us me is are
    was were be been will would could should may have has had do does like love need needed want
    wanted require required order ordered send sent supply deliver delivered delivery add get take
    reserve put aside ready collect collection asap again too now soon instead which who because
    since i'd we'd i'll we'll i'm we're it's that's hi hello dear arrived came went off left there
    here not no out up down over any some without quantity total price sometime first early usual
    same about around roughly maybe per make just only rather urgently"""
)
_OPENERS = vocabulary("• also and plus some oh ,")
_JOINS = vocabulary("and , with in for - : on")
_BEFORE_NO_COUNT = vocabulary(
    "at on by to for before after until from in within @ # : ref po invoice account"
)
_BEFORE_A_NAME = vocabulary("size no number # code item sku grade type")
_TAKES_GOODS = vocabulary("send need want add supply like")
_NUMBERED = vocabulary("order unit flat room gate door bay plot around about")
_DESCRIBES = vocabulary("is are was were arrived came went had left")
_MATTERS = vocabulary("gluten vegan dairy decaf organic without free")
_NOT_GOODS = vocabulary(
    f"""{_CALENDAR} hour minute year morning afternoon evening time people person guest staff kid
    children order quote invoice receipt call ring email reply discount favour look question list
    copy note message street road lane avenue way party wedding event meeting thing bit moment
    chance problem update confirmation account date slot refund reminder catalogue idea hand deal
    rate offer lot tel phone mobile page floor"""
)


@dataclass(frozen=True)
class Ask:
    phrase: str
    quantity: Quantity | None
    mood: Mood = Mood.ORDERING
    code: str = ""
    measure: str = ""  # such as "2000g", where they gave that instead of a count
    doubt: str = ""
    is_listed: bool = False  # it begins its line or has an x, as an entry in a list does
    sentence: str = ""


def asks_in(sentences: Sequence[str], prices: PriceList, mood: Mood) -> Iterator[Ask]:
    """A list takes its mood from the sentence that introduces it, or failing that from `mood`."""
    last, is_in_a_list = "", False
    for text in sentences:
        asks = _Sentence(text[:LONGEST_SENTENCE], prices, mood, last).asks()
        if not asks and is_in_a_list and _is_an_entry(text):
            asks = [Ask(text, None, mood, doubt=MAY_BE_NO_ITEM, is_listed=True)]
        yield from (replace(ask, sentence=text) for ask in asks)
        is_in_a_list = text[-1:] not in ".?!" and (text.endswith(":") or any(ask.is_listed for ask in asks))
        last = asks[-1].phrase if asks else last
        closing = mood_at(text, len(text), Mood.UNKNOWN)
        introduces = text.endswith(":") or re.search(r"\b(?:following|below|these)\b", text)
        if closing is Mood.ORDERING or (introduces and closing is Mood.TALKING):
            mood = closing


def bare_figures(sentence: str) -> Iterator[str]:
    """Each size, and each count with no word for what it counts, as in "and 8 for Friday"."""
    words = ["", *(token.word for token in tokens_of(countable(sentence[:LONGEST_SENTENCE]))), "."]
    at = 1
    while at < len(words) - 1:
        quantity, before = quantity_at(words, at), words[at - 1]
        if SIZE.fullmatch(words[at]):
            yield words[at]
        elif quantity and quantity.value and not quantity.is_article and quantity.value < MOST_BARE:
            is_bare = words[quantity.end] in _STOPS or words[quantity.end] in ".,?!"
            is_a_label = before in _BEFORE_NO_COUNT | _BEFORE_A_NAME | _NUMBERED
            is_pronoun = words[at] == "one" and before not in ("and", "add", "plus")
            if is_bare and not (is_a_label or is_pronoun) and words[quantity.end] not in _NOT_GOODS:
                yield str(quantity.value)
        at = quantity.end if quantity else at + 1


def _is_an_entry(line: str) -> bool:
    """A few words alone, which are neither a remark nor, by their capitals, somebody's name."""
    words = words_of(line)
    is_plain = re.fullmatch(r"[^\W\d][\w' -]*", line) and not (_STOPS | _NOT_GOODS).intersection(words)
    return bool(is_plain) and len(words) < 5 and (not line.istitle() or (len(words) == 1 and line[-1] == "s"))


class _Sentence:
    def __init__(self, text: str, prices: PriceList, mood: Mood, last: str) -> None:
        self.text = countable(text)
        self.prices, self.inherited, self.last = prices, mood, last
        self.tokens = tokens_of(self.text)
        self.words = [token.word for token in self.tokens]
        self.opening = len(list(takewhile(_OPENERS.__contains__, self.words)))

    def asks(self) -> list[Ask]:
        found: list[Ask] = []
        at, opens = 0, False
        while (start := at) < len(self.words):
            ask, at = self._counted(at, bool(found)) or self._uncounted(at, bool(found))
            found += [ask] if ask else []
            opens = opens or (ask is not None and start <= self.opening)
        opens = opens or bool(re.search(r"(?<![a-z])[x×] ?\d|\d ?[x×] ", self.text, re.IGNORECASE))
        each = re.search(r"(\w+) (?:each of|of each|each\W*(?:please)?\W*$)", self.text, re.IGNORECASE)
        shared = each and quantity_at(words_of(each[1]), 0)
        return [replace(ask, quantity=ask.quantity or shared or None, is_listed=opens) for ask in found]

    def _counted(self, start: int, follows: bool) -> tuple[Ask | None, int] | None:
        """A quantity and then its item: "two boxes of eggs"."""
        quantity = self._quantity(start)
        if not quantity:
            return None
        end = self._phrase_end(quantity.end)
        phrase, mood = self._phrase(quantity.end, end), self._mood(start, end)
        before = self._word(start - 1)
        if not _names_something(phrase) and not match(phrase, self.prices).is_found:
            refers_back = self.last and mood is Mood.ORDERING and before in ("take", "have", "send", "order")
            if refers_back and not quantity.is_article and self._word(end) not in _NOT_GOODS | {"each"}:
                return Ask(self.last, quantity, doubt="They did not name the item beside the number"), end
            return None, max(end, quantity.end)
        ask = Ask(phrase, quantity, mood, doubt="They offered a choice" * (self._word(end) == "or"))
        found = match(phrase, self.prices)
        if found.fit in (Fit.SURE, Fit.SEVERAL):
            return ask, end
        is_aside = before in _BEFORE_NO_COUNT and self._word(start - 2) not in ("order", "down", "put")
        is_aside = (is_aside and before != ":") or before in ("our", "my")
        if is_aside or words_of(phrase)[-1] in _NOT_GOODS:
            return None, end
        if quantity.is_article and not found.entries and not (follows and before in ("and", ",", "plus")):
            is_asked_for = mood is Mood.ORDERING and before in _STOPS
            return (replace(ask, doubt=MAY_BE_NO_ITEM) if is_asked_for else None), end
        return ask, end

    def _uncounted(self, start: int, follows: bool) -> tuple[Ask | None, int]:
        """An item and then any quantity: "Eggs x 2", "2kg of flour", or just "some eggs"."""
        end, first = self._phrase_end(start, is_counted=False), self._phrase(start, start + 1)
        is_a_verb = self._quantity(start + 1) and mood_at(first, 0, Mood.UNKNOWN) is Mood.ORDERING
        if end == start or (is_a_verb and not match(first, self.prices).is_found):
            return None, start + 1
        phrase = self._phrase(start, end)
        after = end
        while self._word(after) in ("x", "-", ":", ",", "(", "=", "qty") and after < end + 3:
            after += 1
        quantity = self._quantity(after)
        if quantity and not quantity.is_article:
            rest = self._phrase_end(quantity.end)
            packs = self._phrase(quantity.end, rest)
            is_marked = self._word(after - 1) in ("x", "qty") or start == self.opening
            is_goods = _names_something(phrase) and not _NOT_GOODS.intersection(words_of(phrase))
            is_known = match(phrase, self.prices).is_found
            if not _names_something(packs) and (is_known or (is_marked and is_goods and after > end)):
                return Ask(f"{packs} {phrase}".strip(), quantity, self._mood(start, rest)), rest
        mood = self._mood(start, end)
        words = words_of(phrase)
        if len(words) > 1 and (size := next(filter(SIZE.fullmatch, (words[0], words[-1])), "")):
            kept = [token for token in self.tokens[start:end] if token.word != size]
            bare = _trimmed(self.text[kept[0].start : kept[-1].end])
            is_amount = size == words[0] and self._word(start - 1) not in _BEFORE_NO_COUNT
            if is_amount or match(bare, self.prices).is_found:
                return Ask(bare, None, mood, measure=size), end
        if SIZE.fullmatch(self._word(after)) and match(phrase, self.prices).is_found:
            return Ask(phrase, None, mood, measure=self._word(after)), after + 1
        found = match(phrase, self.prices)
        is_named = found.fit in (Fit.SURE, Fit.SEVERAL) and (_names_something(phrase) or "some" in self.words)
        is_wanted = self._word(start - 1) == "some" and not _NOT_GOODS.intersection(words) and found.entries
        is_bulleted = self.words[:start] in (["•"], ["•", "some"]) and end == len(self.words)
        if is_named or is_wanted or is_bulleted:
            return Ask(phrase, None, mood), end
        is_goods = _names_something(phrase) and not _NOT_GOODS.intersection(words) and not phrase.istitle()
        is_asked_for = mood is Mood.ORDERING and is_goods and self._is_an_object(start, end, follows)
        return (Ask(phrase, None, mood, doubt=MAY_BE_NO_ITEM) if is_asked_for else None), end

    def _is_an_object(self, start: int, end: int, follows: bool) -> bool:
        """It comes straight after "send" or the like, or is the last of several things."""
        lead = [word for word in self.words[:start] if word not in ("some", "us", "me", "also")]
        if lead[-2:] == ["do", "with"] or (lead and lead[-1] in _TAKES_GOODS):
            return self._word(start) not in ("the", "my", "our", "your", "those", "these", "them", "that")
        is_last = self._word(end) in ("", ".", "?", "!", ",", "please", "too", "as", "for", "and")
        return (
            follows
            and is_last
            and lead[-1] in ("and", "plus", "+")
            and self._word(start) not in ("the", "my", "our")
        )

    def _quantity(self, at: int) -> Quantity | None:
        before = self._word(at - 1) if self._word(at - 1) != "." else self._word(at - 2)
        is_joined = (
            at > 0 and at < len(self.tokens) and re.search(r"\w-$", self.text[: self.tokens[at].start])
        )
        is_a_size = (before == "of" and self._word(at - 2) in PACKS) or before in _BEFORE_A_NAME
        is_pronoun = self._word(at) == "one" and self.text[self.tokens[at].end - 1] in "sS"
        return None if is_a_size or is_joined or is_pronoun else quantity_at(self.words, at)

    def _phrase_end(self, start: int, *, is_counted: bool = True) -> int:
        """A name runs to the first word that no name has, unless the price list shows that it runs on."""
        end = self._run_end(start, start, is_counted)
        while end > start and end - start < LONGEST_PHRASE:
            resumes = end + 1 if self._word(end) in _JOINS | {"without"} else end
            further = self._run_end(max(resumes, end + 1), start, is_counted)
            added = set(self.words[end:further]) - FILLER - _JOINS
            starts_afresh = self._quantity(resumes) and (
                not is_counted or (resumes > end and self._word(resumes + 1) != "x")
            )
            if starts_afresh or not any(word[0].isalnum() for word in added):
                break
            is_note = added & _MATTERS and self._word(end) != "and" and len(added) < 4
            so_far = self._phrase(start, end)
            # "Cheese and onion crisps" is one thing, even where it is not on the list.
            is_half = self._word(end) == "and" and not so_far.endswith("s") and len(added) < 3
            is_half = is_half and is_counted and " " not in so_far.rpartition(" of ")[2]
            is_half = is_half and not match(so_far, self.prices).is_found
            if not (is_note or is_half) and not is_covered(self._phrase(start, further), self.prices):
                break
            end = further
        return end

    def _run_end(self, at: int, start: int, is_counted: bool) -> int:
        while at < len(self.words) and at - start < LONGEST_PHRASE:
            word = self.words[at]
            if word in _STOPS and not (word == "usual" and is_counted):
                break
            if not (word[0].isalnum() or word in "()#" or (word == "." and self._word(at - 1) == "no")):
                break
            is_leading_size = is_counted and is_figure(word) and not _names_something(self._phrase(start, at))
            is_dimension = self._word(at + 1) == "x" and self._word(at + 2)[:1].isdigit() and at > start
            if self._quantity(at) and not is_leading_size and not (is_dimension and is_figure(word)):
                is_second = self._word(at - 1) == "x" and self._quantity(at - 2) and at - 2 > start
                if not is_second:
                    return at - (at > start and self._word(at - 1) in ("x", "("))
            at += 1
        return at

    def _phrase(self, start: int, end: int) -> str:
        return _trimmed(self.text[self.tokens[start].start : self.tokens[end - 1].end]) if end > start else ""

    def _mood(self, start: int, end: int) -> Mood:
        if self._word(end) in _DESCRIBES:
            return Mood.TALKING
        is_more = "more" in self.words[start:end] and self._word(start - 1) != "no" and self._quantity(start)
        if is_more and is_covered(self._phrase(start + 1, end), self.prices):
            return Mood.ORDERING
        is_listed = start <= self.opening or self.opening or self._quantity(0)
        is_listed = is_listed or ":" in self.words[:start] or self._word(start - 1) == ","
        return mood_at(self.text, self.tokens[start].start, self.inherited if is_listed else Mood.UNKNOWN)

    def _word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""


def _trimmed(phrase: str) -> str:
    phrase = re.sub(
        r"^(?:(?:x|×|of|more|extra|the|your|those|these|our)(?: +|$)|\) *)+", "", phrase, flags=re.I
    )
    return phrase.rstrip(" (") if "(" in phrase else phrase.rstrip(" )")


def _names_something(phrase: str) -> bool:
    return any(
        word not in FILLER and word not in PACKS and not is_figure(word) and not SIZE.fullmatch(word)
        for word in words_of(phrase)
    )
