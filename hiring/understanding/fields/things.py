"""One thing to note down, from the owner's words: "when it runs out" is a date called "Expiry date"."""

import re
from collections.abc import Sequence

from agents.fields import Field, FieldType
from hiring.knowledge.labels import HEADS, LONGEST_LABEL, new_field, type_of
from hiring.understanding.adviser import Adviser
from hiring.understanding.fields.finding import meant_by, which
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.spelling import as_typed
from hiring.understanding.words.terms import WORD, senses, terms
from hiring.understanding.words.vocabulary import has, opens

ASKING = r"who|whos|whose|what|whats|when|where|which|why|how|whether|if"
WORD_FOR_WORD = " (word for word)"

_LEADING = re.compile(
    r"^(?:(?:the|their|its|his|her|an?|any|each|every|our|my|also|just|only|plus|and|maybe|then|like|of"
    r"|obviously|um+|erm?|oh|with|about|roughly|(?:column|field) for)(?![-/]?\w)\W*)+"
)
_TRAILING = re.compile(
    r"(?:\W*\b(?:too|as well|also|please|thanks|etc|really|only|down|noted|logged|recorded"
    r"|listed|written|out of \d+|instead|is all|will do|any ?more|after all|basically|ta"
    r"|(?<=\w )(?:one|column|field)"
    r"|(?:typed|keyed) (?:up|in)|(?:pulled|picked|copied) out|extracted|captured|thats (?:it|all)"
    r"|nothing else"
    r"|(?:is|would be) (?:enough|fine|good|handy|useful|nice)|if (?:any|there is one|theres one|given)))+\W*$"
)
_NO_NOUN = (
    r"i|im|we|you|it|they|them|me|us|is|are|was|be|have|has|do|does|can|will|should|must|not|dont|that|thats"
    r"|this|these|those|which|there|so|as|because|everything|anything"
    r"|all|ones?(?!-)|more|less|than|yes|ok|a|an|my|our"
)
_SOUND_STARTS = (
    r"other|back|no of|(from|to) (date|time|address)"
    rf"|(down|leave|well|fill|read|off) ({'|'.join(HEADS)})$"
)
_OPTIONS = re.compile(
    r"(?P<label>.*?) ?\((?P<options>.*)\)|(?:(?:whether|if) .*?)??(?P<bare>\w+(?: or |/)[\w-]+)"
)
_AUXILIARY = (
    r"its?|they(re|ve)?|(s?he|we)(ve)?|is|was|were|are|has|have|had|been|did|does|do|got|the|an?|theres?|any"
    r"|our|their|or not"
)
# A question as a column's heading, once its auxiliaries are gone. One that fits none stays a question.
_HEADINGS = {
    r"who": "name",
    r"why": "reason",
    r"where": "location",
    r"when": "date",
    r"how many": "quantity",
    r"how much": "amount",
    r"how old": "age",
    r"how much (cost|charge)s?": r"\1",
    r"how much (\w+ed|paid|spent|due)": r"amount \1",
    r"how many (\w+ed|sold|left|sent)": r"quantity \1",
    r"how many (people|children|staff|\w+s)": r"number of \1",
    r"how many (\w+s) (\w+ed|sold|left|sent)": r"\1 \2",
    r"whos? (\w+ed|sent|paid|made|sold)(?: them)?(?: by)?": r"\1 by",
    r"whos? from": "from",
    r"when due": "due date",
    r"when (start|end|finish|begin)(?:s|es)?": r"\1 date",
    r"when (\w+ed|paid|sent|done|taken)": r"date \1",
    r"when (\w+(?: \w+)?) due": r"\1 due date",
    r"(?:whether|if) (.+)": r"\1",
    r"(?:what|which) ((?:kind|type|sort) of \w+).*": r"\1",
    r"which (?!of)(\w+).*": r"\1",
}
_WHAT_IT_IS = re.compile(r"(?:who|what) (?:the|their|its) (?P<noun>\w+(?: \w+)?) (?:is|was|are|were)")


def tidied(item: str) -> str:
    phrase = _TRAILING.sub("", _LEADING.sub("", item.strip(" .,:;!?-"))).strip()
    phrase = re.sub(
        r"^(can|do|did|does|is|was|are|has|have|will|would) (they|it|he|she)\b", r"whether \2 \1", phrase
    )
    phrase = re.sub(r"^(?:date|day) (?=(?:that |when )?(?:the|our|their|its?|they|we)\b)", "when ", phrase)
    phrase = _WHAT_IT_IS.sub(r"\g<noun>", phrase) if _WHAT_IT_IS.fullmatch(phrase) else phrase
    return phrase if opens(ASKING, phrase) else re.sub(r" (who|that|they|we|i) \w+( \w+){0,2}$", "", phrase)


def is_a_thing(phrase: str) -> bool:
    name = re.sub(r" ?\(.*\)", "", phrase)
    if opens(ASKING, name):
        return len(name.split()) <= 8 and len(name) <= LONGEST_LABEL
    is_short = len(name.split()) <= 5 and len(name) <= LONGEST_LABEL
    has_figure = re.search(r"[£$€@=]|(?<!\S)\d\d(?!\d*-[a-z])", name)
    starts_well = bool(terms(name)) and (
        name.split()[0] not in words.SMALL_WORDS or opens(_SOUND_STARTS, name)
    )
    return is_short and starts_well and not has_figure and not has(_NO_NOUN, name)


def is_crisp(phrase: str) -> bool:
    """It reads like a column's heading, so there is no need to ask whether it was heard aright."""
    name = re.sub(r" ?\(.*\)|(?<= of) the", "", phrase).split()
    stray = words.SMALL_WORDS.intersection(name) - {
        "of",
        "by",
        "in",
        "out",
        "no",
        "to",
        "for",
        "from",
        "or",
        "other",
    }
    if opens(ASKING, phrase):
        return not has(ASKING, " ".join(name[1:]))
    return len(name) <= 4 and not stray


def field_for(
    phrase: str, said: str, usual: Sequence[Field], beside: Sequence[Field], adviser: Adviser
) -> Field:
    """`usual` are the fields that such documents are known to have, and lend what they know."""
    is_quoted = phrase.endswith(WORD_FOR_WORD)
    phrase, choices = _with_choices(phrase.removesuffix(WORD_FOR_WORD))
    heading = _heading_for(phrase) if opens(ASKING, phrase) else phrase
    is_vague = opens(ASKING, phrase) and not terms(phrase)  # "who it is from"
    known = None if choices or is_quoted else meant_by(phrase, usual) if is_vague else which(heading, usual)
    if known and is_vague:
        return known.model_copy(update={"name": new_field(known.name, beside=beside).name})
    label = re.sub(r"(?<=[a-z]{2}[^s'’])s name$", "’s name", as_typed(heading, said))
    if known and known.type is not FieldType.CHOICE and _is_unlike(type_of(heading), known.type):
        known = None  # "order value" is not the number that was ordered
    stated = FieldType.CHOICE if choices else FieldType.PASSAGE if is_quoted else known and known.type
    kind = stated or _type(phrase, heading) or adviser.type_of(label)
    others = (known.label, *known.also_called) if known else ()
    details = {
        "choices": choices,
        "also_called": tuple(other for other in others if other.casefold() != label.casefold()),
        "per_line": bool(known and known.per_line),
        "varies": kind is FieldType.COMMENT,
    }
    return new_field(label, kind, beside=beside).model_copy(update=details)


def already(phrase: str, fields: Sequence[Field]) -> Field | None:
    phrase = phrase.removesuffix(WORD_FOR_WORD)
    if phrase in ("when", "how much"):
        return meant_by(phrase, fields)
    return which(_heading_for(phrase) if opens(ASKING, phrase) else phrase, fields)


def options_in(text: str) -> tuple[str, ...]:
    text = re.sub(r"^(either|eg|e\.g\.?|one of)\W+", "", text.strip())
    options = tuple(dict.fromkeys(filter(None, map(tidied, re.split(r",| or |/", text)))))
    return options if len(options) > 1 and all(len(option.split()) <= 3 for option in options) else ()


def _with_choices(phrase: str) -> tuple[str, tuple[str, ...]]:
    found = _OPTIONS.fullmatch(phrase)
    options = options_in(found["options"] or found["bare"] or "") if found else ()
    if not (found and options):
        return phrase, ()
    label = found["label"] or " or ".join(options) or phrase
    if set(options) in ({"yes", "no"}, {"y", "and"}) or "not" in options:
        return f"whether {found['label'] or options[0]}", ()
    if found["bare"] and not opens("whether|if", phrase) and all(map(type_of, options)):
        return label, ()  # "phone or email" is one thing that can be given in two ways
    return label, options


def _is_unlike(one: FieldType | None, other: FieldType) -> bool:
    return one is not other and {one, other} <= {FieldType.DATE, FieldType.MONEY, FieldType.NUMBER}


def _type(phrase: str, heading: str) -> FieldType | None:
    if opens("which", phrase) and type_of(heading) is FieldType.NUMBER:
        return FieldType.TEXT  # "which days" is not how many
    if opens("what|which|where", phrase):
        return type_of(heading) or FieldType.TEXT
    return type_of(phrase) or type_of(heading)


def _heading_for(question: str) -> str:
    asking, *rest = WORD.findall(question)
    if asking == "when" and "expiri" in senses(question):
        return "expiry date"
    if done_to := re.fullmatch(r"who (?:is|was|gets|got) (\w+ed)", question):
        return done_to[1]  # who is insured is not who insured them
    if asking == "what" and rest and rest[0] in HEADS and rest[1:2] != ["of"]:
        return f"time {rest[-1]}" if rest[0] == "time" and rest[1:] else str(rest[0])
    if (
        asking in ("whether", "if")
        and has("they|s?he|we", question)
        and not has(r"is|are|was|were|\w+ed|paid", question)
    ):
        return f"whether {question.partition(' ')[2]}"
    bare = words.without(_AUXILIARY, question)
    fitting = (found.expand(to) for form, to in _HEADINGS.items() if (found := re.fullmatch(form, bare)))
    return next(fitting, question)
