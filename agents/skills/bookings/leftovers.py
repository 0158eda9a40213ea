"""Words about time that no phrase accounted for. Any could change the booking, so a person is asked."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_MISSPELT = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "tomorrow", "afternoon")
_SHORTHAND = re.compile(r"2mo?r+ow?|2mo[zr]|tmr|tmw|tomoz|tomo")

# These are in doubt beside a request. Elsewhere, as in "I moved here in June", they are small talk.
_BESIDE_A_REQUEST = re.compile(
    r"""\b(?:christmas|easter|half.term|new\ year(?<!happy\ new\ year)|bank\ holiday|fortnight\w*
    |(?:start|beginning|middle|end)\ of|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)|(?:in|of)\ may
    |january|february|march|april|june|july|august|september|october|november|december
    |months?|weeks?|weekends?|(?<!any\ )(?<!only\ )(?<!free\ )days?(?!\ off)|nights?
    |spring|summer|autumn|winter
    |before|(?<!'m\ )(?<!am\ )(?<!'re\ )(?<!was\ )(?<!look\ )after|until|till?|once
    |when\ (?:i|we|the|my|he|she)
    |(?:first|second|third|last)(?=\s+(?:(?:of|in)\b|\0))|(?:every\ )?other|alternate
    |[0-9]+(?:st|nd|rd|th)(?!\ birthday))\b""",
    re.VERBOSE,
)
_ANYWHERE = re.compile(
    r"""\b(?:earl(?:y|ier)|late(?:r|ish)?|following(?!\ (?:on|up|our|my|your))|previous|next(?=[ ,.?!]*$)
    |(?:one|week|day)\ (?:after|before)
    |(?:before|after|until|till?)\ (?:then|that)|that\ (?:day|week)|(?:same|usual|normal)\ (?:day|time|slot)
    |(?<!24\ )hours?|hrs?|min(?:ute)?s|(?:double|longer|extended)\ (?:appointment|slot|session|booking)
    |o'?clock|clocks|half|quarter|past|[0-9]+\ ?[ap]m|p\.?m|a\.m|[0-9]{1,2}[:.h][0-5][0-9](?<![£$€].....)
    |(?:twenty|thirty)[ -](?:first|second|third|\w+th)|the\ (?:\w+teenth|\w+tieth|(?:four|fif|six|seven|eigh
        |nin|ten|eleven|twelf)th)
    |(?!birth|holi|yester|every|some)[a-z]{3,}days?
    |[ecmp][sd]t|cest?|cet|utc|time\ ?zone|(?:my|our|local|eastern|pacific|central)\ time
    |(?<!number\ )(?<!flat\ )(?<!aged\ )(?<!is\ )(?<!'s\ )(?<![£$€\#])(?<![0-9][ .,-])
        (?:[12]?[0-9]|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)
        (?=\s*(?:[,.?!]|$)(?![0-9])|\s+(?:or|to|on|is|would|will|works?|suits?|if|the|then|please|is?h)\b))\b""",
    re.VERBOSE,
)
_ANOTHER_ZONE = re.compile(
    r"\0 (?!(?:any|some|what|which|that|this|a|the|uk|in|on|at|if|is|or)\b)(?:\w+ ){1,2}time\b"
)
# One last word after a time, as in "Friday arvo", narrows it, unless it is known not to.
_QUALIFIED = re.compile(
    r"""\0\ (?!(?:please|pls|plz|thanks|thx|ta|ideally|preferably|maybe|perhaps|possibly|then|too|though
    |either|only|really|again|anyway|unfortunately|sorry|available|free|ok|okay|possible|taken|off
    |works?|suits?|sharp|appointments?|appt|slots?|session|booking|visit|sometime|anytime
    |and|or|x+)\b)[a-z]+[ ,.?!]*$""",
    re.VERBOSE,
)


def has_leftovers(rest: str, *, is_a_request: bool) -> bool:
    """`rest` is a clause in lower case, with a NUL in place of each phrase that was understood."""
    is_in_doubt = _ANYWHERE.search(rest) or _ANOTHER_ZONE.search(rest) or _QUALIFIED.search(rest)
    return bool(is_in_doubt or (is_a_request and _BESIDE_A_REQUEST.search(rest)))


@lru_cache(maxsize=20_000)
def respelt(word: str) -> str:
    """A day as it should be spelt. "Thusday" is as near to two of them, and is left to be flagged."""
    if _SHORTHAND.fullmatch(word):
        return "tomorrow"
    if len(word) < 6 or word.removesuffix("s") in _MISSPELT or word in ("sunday", "sundays"):
        return word
    near = process.extract(word, _MISSPELT, scorer=OSA.distance, score_cutoff=3 if word[:2] == "we" else 2)
    slips = [name for name, apart, _ in near if name[0] == word[0] and (apart == 1 or len(name) > 7)]
    is_a_day = word.endswith(("day", "dya", "ow", "noon")) or any(apart == 1 for _, apart, _ in near)
    return slips[0] if len(slips) == 1 and is_a_day and not word.startswith("week") else word
