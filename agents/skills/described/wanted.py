"""A field as the reader looks for it: the shape of its value, and every name that it goes by."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from math import prod

from agents.fields import Field, FieldType
from agents.skills.described import thesaurus
from agents.skills.described.wording import Word, Words, clash, label_words, likeness, senses_of, words_of
from agents.skills.skill import Brief

# How well a value's surroundings say that it is the one wanted.
RULED = 1.3  # the owner's instruction names its label
TAUGHT = 1.15  # the job file names its label
PLAIN = 0.7  # enough to settle it with no model
LIKELY = 0.45  # enough if the model agrees
FAINT = 0.1
NEVER = -1.0

_MARKED = re.compile(
    r"[\"“‘]([^\"“”‘’]{1,40})[\"”’]|(?<!\w)'([^']{1,40})'"
    r"|\b(?:marked|labell?ed|called|headed|named|titled|(?:shown|written|listed|appears?) (?:as|under)"
    r"|next to|beside|under|after|says)(?: as)? (?![\"“‘'])(.{1,40}?)"
    r"(?=[,.;]| (?:not|and|as|for|on|in|is|if)\b|$)"
    r"|\b(?:use|take|not|ignore|is|means) the (?!one\b)(.{1,40}?)"
    r"(?=[,.;]| (?:not|as|for|column|box|instead)\b|$)",
    re.IGNORECASE,
)
_FORBIDS = re.compile(r"\b(?:not|never|ignore|don.t|rather than|instead of)\b[^,;.]*$", re.IGNORECASE)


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
    FieldType.DATE: frozenset({"issue"}),
    FieldType.MONEY: frozenset({"total"}),
    FieldType.NUMBER: frozenset({"total"}),
    FieldType.NAME: thesaurus.SUBJECTS,
    Shape.PHONE: thesaurus.SUBJECTS,
    Shape.EMAIL: thesaurus.SUBJECTS,
    Shape.ADDRESS: thesaurus.SUBJECTS | {"place", "current"},
}


@dataclass(frozen=True, eq=False)
class Wanted:
    field: Field
    topic: Words  # what the job reads: on a delivery note, "Delivery date" is the date
    ruled: tuple[Words, ...] = ()
    forbidden: tuple[Words, ...] = ()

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
    def taught(self) -> tuple[Words, ...]:
        return tuple(map(label_words, self.field.also_called))

    @staticmethod
    def core_of(words: Words) -> Words:
        return tuple(word for word in words if not word.head)

    def fit(self, label: str) -> float:
        """How surely this label names it."""
        words = label_words(label)
        if not words:
            return 0
        if any(self._fit(name, words) >= 1 for name in self.forbidden):
            return NEVER
        for names, score in ((self.ruled, RULED), (self.taught, TAUGHT)):
            if any(_is_same(name, words) for name in names):
                return score
        near = (fit for name in (*self.ruled, *self.taught) if (fit := self._fit(name, words)) >= PLAIN)
        return max([self._fit(self.words, words), *near])

    def is_named_in(self, text: str) -> bool:
        said = words_of(text)
        return bool(self.own) and all(likeness(word, said) for word in self.own)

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
        if senses_of(tuple(strange)) & thesaurus.QUALIFIERS - senses_of(mine):
            return FAINT * 3 if matched else NEVER
        score = min(matched, default=1) * 0.93 ** (len(missing) + len(extra) - len(strange) - len(lacking))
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
        return bool(is_topic) or word.text in thesaurus.NEUTRAL

    def is_usual(self, word: Word) -> bool:
        is_bare = not self.own or self.sort in (FieldType.MONEY, FieldType.NUMBER)
        return is_bare and bool(word.senses & _USUAL.get(self.sort, frozenset()))


def wanted_by(brief: Brief) -> list[Wanted]:
    """The fields that are read from the page. The rest are worked out or written afterwards."""
    topic = Wanted.core_of(label_words(brief.reads))
    wanted = [Wanted(field, topic) for field in brief.fields if not (field.formula or field.is_prose)]
    for instruction in brief.instructions:
        wanted = _instructed(wanted, instruction)
    return wanted


def _instructed(wanted: list[Wanted], instruction: str) -> list[Wanted]:
    """Follow a sentence such as "The date I want is the one marked Received, not the order date"."""
    marks = list(_MARKED.finditer(instruction))
    if not marks or not wanted:
        return wanted

    def named(each: Wanted, text: str) -> tuple[float, int]:
        return sum(likeness(word, words_of(text)) for word in each.words) / max(1, len(each.words)), len(
            each.words
        )

    for text in (_MARKED.sub(" ", instruction), instruction):
        about = max(wanted, key=lambda each: named(each, text))
        if named(about, text)[0] >= 0.5:
            break
    else:
        return wanted
    ruled, forbidden = list(about.ruled), list(about.forbidden)
    for mark in marks:
        label = label_words(mark[mark.lastindex or 0])
        if _FORBIDS.search(instruction[: mark.start(mark.lastindex or 0)]):
            forbidden.append(label)
        elif label and (label != about.words or len(marks) == 1):
            ruled.append(label)
    changed = replace(about, ruled=tuple(ruled), forbidden=tuple(forbidden))
    return [changed if each is about else each for each in wanted]


def _is_same(name: Words, label: Words) -> bool:
    """Whether they differ in no more than a word for the sort of value: "Received" and "Date received"."""
    mine, theirs = ({word.stem for word in Wanted.core_of(words) or words} for words in (name, label))
    heads = [{word.head for word in words if word.head} for words in (name, label)]
    return mine == theirs and (not all(heads) or heads[0] == heads[1])
