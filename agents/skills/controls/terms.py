"""The words that say what a sentence is about, in the form in which they are compared."""

import re
from functools import lru_cache

from agents.skills.controls.limits import without_limits
from agents.skills.pages.words import fold
from agents.values.stems import english_stem

_PHRASES = {
    r"(?:multi|two|2) ?(?:factor|step) (?:authentication|verification)|2fa": "mfa",
    r"back(?:ed|s|ing)? ?ups?": "backup",
    r"anti ?(?:virus|malware)|malware protection": "antivirus",
    r"sign(?:ed|s)? off": "approved",
    r"(?:log|sign) ?(?:in|on)s?": "login",
    r"in writing|written down": "written",
    r"members? of staff|team members?": "staff",
    r"third part(?:y|ies)": "supplier",
    r"personal protective equipment|protective (?:equipment|clothing)": "ppe",
    r"information commissioner(?: s office)?": "ico",
    r"carr(?:y|ied|ies) out|takes? place|in place|in order to|make sure": "",
    r"at all times|as soon as|no longer": "",
}
# Each line's words count as one.
_ALIKE = """
staff employee worker personnel colleague workforce everyone
supplier vendor contractor subcontractor
customer client
manager supervisor management
keep kept retain retention hold held store storage preserve
delete erase destroy destruction dispose disposal discard shred wipe
remove revoke disable deactivate withdraw withdrawn
review reassess revisit
check inspect inspection verify verification examine monitor
approve approval authorise authorize authorisation authorization permission
report notify notification inform tell told
record log register document written write
train training course instruct
password passphrase
data information
incident breach
accident injury
buy bought purchase
pay paid payment
change rotate replace renew
update patch
share disclose reveal
leave left leaver depart departure
start starter join joiner begin hire
answer respond response reply
fix repair remedy rectify
fault defect faulty defective
fridge refrigerator chiller
clean wash sanitise sanitize disinfect
wear worn
fail unsuccessful incorrect wrong
attempt try
inactivity idle inactive
"""
# Grammar, and the words in which any duty may be put.
_EMPTY = """
a an the this that these those it its they them their we us our you your he she his her who whom whose which
what when whenever where while if then than so as of to in on at by for from with within into about and or
nor but also both either all any each every other such own same is are was were be been being am do does did
done has have had having must shall should will would may might can could cannot not never no nobody none
don doesn t s only always there here up out per upon under over through during once again more most least
need require ensure prohibit forbid forbidden allow permit make made use give given take taken provide
complete receive undergo conduct perform undertake maintain set get apply include put go
business company organisation organization firm employer policy person people anyone someone
appropriate relevant suitable adequate proper properly reasonable necessary applicable long length new
minimum maximum unless without until after prior before
"""

_ANY_PHRASE = [(re.compile(rf"\b(?:{phrase})\b"), meant) for phrase, meant in _PHRASES.items()]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return english_stem(re.sub(r"(?<=\w{3})iz(?=e|ing|at)", "is", word))


_SAME = {_stem(word): _stem(line.split()[0]) for line in _ALIKE.splitlines() for word in line.split()}
_SKIPPED = frozenset(map(_stem, _EMPTY.split()))
STAFF = _stem("staff")


@lru_cache(maxsize=8192)
def terms_of(text: str) -> dict[str, str]:
    """Each term, with the word that gave it."""
    words = fold(without_limits(text))
    for phrase, meant in _ANY_PHRASE:
        words = phrase.sub(meant, words)
    stems = ((_stem(word), word) for word in words.split() if not word.isdigit())
    return {_SAME.get(stem, stem): word for stem, word in stems if stem not in _SKIPPED}
