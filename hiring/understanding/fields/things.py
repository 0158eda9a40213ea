"""One thing to note down, from the owner's words: "when it runs out" is a date called "Expiry date"."""

import re
from collections.abc import Sequence

from agents.fields import Field, FieldType
from hiring.knowledge.labels import LONGEST_LABEL, new_field, type_of
from hiring.understanding.adviser import Adviser
from hiring.understanding.fields.finding import meant_by, which
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.spelling import as_typed
from hiring.understanding.words.terms import WORD, senses, terms
from hiring.understanding.words.vocabulary import has, opens

ASKING = r"who|whos|whose|what|whats|when|where|which|why|how|whether|if"

_LEADING = re.compile(
    r"^(?:(?:the|their|its|his|her|an?|any|each|every|our|my|also|just|only|plus|and|maybe|then|like|of"
    r"|obviously)\b\W*)+"
)
_TRAILING = re.compile(
    r"(?:\W*\b(?:too|as well|also|please|thanks|etc|really|only|down|noted|logged|recorded"
    r"|listed|written|out of \d+|instead|column|field|is all|will do"
    r"|(?:is|would be) (?:enough|fine|good|handy|useful|nice)|if (?:any|there is one|theres one|given)))+\W*$"
)
_NO_NOUN = (
    r"i|im|we|you|it|they|them|me|us|is|are|was|be|have|has|do|does|can|will|should|must|not|dont|that|thats"
    r"|this|these|those|which|there|so|as|because|everything|anything"
    r"|all|ones?|more|less|than|yes|ok|a|an|my|our"
)
_OPTIONS = re.compile(
    r"(?P<label>.*?) ?\((?P<options>.*)\)|(?:(?:whether|if) .*?)??(?P<bare>\w+(?: or |/)\w+)"
)
_AUXILIARY = (
    r"its?|they(re|ve)?|(s?he|we)(ve)?|is|was|were|are|has|have|had|been|did|does|do|got|the|an?|there"
)


def tidied(item: str) -> str:
    phrase = _TRAILING.sub("", _LEADING.sub("", item.strip(" .,:;!?-"))).strip()
    phrase = re.sub(r"^(can|do|did|does|is|was|are|has|have) (they|it|he|she)\b", r"whether \2 \1", phrase)
    return phrase if opens(ASKING, phrase) else re.sub(r" (who|that|they|we|i) \w+( \w+){0,2}$", "", phrase)


def is_a_thing(phrase: str) -> bool:
    name = re.sub(r" ?\(.*\)", "", phrase)
    if opens(ASKING, name):
        return len(name.split()) <= 8 and len(name) <= LONGEST_LABEL
    is_short = len(name.split()) <= 5 and len(name) <= LONGEST_LABEL
    has_figure = re.search(r"[£$€@]|(?<!\S)\d\d", name)
    starts_well = bool(terms(name)) and name.split()[0] not in words.SMALL_WORDS
    return is_short and starts_well and not has_figure and not has(_NO_NOUN, name)


def field_for(
    phrase: str, said: str, usual: Sequence[Field], beside: Sequence[Field], adviser: Adviser
) -> Field:
    """`usual` are the fields that such documents are known to have, and lend what they know."""
    phrase, choices = _with_choices(phrase)
    is_asked = opens(ASKING, phrase)
    known = None if choices else meant_by(phrase, usual)
    if known and is_asked:
        return known.model_copy(update={"name": new_field(known.name, beside=beside).name})
    label = as_typed(_label_for(phrase) if is_asked else phrase, said)
    kind = FieldType.CHOICE if choices else known.type if known else _type(phrase, label, adviser)
    others = (known.label, *known.also_called) if known else ()
    details = {
        "choices": choices,
        "also_called": tuple(other for other in others if other.casefold() != label.casefold()),
        "per_line": bool(known and known.per_line),
        "varies": kind is FieldType.COMMENT,
    }
    return new_field(label, kind, beside=beside).model_copy(update=details)


def already(phrase: str, fields: Sequence[Field]) -> Field | None:
    return meant_by(phrase, fields) if opens("when|how much", phrase) else which(phrase, fields)


def options_in(text: str) -> tuple[str, ...]:
    text = re.sub(r"^(either|eg|e\.g\.?|one of)\W+", "", text.strip())
    options = tuple(dict.fromkeys(filter(None, map(tidied, re.split(r",| or |/", text)))))
    return options if len(options) > 1 and all(len(option.split()) <= 3 for option in options) else ()


def _with_choices(phrase: str) -> tuple[str, tuple[str, ...]]:
    found = _OPTIONS.fullmatch(phrase)
    if not found:
        return phrase, ()
    options = options_in(found["options"] or found["bare"] or "")
    label = found["label"] or " or ".join(options) or phrase
    if set(options) in ({"yes", "no"}, {"y", "and"}) or "not" in options:
        return f"whether {found['label'] or options[0]}", ()
    if found["bare"] and not opens("whether|if", phrase) and all(map(type_of, options)):
        return label, ()  # "phone or email" is one thing that can be given in two ways
    return label, options


def _type(phrase: str, label: str, adviser: Adviser) -> FieldType:
    if opens("where|which|what (kind|type|sort)", phrase) or not has(_AUXILIARY, phrase):
        phrase = re.sub("^(what|which) ", "", phrase)
    if opens("what", phrase) and (kind := type_of(label)):
        return kind
    return type_of(phrase) or (FieldType.TEXT if opens("where", phrase) else adviser.type_of(label))


def _label_for(question: str) -> str:
    """A question as a column's heading. One with no noun to go by stays a question."""
    asking, *rest = WORD.findall(question)
    nouns = words.without(_AUXILIARY, " ".join(rest))
    if asking == "when" and "expiri" in senses(question):
        return "expiry date"
    if asking == "how" and opens("much|many", nouns):
        counted = nouns.split()[1:]
        lead = ["amount"] if opens("much", nouns) else [] if counted else ["quantity"]
        return " ".join((*lead, *(word for word in counted if word not in words.SMALL_WORDS)))
    if asking in ("whether", "if") and nouns:
        return nouns
    if asking in ("what", "which") and rest and rest[0] not in words.SMALL_WORDS and type_of(rest[0]):
        return str(rest[0])
    if asking == "when":
        return f"date {nouns}".strip() if len(nouns.split()) < 2 else question
    return {"who": "name", "why": "reason", "where": "location"}.get(question, question)
