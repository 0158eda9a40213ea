"""Turns of phrase that give away the commonest kinds of letter, when a letter does not say what it is."""

import re

from agents.values.dates import WEEKDAY

_DAY = rf"(?:{WEEKDAY}|tomorrow|next week|the \d\d?(?:st|nd|rd|th))"
_HOW_MANY = r"(?:\d{1,4}|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|fifty|(?:a )?dozen)"
_NOT_GOODS = r"(?! ?(?:[ap]m|o'clock|%|min|hour|day|week|month|year|people|of us|[:./]\d))"
_SOME_GOODS = rf"[^.?!]{{0,25}}?(?<![£$€.,:])\b{_HOW_MANY}\b{_NOT_GOODS}"
_SUM = r"[£$€] ?\d"

# By the nouns that a job may use for its documents. Each pattern is a separate sign.
_SIGNS = {
    "order": (
        r"\b(?:(?:like|want|wish|need) to|(?:can|could|may) (?:i|we))"
        r" (?:re-?order|order|buy|place an order)\b",
        r"\b(?:send|supply|to order|put (?:me|us) down for"
        rf"|(?:i|we)(?:'ll| will|'d| would)? (?:take|have|like|need))\b{_SOME_GOODS}",
        rf"\b(?:another {_HOW_MANY}|{_HOW_MANY} (?:more|of (?:the|your)))\b{_NOT_GOODS}",
        r"\b(?:(?:deliver(?:ed)?|ship(?:ped)?) to|same (?:again|address|as last)|(?:our|my) usual)\b",
    ),
    "appointment booking": (
        r"\b(?:(?:i|we|to|please) (?:re-?)?book|reschedule|fit (?:me|us) in|an? (?:appointment|slot)"
        r"|(?:any|your) availability|can(?:'t|not) make)\b",
        r"\b(?:(?:some|any)(?:one|body)|you)\b[^.?!]{0,20}"
        r"\b(?:come (?:out|round|and|over)|visit|measure up)\b"
        r"|\b(?:like to|(?:can|could) (?:i|we)) (?:come in|pop in|call in|visit)\b",
        rf"\b{_DAY}\b[^.?!]{{0,20}}\b(?:morning|afternoon|(?:at|after|before|around) \d|\d\d? ?[ap]m)",
    ),
    "complaint": (
        r"\b(?:to complain|(?:formal|make a|my|our) complaint|unacceptable"
        r"|not (?:good enough|acceptable|happy)"
        r"|unhappy|disappoint(?:ed|ing)|appall(?:ed|ing)|disgust(?:ed|ing)|furious|fed up|rude)\b",
        r"\b(?:refund|money back|compensation|put (?:it|this) right|(?:it|them) (?:replaced|fixed|repaired)"
        r"|a replacement|trading standards)\b",
        r"\b(?:damaged|broken|faulty|crack(?:ed)?|scratched|warped|come (?:off|loose|apart)|hours? late"
        r"|never (?:arrived|came|turned up)|(?:nobody|no one) (?:has )?(?:called|came|turned up))\b",
    ),
    "delivery": (
        r"\b(?:(?:packing|d[ei]spatch|advice|consignment) (?:note|slip|list)"
        r"|goods received|proof of delivery)\b",
        r"\b(?:(?:qty|quantity) (?:shipped|delivered|sent|supplied)"
        r"|received by|signed for|back-?order(?:ed)?)\b",
    ),
    "invoice receipt bill": (
        rf"\b(?:(?:amount|total|balance) (?:due|paid|payable)|you (?:paid|owe)|we(?:'ve| have)? charged"
        rf"|your payment of|paid by card)\b[^.?!]{{0,20}}(?:{_SUM}|\d\.\d\d)",
        rf"\b(?:inc(?:l|luding|ludes)?\.? vat|vat (?:of|at))\b[^?!]{{0,12}}{_SUM}"
        rf"|{_SUM}[\d.,]* (?:of )?vat\b",
    ),
}
_PATTERNS = {nouns: [re.compile(sign) for sign in signs] for nouns, signs in _SIGNS.items()}
# An advert borrows all of these phrases, and a quotation some.
_SELLING = re.compile(
    r"\b(?:unsubscribe|free (?:trial|demo)|(?:book|order|shop|buy) (?:now|today)|special offer|webinar"
    r"|quot(?:e|ation)|estimate)\b|% off\b"
)


def signs_in(text: str) -> dict[str, int]:
    """The kinds of letter that it shows most signs of, with how many. A complaint may quote an order."""
    text = " ".join(text.casefold().replace("’", "'").split())
    if _SELLING.search(text):
        return {}
    shown = {nouns: sum(bool(sign.search(text)) for sign in signs) for nouns, signs in _PATTERNS.items()}
    return {nouns: signs for nouns, signs in shown.items() if signs == max(shown.values())}
