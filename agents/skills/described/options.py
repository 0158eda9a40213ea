"""Which of a field's few options a page shows: by a tick, by name, or by what a sentence says."""

import re
from collections.abc import Iterator, Sequence

from agents.fields import NO, YES, FieldType
from agents.skills.described.finding import Found
from agents.skills.described.wanted import Wanted
from agents.skills.described.wording import SMALL_WORDS, Words, likeness, senses_of, words_of
from agents.skills.pages.words import fold

TICKED = r"\[ ?[xX✓✔] ?\]|\([xX✓✔]\)|[☒☑✓✔✅■◉]"
TICK_BOX = re.compile(rf"(?P<ticked>{TICKED})|\[[ _]?\]|\( \)|[☐□○]")

_SHORT = re.compile(r"(?i)\w|yes|no")
_YES = re.compile(r"(?:y|yes|true|x|ticked|on$)\b(?! (?:or )?no?\b)")
_NO = re.compile(r"(?:n|no|false|none|not|nil|off$)\b(?! a$)")
_DENIES = re.compile(
    r"\b(?:not?|never|without|nothing|non|nor|\w+n t|rather than|instead of)\b(?! (?:later|longer))"
)
_CLAUSE = re.compile(r"[,;:.!?]| [-–] | (?:but|so|and|just|because) ")


def stated_option(wanted: Wanted, lines: Sequence[str]) -> Found | None:
    """The option given as the answer to a label."""
    if TICK_BOX.search(lines[0]):
        ticked = list(ticks([line for line in lines if TICK_BOX.search(line)]))
        if ticked == [""] and wanted.sort is FieldType.YES_NO:
            return Found(YES)
        if not ticked and wanted.sort is FieldType.YES_NO and TICK_BOX.fullmatch(lines[0]):
            return Found(NO)
        return ticked_option(wanted, ticked)
    if option := _named(wanted, lines[0]):
        return Found(option)
    is_signed = "signed" in senses_of(wanted.words) and re.search(r"[^\W\d]{2}", lines[0])
    return Found(YES) if is_signed and wanted.sort is FieldType.YES_NO else None


def ticked_option(wanted: Wanted, ticked: Sequence[str]) -> Found | None:
    options = list(dict.fromkeys(option for words in ticked if (option := _named(wanted, words))))
    return Found(options[0], doubt="has more than one box ticked" * (len(options) > 1)) if options else None


def ticks(lines: Sequence[str]) -> Iterator[str]:
    """The words that go with each ticked box. Boxes follow them if a line ends with one or opens "A"."""
    for line in lines:
        boxes = list(TICK_BOX.finditer(line))
        words = TICK_BOX.sub("\0", line).split("\0")
        follows = bool(words[0].strip()) and (
            not words[-1].strip() or bool(_SHORT.fullmatch(words[0].strip()))
        )
        yield from (words[at + (not follows)].strip() for at, box in enumerate(boxes) if box["ticked"])


def spoken_of(wanted: Wanted, texts: Sequence[str]) -> list[str]:
    """The options that these sentences speak for. "I do not want a refund" does not speak for a refund."""
    clauses = [clause for text in texts for clause in _CLAUSE.split(text)]
    if wanted.sort is FieldType.YES_NO:
        name = wanted.own or wanted.words
        return sorted({NO if _is_denied(name, each) else YES for each in clauses if _says(name, each)})
    names = {option: _telling(wanted, option) for option in wanted.field.options if option != "other"}
    return [
        option
        for option, name in names.items()
        if any(_says(name, clause) and not _is_denied(name, clause) for clause in clauses)
    ]


def _named(wanted: Wanted, text: str) -> str | None:
    folded = fold(text)
    if wanted.sort is FieldType.YES_NO:
        if _YES.match(folded) or _NO.match(folded):
            return YES if _YES.match(folded) else NO
        return None
    options = {fold(option): option for option in wanted.field.options}
    if folded in options:
        return options[folded]
    # A single letter names an option only at the start, as in "B" or "Statement B".
    lettered = re.match(r"(?:(?i:statement|option|plan|type|band|class) )?([A-Z0-9])\b", text)
    if lettered and fold(lettered[1]) in options:
        return options[fold(lettered[1])]
    whole = [name for name in options if len(name) > 1 and f" {name} " in f" {folded} "]
    if whole and all(name in max(whole, key=len) for name in whole) and not _DENIES.search(folded):
        return options[max(whole, key=len)]
    spoken = spoken_of(wanted, [text])
    return spoken[0] if len(spoken) == 1 else None


def _telling(wanted: Wanted, option: str) -> Words:
    """The words that set an option apart from the others."""
    others = {word for other in wanted.field.options if other != option for word in words_of(other)}
    words = tuple(word for word in words_of(option) if word.text not in SMALL_WORDS and len(word.text) > 1)
    return tuple(word for word in words if word not in others) or words


def _says(name: Words, clause: str) -> bool:
    said = tuple(word for word in words_of(clause) if word.text not in SMALL_WORDS)
    return bool(name) and all(likeness(word, said) for word in name)


def _is_denied(name: Words, clause: str) -> bool:
    denial = _DENIES.search(folded := fold(clause))
    return bool(denial and _says(name[:1], folded[denial.end() :]))
