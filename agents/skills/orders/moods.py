"""Whether the words that lead up to an item ask for it, or only talk about it."""

import re
from enum import Enum, auto


class Mood(Enum):
    ORDERING = auto()
    TALKING = auto()
    UNKNOWN = auto()


_TALKING = r"""
    (?:do|did|would|will|does|can|could)(?:n['’]?t|\ not)(?!\ forget|\ mind)(?:\ \w+){0,2}
    |won['’]t(?:\ \w+){0,2}|no\ (?:more|longer\ \w+|need)|no(?=\ [a-z])|not|without|skip
    |leave\ (?:off|out)|hold\ off
    |instead\ of|rather\ than|cancel\w*|remove|take\ off|return\w*|refund\w*|send\ back|complain\w*|missing
    |wrong|damaged|faulty|how\ (?:much|long|many)(?:\ \w+){0,6}?\ (?:order|get|buy|deliver|send|supply)
    |how\ (?:much|long|many)
    |(?:quot(?:e|ation)|estimate|prices?|pricing|costs?)(?:\ (?:me|us|up))?
        (?:\ (?:for|on|of)|(?=\ \d|.{0,20}:$))
    |what(?:['’]s|\ is|\ are|\ would|\ do)|(?:do|does)\ (?:you|your|the)(?:\ still)?\ \w+
    |(?:is|are)\ (?:the|your|there)|if\ (?:we|i)\ (?:were\ to\ )?\w+|thinking\ (?:of|about)\ \w+
    |(?:might|may)\ (?:want|need|order)|ordered|bought|received|delivered(?!\ (?:on|to|by))|sent|charged
    |sold|used|^got|left(?=\ \d)|paid|loved|enjoyed|(?:we|i)\ (?:got|had)|usually\ \w+
    |(?:we|i)\ (?:still\ )?have(?:\ got)?(?!\ an?\ (?:\w+\ )?order)
    |(?:thank(?:s|\ you)|cheers)(?:\ so\ much)?\ for
    |(?:invoice|statement|receipt|payment|remittance)(?:\ \S+)?\ for|where(?:['’]s|\ is|\ are)|when\ will
    |(?:chas(?:e|ing)|about|regarding|status\ of|news\ on|update\ on)\ (?:my|our|the)\ order|your\ order
    |we\ (?:offer|sell|supply|stock)|(?:try|buy|order)\ our
"""
_ORDERING = r"""
    (?:re-?)?order(?:ing)?|send(?:ing)?|supply|deliver|ship|dispatch|bring|add(?:ing)?
    |reserve|put(?!\ (?:it|them|the|this)\b)|drop|save\ (?:me|us)|pop|chuck|throw\ in|stick|book|buy|purchase
    |need(?:ed|s|ing)?|want(?:ed|s)?|requir\w+|(?:would|['’]?d)\ (?:\w+\ )?(?:like|love)
    |(?:['’]re|['’]m|are|am)\ after
    |(?:can|could|may|['’]ll|will|to)\ (?:(?:i|we|you|please|also|just)\ )*(?:have|get|take|do|collect)|grab
    |pick\ up|go\ for|could\ do\ with|get\ (?:me|us)|let\ (?:me|us)\ have|make\ (?:it|that)|go\ ahead
    |another|just(?=\ (?:the\ )?\d)
"""
_CUE = re.compile(
    rf"(?:\b|(?=['’]))(?:(?P<talking>{_TALKING})|{_ORDERING})(?!\w)", re.IGNORECASE | re.VERBOSE
)
_PLEASE = re.compile(r"\b(?:please|pls|plz|would be (?:great|lovely|perfect|grand))\b", re.IGNORECASE)
_CLAUSE_ENDS = re.compile(r"[,;]| [-–] |\b(?:but|so)\b")
_BRIEF = re.compile(r"no|without|skip|\w+(?:n['’]?t| not)", re.IGNORECASE)
_LASTING = re.compile(r"how|what|quot|estimate|pric|cost|cancel|re", re.IGNORECASE)
NOT_AN_ORDER = re.compile(
    r"\b(?:invoice(?! (?:to|address))|quot(?:e|ation)|statement|remittance|delivery note|newsletter"
    r"|complaint|order (?:confirmation|acknowledg\w+)|your order|price list|out of office|automatic reply)\b",
    re.IGNORECASE,
)
CHANGES_AN_ORDER = re.compile(
    r"\b(?:cancel|amend|instead|make (?:it|that)|scrap|scratch that|swap|actually"
    r"|(?:change|increase|reduce|double) (?:\S+ ){0,4}(?:order|to))",
    re.IGNORECASE,
)
REPEATS_AN_ORDER = re.compile(
    r"\b(?:same (?:again|as (?:last|usual|before|always)|order)|usual please"
    r"|(?:the|our|my) usual(?: order|(?! \w))|repeat (?:\S+ ){0,3}order|standing order"
    r"|(?:every|each|per|a) (?:day|week|morning|[a-z]+day)\b|daily|weekly)",
    re.IGNORECASE,
)


def _reaches(cue: re.Match[str], place: int) -> bool:
    """Talk ends with its clause if it was only a "no rush", or if a "please" follows."""
    is_broken = _CLAUSE_ENDS.search(cue.string, cue.end(), place)
    is_brief = _BRIEF.match(cue[0]) or _PLEASE.search(cue.string, place)
    return not (cue["talking"] and is_broken and is_brief and not _LASTING.match(cue[0]))


def mood_at(sentence: str, place: int, otherwise: Mood) -> Mood:
    """The last cue before this place in the sentence decides."""
    cues = [cue for cue in _CUE.finditer(sentence) if cue.start() <= place and _reaches(cue, place)]
    if cues:
        return Mood.TALKING if cues[-1]["talking"] else Mood.ORDERING
    return Mood.ORDERING if otherwise is Mood.UNKNOWN and _PLEASE.search(sentence) else otherwise
