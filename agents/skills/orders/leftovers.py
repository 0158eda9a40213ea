"""Words about how much that no line accounted for. Any could change the order, so a person is asked."""

import re
from collections import Counter
from collections.abc import Sequence

from agents.skills.orders.moods import Mood, mood_at
from agents.skills.orders.price_list import PriceList
from agents.skills.orders.prose import Ask, bare_figures
from agents.skills.orders.words import words_of

_CONDITION = r"""
    if(?!\ (?:at\ all\ )?(?:possible|poss|so\ kind)
        |\ (?:you|u)(?:\ (?:can|could|would|please|don['’]?t\ mind)\b|\ (?:need|have)\ (?:any|them|it))
        |\ (?:that|it|this)(?:['’]s|\ is)\ (?:ok|okay|alright|all\ right|possible|not\ too))
    |unless|otherwise|provided|as\ long\ as|depending|failing\ that
"""
_SUMS = r"""
    (?:for|to|in|at)\ each|apiece|per\ (?:site|room|person|head|shop|branch|table|guest|flat)
    |(?:the\ )?same\ (?:in|of|for|amount|number)|ditto|twice|double\ (?:that|up|the|our|my)
    |half\ (?:of\ )?(?:that|them)
    |(?<!\d\ )of\ (?:them|those|which)(?=\ (?:to|for|in)\b)|the\ rest|enough|as\ (?:many|much)\ as|up\ to
    |and\ [^.,]{1,40}\ in\ \d+\ ?(?:mm|cm|ml)
    |whatever|whichever|worth\ of|minus|fewer|(?<=[-–,]\ )(?:sorry|no\ wait|i\ mean)|correction|on\ second
"""
_HEDGE = re.compile(rf"\b(?:{_CONDITION}|{_SUMS})\b", re.IGNORECASE | re.VERBOSE)
_ON_THE_GOODS = re.compile(
    r"\b(?:add|send|swap|stock|out|got|have (?:it|them|one|some)|will do|leave it)\b", re.I
)


def leftover_in(sentences: Sequence[str], heeded: Sequence[Ask], prices: PriceList) -> str:
    """The first sentence that has any. `heeded` is all that was ordered, or plainly only talked about."""
    named = {word for ask in heeded for word in words_of(ask.phrase)}
    by_sentence: dict[str, list[Ask]] = {}
    for ask in heeded:
        by_sentence.setdefault(ask.sentence, []).append(ask)
    for sentence in sentences:
        asks = by_sentence.get(sentence, [])
        has_lines = any(ask.mood is not Mood.TALKING for ask in asks)
        is_ordering = has_lines or mood_at(sentence, len(sentence), Mood.UNKNOWN) is Mood.ORDERING
        is_hedged = _HEDGE.search(sentence) and (has_lines or _ON_THE_GOODS.search(sentence))
        is_missed = prices.is_named_in(set(words_of(sentence)) - named)
        if is_hedged or (
            is_ordering and (is_missed or Counter(bare_figures(sentence)) - _accounted_for(asks))
        ):
            return sentence
    return ""


def _accounted_for(asks: Sequence[Ask]) -> Counter[str]:
    counts = (str(ask.quantity.value) for ask in asks if ask.quantity)
    named = (word.lstrip("0") for ask in asks for word in (ask.measure, *words_of(ask.phrase)))
    return Counter([*counts, *named])
