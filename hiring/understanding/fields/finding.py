"""Which of a job's fields the owner's words refer to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from agents.fields import Field, FieldType
from hiring.drafts.sketch import Sketch
from hiring.knowledge.kinds import KINDS
from hiring.knowledge.labels import HINTS, type_of
from hiring.roles import ROLES
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import WORD, senses, terms
from hiring.understanding.words.vocabulary import SMALL_WORDS, has

LONGEST_MENTION = 5  # words
_ADDS_NOTHING = frozenset({"name", "amount", "number", "column", "field"})
_TOLD_BY_TYPE = (FieldType.NAME, FieldType.DATE, FieldType.MONEY, FieldType.PASSAGE, FieldType.TIME)


@dataclass(frozen=True)
class Mention:
    field: Field
    start: int
    end: int


def by_rank(sketch: Sketch) -> list[Field]:
    """Its fields with those that matter first, and with a starter role's other names for them."""
    called = ROLES[sketch.skill].called if sketch.skill in ROLES else {}
    return [
        field.model_copy(update={"also_called": (*field.also_called, *called.get(field.name, ()))})
        for field in dict.fromkeys((*sketch.what_matters, *sketch.fields))
    ]


def which(phrase: str, fields: Sequence[Field]) -> Field | None:
    """The field that the whole phrase names. "Date" may be the due date, but "due date" is not "Date"."""
    for reduce in (terms, senses):
        said = reduce(phrase)
        names = [(field, reduce(field.label)) for field in fields]
        names += [(field, reduce(other)) for field in fields for other in field.also_called]
        fits = (
            *(field for field, name in names if said == name),
            *(field for field, name in names if name < said and said - name <= _harmless(field)),
            *(
                field
                for field, name in names
                if said < name and (phrase in HINTS or type_of(phrase) in (None, field.type))
            ),
        )
        if said and fits:
            return fits[0]
    return next((field for field in fields if plain(field.label) == phrase), None)


def meant_by(phrase: str, fields: Sequence[Field]) -> Field | None:
    """As `which`, and "who it is from" or "when" is the first field that could answer that."""
    asks = has("who|whos|person|when|how much|why|what", phrase) and type_of(phrase) in _TOLD_BY_TYPE
    is_general = asks and "expiri" not in senses(phrase)
    by_type = (field for field in fields if is_general and field.type is type_of(phrase))
    named = (
        found.field for found in mentions(phrase, fields) if asks and found.field.type is type_of(phrase)
    )
    return which(phrase, fields) or next(named, None) or next(by_type, None)


def mentions(text: str, fields: Sequence[Field]) -> list[Mention]:
    """In the order they come. Where two overlap the longer wins: "VAT amount" is not also the amount."""
    return list(_mentions(text, fields))


def _mentions(text: str, fields: Sequence[Field]) -> Iterator[Mention]:
    found, at = list(WORD.finditer(text)), 0
    while at < len(found):
        first, before = found[at], found[at - 1] if at else None
        is_qualified = before and before.end() + 1 == first.start() and terms(before[0]) & _qualifiers()
        for last in reversed(range(at, min(at + LONGEST_MENTION, len(found)))):
            phrase = text[first.start() : found[last].end()]
            if _could_be_a_name(phrase, fields) and (field := which(phrase, fields)):
                if not (is_qualified and last == at and senses(phrase) <= {"date", *_ADDS_NOTHING}):
                    yield Mention(field, first.start(), found[last].end())
                at = last
                break
        at += 1


def _could_be_a_name(phrase: str, fields: Sequence[Field]) -> bool:
    if any(
        phrase == plain(name) for field in fields for name in (field.label, *field.also_called) if " " in name
    ):
        return True
    said = phrase.split()
    if said[0] == "how" or has("runs? out|ran out|running out", " ".join(said[:2])):
        return len(said) == 2
    return "," not in phrase and SMALL_WORDS.isdisjoint({*said} - {"of"} | {said[0], said[-1]})


def _harmless(field: Field) -> frozenset[str]:
    """Words that can be added to its name without making it another thing."""
    return {
        FieldType.NAME: terms("name"),
        FieldType.TEXT: terms("name number"),
        FieldType.DATE: terms("date"),
        FieldType.MONEY: terms("amount figure"),
        FieldType.NUMBER: terms("number quantity amount reading"),
    }.get(field.type, frozenset()) | terms("column field")


@cache
def _qualifiers() -> frozenset[str]:
    """Words such as "due", which make a different thing of the word after them."""
    labels = (field.label.split() for kind in KINDS for field in kind.fields)
    return terms(" ".join(label[0] for label in labels if len(label) > 1))
