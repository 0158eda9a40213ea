"""The fields that a job wants, with the labels that its owner's instructions prefer or rule out."""

import re
from dataclasses import replace

from agents.skills.described.wanted import Wanted
from agents.skills.described.wording import label_words, likeness, words_of
from agents.skills.skill import Brief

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


def wanted_by(brief: Brief) -> list[Wanted]:
    """The fields that are read from the page. The rest are worked out or written afterwards."""
    wanted = [Wanted(field, brief.reads) for field in brief.fields if not (field.formula or field.is_prose)]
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
