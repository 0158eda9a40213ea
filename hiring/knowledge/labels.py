"""From what an owner calls a thing to a typed field, so that they never have to know a type."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from django.utils.text import slugify

from agents.fields import Field, FieldType

LONGEST_LABEL = 60

SOURCE = Path(__file__).with_suffix(".toml").read_text("utf-8")
_DATA = tomllib.loads(SOURCE)
ACRONYMS: dict[str, str] = {word.lower(): word for word in _DATA["acronyms"].split()}
SAME: list[list[str]] = [group.split(", ") for group in _DATA["same"]]
HEADS, HINTS = (
    {word: FieldType(kind) for kind, words in _DATA[table].items() for word in words.split()}
    for table in ("heads", "hints")
)
_PHRASES = {
    r"\b(ni (number|no)|national insurance|nino)\b|^ni$": FieldType.NI_NUMBER,
    r"\bvat (reg\w* )?(number|no)\b": FieldType.VAT_NUMBER,
    r"\b(ein|tin|ssn|tax(payer)? id\w*)\b": FieldType.TAX_NUMBER,
    r"^(whether|if|is|was|has|did|does)\b|\?$": FieldType.YES_NO,
    r"^(number of|no of|how (many|long|old|far))\b|\b(vat|tax|interest) rate$": FieldType.NUMBER,
    r"^(site|item|product|course|project|job|file|event) name$": FieldType.TEXT,
    r"\([a-z] ?(to|-) ?[a-z]\)": FieldType.TEXT,
    r"^how much\b": FieldType.MONEY,
    r"\b(party|group|class) size$|%$| in (minutes|hours|days|weeks|months|years)$": FieldType.NUMBER,
    r"^(whats?|why)\b": FieldType.PASSAGE,
    r"^who(s|se)?\b|ed by$": FieldType.NAME,
    r"^when\b|\b(use by|best before|(first|last) day)\b|ed on$": FieldType.DATE,
}


def type_of(label: str) -> FieldType | None:
    """None when the words do not say."""
    label = label.casefold()
    if kind := next((kind for phrase, kind in _PHRASES.items() if re.search(phrase, label)), None):
        return kind
    # In "date of payment" the head comes before the "of".
    parts = re.split(r" (?:of|per|for|in|on|to) ", label)
    words = [word for part in parts for word in reversed(re.findall(r"\w+", part))]
    words = [form for word in words for form in (word, word.removesuffix("s"))]
    kind = next((table[word] for table in (HEADS, HINTS) for word in words if word in table), None)
    return FieldType.DATE if kind is FieldType.TEXT and label.endswith(" due") else kind


def new_field(label: str, kind: FieldType | None = None, *, beside: Iterable[Field] = ()) -> Field:
    """With a name that none of the fields `beside` it has."""
    name, taken = slugify(label).replace("-", "_") or "field", {field.name for field in beside}
    while name in taken:
        name += "_2"
    return Field(name=name, label=capitalised(label), type=kind or type_of(label) or FieldType.TEXT)


def capitalised(text: str) -> str:
    """ "pH" and "eBay" stay as they are."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
