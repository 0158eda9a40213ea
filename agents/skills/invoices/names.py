"""Telling the name of a business from an address, a label or a slogan, and one name from another."""

import re
from functools import lru_cache

from agents.skills.invoices.labels import label
from agents.skills.invoices.lexicon import Word
from agents.skills.invoices.origin import UK_POSTCODE
from agents.skills.pages.words import fold
from agents.values.amounts import find_amounts
from agents.values.dates import find_dates

LONGEST = 70
LEGAL_FORM = (
    r"(?:(?i:(?:pty|pte|co)\.? (?:ltd|limited)\.?|ltd\.?|limited|plc|p\.l\.c\.|llp|llc|l\.l\.c\.|inc\.?"
    r"|incorporated|corp\.?|corporation|gmbh(?: & co\.? kg)?|sarl|s\.[aà] ?r\.l\.?|eurl|sasu|bvba|s\.r\.l\.?"
    r"|sdn\.? ?bhd\.?|bhd|sp\. z o\.o\.|s\.p\.a\.?|v\.o\.f\.?|& co\.?|& sons?|unlimited company)"
    r"|CIC|AG|KG|OHG|GbR|UG(?: \(haftungsbeschränkt\))?|e\.K\.|e\.V\.|SAS|S\.A\.S\.?|S\.?[AL]\.?(?:[UP]\.?)?"
    r"|[BN]\.?V\.?|VOF|SRL|AB|ApS|A/S|Oy|OÜ|UAB|DAC|SE"
    r"|C\.B\.?|S\.C\.P?\.?|S\. ?Coop\.?|SNC|EIRL|SCOP|SELARL|eG|e\.U\.|gGmbH"
    r"|PartG(?: mbB)?|Lda\.?|L\.?P\.?|C\.I\.C\.)"
    r"(?:,? (?:UK|London|Irish) [Bb]ranch| \((?:UK|London|Irish) [Bb]ranch\))?"
)
_ENDS_LEGALLY = re.compile(rf"(?:[ ,-]{{1,2}}{LEGAL_FORM})+$")
_THEN_A_TOWN = re.compile(r" (?:AG|GmbH|KG) [A-ZÄÖÜ][a-zäöüß]+$")
_STREET = re.compile(
    r"\b(street|st|road|rd|lane|ln|avenue|ave|drive|close|way|place|square|terrace|court|crescent|park"
    r"|estate|house|unit|suite|floor|box|row|rue|chemin|boulevard|bd|allee|calle|avenida|avda|plaza|paseo|jalan"
    r"|\w*(strasse|str|weg|platz|gasse|straat|laan|plein|gracht|kade))\b"
)
_PLACE_OR_PLEASANTRY = re.compile(
    r"(united \w+|uk|usa|england|scotland|wales|(northern )?ireland|great britain|germany|deutschland|france"
    r"|(the )?netherlands|nederland|belgi\w+|spain|espana|london|\w+shire)$"
    r"|(thanks?|dear|hi|hello|welcome|regards|(kind|best|many) (regards|wishes|thanks)|mrs?|ms|herrn?|frau"
    r"|sehr|vielen|merci|bedankt|gracias|page|seite|terms|notes?|powered|tel|phone|e ?mail|www|subject|sent"
    r"|fwd?|re|the (directors?|partners|manager|trustees|secretary)|accounts payable"
    r"|(strictly )?(private (and )?)?confidential|by (e ?mail|post|hand)|sort code)\b"
)
_JOINING = re.compile(r"and|of|the|for|[aày]|d[eu]|de[slnr]|l[ae]s?|e[tn]|van|und")


def has_legal_form(name: str) -> bool:
    return bool(_ENDS_LEGALLY.search(name) or _THEN_A_TOWN.search(name))


def key(name: str) -> str:
    """What is left of a name without its legal form, case and punctuation."""
    words = fold(_ENDS_LEGALLY.sub("", name.strip())).split()
    return " ".join(word for word in words if word not in ("the", "and"))


def same_party(one: str, other: str) -> bool:
    """Whether two keys are one name, allowing for a scan that lost the spaces."""
    return bool(one) and one.replace(" ", "") == other.replace(" ", "")


def shortens(short: str, full: str) -> bool:
    """Whether one key is how a logo would shorten the other."""
    return len(short) >= 2 and f"{full} ".startswith(f"{short} ")


@lru_cache(maxsize=4096)
def is_address(text: str) -> bool:
    if has_legal_form(text) and not text[0].isdigit():
        return False
    numbered = bool(re.search(r"\d", text))
    postcode = re.search(
        rf"{UK_POSTCODE}|\b\d{{4,5}}(?: ?[A-Z]{{2}})? [A-ZÀ-Ý][a-zà-ÿA-Z]|[A-Z]{{2}} \d{{5}}", text
    )
    return bool(postcode or (numbered and (_STREET.search(fold(text)) or re.match(r"\d+\w?,? [A-Z]", text))))


def is_street(text: str) -> bool:
    """Whether it is a line of an address, even with no number."""
    return bool(re.search(r" (lane|road|street|avenue|industrial estate|business park)$", fold(text)))


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    words = text.split()
    if not 2 <= len(text) <= LONGEST or len(words) > 8 or re.search(r"[@:!?=<>%]|www\.|\d{5}", text):
        return False
    if is_address(text) or find_dates(text) or find_amounts(text) or not re.search(r"[^\W\d]{2}", text):
        return False
    lower = [word for word in words if word.islower() and not _JOINING.fullmatch(word)]
    if has_legal_form(text):
        return len(lower) <= 2 and bool(key(text))
    named = label(text)
    is_label = (
        not named.strange or named.ends_with(Word.NUMBER) or label(words[0]).has(Word.INVOICE, Word.CURRENCY)
    )
    if is_label or is_street(text) or _PLACE_OR_PLEASANTRY.match(fold(text)):
        return False
    if re.search(r"\s\d[\d./]*\w?$|\d{4}|^\S*[-/]\d{3}$", text):  # a house number or a reference
        return False
    return len(words) == 1 or (len(lower) <= len(words) // 3 and 3 * named.strange >= len(named.words))
