"""A field as the reader looks for it: the shape of its value, and every name that it goes by."""

from dataclasses import dataclass
from enum import StrEnum
from math import prod

from django.utils.functional import cached_property

from agents.fields import Field, FieldType
from agents.skills.described import thesaurus
from agents.skills.described.wording import (
    SMALL_WORDS,
    Word,
    Words,
    clash,
    label_words,
    likeness,
    senses_of,
    words_of,
)
from agents.skills.lessons import Place
from agents.skills.pages.words import fold

# How well a value's surroundings say that it is the one wanted.
RULED = 1.3  # the owner's instruction names its label
VERBATIM = 1.2  # the job file names its label, word for word
TAUGHT = 1.15  # or nearly so
STAND_IN = 0.79  # its label has a sense that will do, for want of its own
PLAIN = 0.7  # enough to settle it with no model
LIKELY = 0.45  # enough if the model agrees
UNNAMED = 0.2  # nothing near it says what it is
FAINT = 0.1
NEVER = -1.0
TIE = 0.02  # scores that are closer than this are level


class Shape(StrEnum):
    """What sort of text a text field holds, going by its name."""

    REFERENCE = "reference"
    ADDRESS = "address"
    POSTCODE = "postcode"
    PHONE = "phone"
    EMAIL = "email"


Sort = FieldType | Shape

_HEADS_OF: dict[Sort, set[str]] = {
    FieldType.DATE: {"date"},
    FieldType.TIME: {"time"},
    FieldType.MONEY: {"amount"},
    FieldType.NUMBER: {"reference", "quantity", "amount"},
    FieldType.NAME: {"name"},
    FieldType.TEXT: {"name"},
    FieldType.NI_NUMBER: {"reference"},
    FieldType.VAT_NUMBER: {"reference"},
    FieldType.TAX_NUMBER: {"reference"},
}
# A bare "Date" or "Name" may be labelled with one of these senses and still be the one meant.
_USUAL: dict[Sort, frozenset[str]] = {
    FieldType.DATE: frozenset({"issue", "visit", "offence"}),
    FieldType.TIME: frozenset({"visit", "offence"}),
    Shape.REFERENCE: frozenset({"issue", "note"}),
    FieldType.MONEY: frozenset({"total", "paid"}),
    FieldType.NUMBER: frozenset({"total"}),
    FieldType.NAME: thesaurus.SUBJECTS,
    Shape.PHONE: thesaurus.SUBJECTS,
    Shape.EMAIL: thesaurus.SUBJECTS,
    Shape.ADDRESS: thesaurus.SUBJECTS | {"place", "current"},
}


@dataclass(frozen=True, eq=False)
class Wanted:
    field: Field
    reads: str
    ruled: tuple[Words, ...] = ()
    forbidden: tuple[Words, ...] = ()

    @cached_property
    def topic(self) -> Words:
        """What the job reads. On a delivery note, "Delivery date" is the date."""
        return self.core_of(label_words(self.reads))

    @cached_property
    def words(self) -> Words:
        return label_words(self.field.label)

    @cached_property
    def sort(self) -> Sort:
        if self.field.type is not FieldType.TEXT:
            return self.field.type
        heads, senses = {word.head for word in self.words}, senses_of(self.words)
        for shape in reversed(Shape):
            if shape.value in heads:
                return shape
        if {word.text for word in self.words} & {"registration", "reg", "serial", "sku"}:
            return Shape.REFERENCE
        if {word.text for word in self.words} & {"property", "premises"} and len(self.words) == 1:
            return Shape.ADDRESS
        is_a_party = all(
            word.senses & (thesaurus.SUBJECTS | thesaurus.ISSUERS) for word in self.core_of(self.words)
        )
        return FieldType.NAME if is_a_party and (senses or "name" in heads) else FieldType.TEXT

    @property
    def has_a_shape(self) -> bool:
        """Whether code can tell its values from other words, with no label to help."""
        return self.sort not in (FieldType.TEXT, FieldType.PASSAGE) and not self.field.options

    @cached_property
    def heads(self) -> set[str]:
        implied = {self.sort.value} if isinstance(self.sort, Shape) else _HEADS_OF.get(self.sort, set())
        placed = {"address"} if "place" in senses_of(self.words) else set()
        return implied | placed | {word.head for word in self.words if word.head}

    @cached_property
    def own(self) -> Words:
        """The words that tell it from any other value of its sort. A bare "Date" has none."""
        return tuple(word for word in self.core_of(self.words) if not self._is_idle(word))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(label for label in self.field.also_called if label not in tuple(Place))

    @cached_property
    def taught(self) -> tuple[Words, ...]:
        return tuple(map(label_words, self.labels))

    @staticmethod
    def core_of(words: Words) -> Words:
        return tuple(word for word in words if not word.head)

    def is_called(self, label: str) -> bool:
        """Whether the job file itself gives it this label, with no synonym to stand between them."""
        said = fold(label)
        if any(said == fold(name) for name in (self.field.label, *self.labels)):
            return True
        words = label_words(label)
        names = (self.words, *self.taught, *self.ruled)
        return bool(words) and any(_is_same(name, words) and _shares_a_word(name, said) for name in names)

    def fit(self, label: str) -> float:
        """How surely this label names it."""
        words = label_words(label)
        if not words:
            return 0
        if any(self._fit(name, words) >= 1 or _is_same(name, words) for name in self.forbidden):
            return NEVER
        # A taught label is one page's wording. A synonym for it would be a guess upon a guess.
        taught = [name for name, its in zip(self.taught, self.labels, strict=True) if _overlap(its, label)]
        for names, score in ((self.ruled, RULED), (taught, TAUGHT)):
            if any(_is_same(name, words) for name in names):
                return score
        if not self.own and "offence" in senses_of(self.topic) & senses_of(words):
            return self._fit(self.words, words) * 1.2  # when it happened, rather than when it was written up
        is_its_event = {word.text for word in self.core_of(self.words)} == {"event"}
        if is_its_event and "booked" in {word.text for word in words}:
            return FAINT
        near = (fit for name in (*self.ruled, *taught) if (fit := self._fit(name, words)) >= PLAIN)
        fit = max([self._fit(self.words, words), *near])
        return STAND_IN if fit < STAND_IN and self._stands_in(words) else fit

    def _stands_in(self, label: Words) -> bool:
        """Whether every telling word of the label can do duty for one of its own, and none is left over."""
        mine = self.own or self.core_of(self.words)
        theirs = [word for word in self.core_of(label) if not self._is_idle(word)]
        theirs = [word for word in theirs if word.text not in SMALL_WORDS]
        if not (mine and theirs) or {word.head for word in label if word.head} - self.heads:
            return False

        def serves(word: Word, own: Word) -> bool:
            others = (thesaurus.STAND_INS.get(sense, frozenset()) for sense in own.senses)
            return bool(word.likeness(own)) or any(word.senses & senses for senses in others)

        return all(any(serves(word, own) for own in mine) for word in theirs) and all(
            any(serves(word, own) for word in theirs) for own in mine
        )

    @property
    def is_particular(self) -> bool:
        """Whether a page that gave it would surely say so, as it would of an expiry or an order number."""
        return bool(self.senses & thesaurus.QUALIFIERS or (self.own and self.sort is Shape.REFERENCE))

    @cached_property
    def qualifiers(self) -> frozenset[str]:
        """The senses that make a value some other one. An amount is no less itself for being due."""
        is_timely = self.sort in (FieldType.DATE, FieldType.TIME)
        senses = thesaurus.TIMELY | {"other"} if is_timely else thesaurus.QUALIFIERS
        return senses - self.senses - ({"due"} if len(self.own) > is_timely else set())

    @cached_property
    def senses(self) -> frozenset[str]:
        return senses_of(self.core_of(self.words))

    def is_named_in(self, text: str) -> bool:
        said, name = words_of(text), self.own or self.core_of(self.words)
        is_cued = any(thesaurus.CUES.get(sense, set()) & senses_of(said) for sense in self.senses)
        return is_cued or (bool(name) and all(likeness(word, said) for word in name))

    def _fit(self, name: Words, label: Words) -> float:
        if "".join(word.stem for word in name) == "".join(word.stem for word in label):
            return 1
        if "".join(word.text for word in name) == "".join(word.text for word in label):
            return 1
        heads = {word.head for word in label if word.head}
        mine, theirs = self.core_of(name), self.core_of(label)
        is_other_sort = bool(heads) and not heads & self.heads
        if clash(mine, theirs) or (
            is_other_sort and (heads != {"reference"} or self.sort is not FieldType.TEXT)
        ):
            return NEVER
        matched = [like for word in mine if (like := likeness(word, theirs))]
        missing = [word for word in mine if not likeness(word, theirs)]
        extra = [word for word in theirs if not likeness(word, mine)]
        strange = [word for word in extra if not self._is_idle(word) and not self.is_usual(word)]
        lacking = [word for word in missing if not self._is_idle(word)]
        if senses_of(tuple(strange)) & self.qualifiers - senses_of(mine):
            return FAINT * 3 if matched else NEVER
        score = min(matched, default=1) * 0.93 ** (len(missing) + len(extra) - len(strange) - len(lacking))
        if heads and (named := {word.head for word in name if word.head}) and not heads & named:
            score *= 0.9  # a quantity may be headed "No", but "Qty" comes first
        if is_other_sort:
            score *= 0.75 * bool(matched)
        if any(likeness(word, theirs) for word in mine if not self._is_idle(word)) or (
            matched and not lacking
        ):
            loss = prod(0.4 if word.senses & thesaurus.QUALIFIERS else 0.8 for word in lacking)
            return score * loss * 0.8 ** len(strange) * (0.75 if lacking and strange else 0.99)
        if strange:
            return FAINT if lacking or not heads else 0.35
        if lacking:
            is_the_subject = all(word.senses & _USUAL.get(self.sort, frozenset()) for word in lacking)
            return score * (0.8 if is_the_subject else 0.35) if heads or matched else FAINT
        names_its_sort = heads or self.sort not in (FieldType.TEXT, FieldType.PASSAGE)
        return score * (0.95 if heads else 0.85) if names_its_sort else FAINT

    def _is_idle(self, word: Word) -> bool:
        initials = (
            "".join(each.text[0] for each in words) for words in (self.topic, self.core_of(self.words))
        )
        is_topic = likeness(word, self.topic) or (len(word.text) > 1 and word.text in initials)
        is_light = self.field.type is FieldType.YES_NO and word.text in thesaurus.LIGHT
        return bool(is_topic) or is_light or word.text in thesaurus.NEUTRAL

    def is_usual(self, word: Word) -> bool:
        is_bare = not self.own or self.sort in (FieldType.MONEY, FieldType.NUMBER)
        is_an_event = self.senses & {"offence", "booking"} and "issue" in word.senses
        if is_an_event or word.senses & thesaurus.QUALIFIERS:
            return False
        return is_bare and bool(word.senses & _USUAL.get(self.sort, frozenset()))


def _overlap(one: str, other: str) -> bool:
    """Whether a word of the one begins as a word of the other does. A scan may lose the spaces."""
    return any(word[:4] in fold(other) for word in fold(one).split())


def _shares_a_word(name: Words, folded: str) -> bool:
    return all(word.stem in folded for word in Wanted.core_of(name) or name)


def _is_same(name: Words, label: Words) -> bool:
    """Whether they differ in no more than a word for the sort of value: "Received" and "Date received"."""
    mine, theirs = ({word.stem for word in Wanted.core_of(words) or words} for words in (name, label))
    heads = [{word.head for word in words if word.head} for words in (name, label)]
    return mine == theirs and (not all(heads) or heads[0] == heads[1])
