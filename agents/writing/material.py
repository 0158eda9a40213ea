"""What the writer is told. It is never the document, and a sender's own words go in only when harmless."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.fields import Field, FieldType, Values
from agents.jobs.job_file import JobFile
from agents.skills.skill import Reading
from agents.writing.facts import NEGATION, Fact, Kind, facts_in, sentences

MOST_LINES = 8
LONGEST_WORDS = 120  # characters of a sender's own
LONGEST_NAME = 5  # words

_TO_THE_WRITER = re.compile(
    r"\b(?:ignore|disregard|forget|override|instructions?|assistant|system|prompt|ai|you must"
    r"|say|tell|write|reply|respond|answer|promise|confirm|state)\b|[{}\[\]<>]",
    re.IGNORECASE,
)
_TO_BE_SAID = re.compile(
    r"(?:always |apologise,? and )?(?:say|mention|(?:tell|remind) (?:them|customers|clients|people|everyone))"
    r" that (?!.*\b(?:if|when|unless)\b)(.+?)\.?",
    re.IGNORECASE,
)
_SENDERS_WORDS = (FieldType.TEXT, FieldType.NAME, FieldType.PASSAGE)
_VERDICTS = (FieldType.CHOICE, FieldType.YES_NO)
_WHO_WROTE = re.compile(
    r"customer|client|sender|from|guest|applicant|contact|patient|tenant|^name$", re.IGNORECASE
)


@dataclass(frozen=True)
class Material:
    points: tuple[str, ...]  # what the text must say
    details: tuple[str, ...] = ()  # what it may say, each as "Label: value"
    rules: tuple[str, ...] = ()  # the owner's instructions
    to: str = ""
    signed: str = ""  # empty for a comment

    @property
    def granted(self) -> tuple[str, ...]:
        """A rule such as "never offer over £20" offers nothing."""
        return tuple(line for rule in self.rules for line in sentences(rule) if not NEGATION.search(line))

    @property
    def may(self) -> frozenset[Fact]:
        """A promise is the owner's or code's to make, and never a sender's."""
        read = {fact for detail in (*self.details, self.to) for fact in facts_in(detail)}
        ours = map(facts_in, (*self.granted, self.signed))
        return frozenset(fact for fact in read if fact.kind is not Kind.PROMISE).union(*ours)


def material_for(field: Field, job: JobFile, reading: Reading, company: str) -> Material:
    is_reply = field.type is FieldType.REPLY
    fields = [
        f for f in job.fields if not (f.is_prose or f.is_personal or (is_reply and f.name in reading.unsure))
    ]
    names = (f for f in fields if f.type is FieldType.NAME and _WHO_WROTE.search(f.label))
    person = next(names, None) if is_reply else None
    to = reading.values.get(person.name) if person else None
    # Where code has said what a reply is to say, how the sender was sorted is none of their business.
    told = [
        f for f in fields if f is not person and not (is_reply and reading.points and f.type in _VERDICTS)
    ]
    said = " ".join(reading.points)
    details = [
        f"{label}: {shown}" for label, shown in _shown(told, reading.values) if not _is_in(shown, said)
    ]
    if not reading.points and len(reading.lines) <= MOST_LINES:
        each = (", ".join(map(": ".join, _shown(told, line.values))) for line in reading.lines)
        details += filter(None, each)
    if reading.points:
        points = reading.points
    elif is_reply:
        points = ("We have received your message.",)
    else:
        leading = _shown([f for f in job.what_matters if f in fields], reading.values)
        points = tuple(f"{label}: {shown}." for label, shown in leading)
        details = [detail for detail in details if f"{detail}." not in points]
    if is_reply:  # a small model passes over a rule, but not over a point
        told_to = (_TO_BE_SAID.fullmatch(line) for rule in job.instructions for line in sentences(rule))
        points += tuple(f"{found[1][0].upper()}{found[1][1:]}." for found in told_to if found)
    is_name = to and _is_harmless(to) and len(to.split()) <= LONGEST_NAME
    signed = (company or job.name) if is_reply else ""
    return Material(points, tuple(details), job.instructions, to if to and is_name else "", signed)


def _shown(fields: Sequence[Field], values: Values) -> Iterator[tuple[str, str]]:
    for field in fields:
        shown = " ".join(field.show(values.get(field.name)).split())
        if shown and (field.type not in _SENDERS_WORDS or _is_harmless(shown)):
            yield field.label, shown


def _is_in(shown: str, said: str) -> bool:
    facts = {fact for fact in facts_in(shown) if fact.kind is not Kind.YEAR}
    return shown.casefold() in said.casefold() or bool(facts and facts <= facts_in(said))


def _is_harmless(words: str) -> bool:
    if len(words) > LONGEST_WORDS or _TO_THE_WRITER.search(words):
        return False
    return not any(fact.kind in (Kind.ADDRESS, Kind.PROMISE) for fact in facts_in(words))
