"""One thing that a rule demands or a policy says, with the words that are quoted for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.functional import cached_property

from agents.fields import LONGEST_PROSE
from agents.skills.controls.limits import Limit, limits_in
from agents.skills.controls.paragraphs import Paragraph, sentences_in
from agents.skills.controls.stances import Stance, binds, stance_of
from agents.skills.controls.terms import terms_of

OMISSION = " … "
_CLAUSE_END = re.compile(
    r"; |,? (?:and|but) (?=(?:they |it |we )?(?:must|shall|should|will|may|never|is|are)\b)"
)
_VERB = re.compile(r"\b(?:must|shall|should|will|may|is|are)\b")
_REFERS_BACK = re.compile(r"(?:It|They|This|These|Those|Such)\b(?! policy)")


@dataclass(frozen=True)
class Statement:
    quote: str
    text: str
    subject: str = ""  # what it is about, where an earlier clause or sentence said that
    setting: str = ""  # its heading and the rest of its paragraph

    @cached_property
    def terms(self) -> dict[str, str]:
        return terms_of(self.subject) | terms_of(self.text)

    @property
    def limits(self) -> tuple[Limit, ...]:
        return limits_in(self.text)

    @cached_property
    def stance(self) -> Stance:
        return stance_of(self.text)


def statements_in(paragraph: Paragraph) -> Iterator[Statement]:
    """An item in a list is read, and quoted, after the words that introduce the list."""
    lead = sentences_in(paragraph.lead.text)[-1] if paragraph.lead else ""
    sentences = sentences_in(paragraph.text)
    for at, sentence in enumerate(sentences):
        quote, text, subject = sentence, sentence, ""
        if lead and not at:
            quote, text = lead + OMISSION + sentence, sentence if binds(sentence) else f"{lead} {sentence}"
        elif at and _REFERS_BACK.match(sentence):
            quote, subject = f"{sentences[at - 1]} {sentence}", _subject(sentences[at - 1])
        setting = " ".join([paragraph.heading, lead, *sentences[max(0, at - 1) : at + 2]])
        first, *others = _CLAUSE_END.split(text[:LONGEST_PROSE])
        yield Statement(quote[:LONGEST_PROSE], first, subject, setting)
        for clause in others:
            yield Statement(quote[:LONGEST_PROSE], clause, subject or _subject(first), setting)


def _subject(sentence: str) -> str:
    return _VERB.split(sentence)[0]
