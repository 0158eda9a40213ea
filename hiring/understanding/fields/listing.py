"""The owner's own list of things to note down."""

import re
from dataclasses import dataclass
from itertools import pairwise

from agents.fields import Field, FieldType
from agents.jobs.formulas import FIGURES
from hiring.drafts.sketch import Patch, Sketch, facts_among
from hiring.knowledge.labels import HEADS, type_of
from hiring.roles import DESCRIBED
from hiring.understanding.fields import things
from hiring.understanding.fields.finding import by_rank, meant_by, mentions
from hiring.understanding.jobs.documents import usual_fields
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.vocabulary import has, opens
from office.wording import listed

LINE = r"(line item|line|item|row|product|day|entry|shift|trip|journey|transaction)"
PER_LINE = rf"(one )?((for|on|of) (each|every)|per(?= (line|item|row)))( single)? {LINE}|line by line"

_WHERE_FROM = re.compile(
    r"\b(?:(?:from|on|in|off|off of|out of|for|of) (?:(?:each|every"
    r"|all)(?: one)?(?: of)? ?)?(?:them|these|those)"
    rf"|(?:from|on|off|for) (?:each|every)(?! {LINE}\b)(?: (?!the\b)\w+)?"
    r"|(?:in|into|on|onto|to) (?:an?|the|my|one) (?:\w+ )?(?:list"
    r"|spreadsheet|table|log|sheet)(?! with| of)|for me)\b"
)
_LEAD = re.compile(
    rf"(?:(?:what |all )?(?:i|we)d? (?:\w+ )?)?(?:{words.NOTING}|read|pull"
    r"|take|(?:need|want|like)(?: to (?:know|see))?)"
    r"(?: down| out| of| is| are)*\b[ :,-]*"
)
_LATER_LEAD = re.compile(
    r": ?| [-–—] |\b(?:them|list|table|spreadsheet|log|record|register),? "
    r"(?:with|of|by|for(?! each)|showing|including|noting|listing|to (?:get|find|note|list)) "
    r"|^(?:the )?(?:columns|fields|details|things)(?: \w+){0,3} (?:are|be) "
)
_ADDING = r"also|too|as well|add|include|plus|^and"


@dataclass(frozen=True)
class Listing:
    phrases: tuple[str, ...]
    per_line: frozenset[str]  # those of them that were said to repeat
    unclear: tuple[str, ...]


def listing_in(clause: Clause, *, is_expected: bool = False) -> Listing | None:
    """With no verb to introduce it, a list must be expected, or be plain to see."""
    text = " ".join(_WHERE_FROM.sub("", clause.plain).split()).strip(" ,:")
    if has(words.MATTERS, text) or (
        opens(words.RULE_OPENERS, text) and not opens("include|only|let me", text)
    ):
        return None
    text = re.sub(r"^.*\b(?:them|one|logged|listed|details) ?\(([^)]*,[^)]*)\).*", r"note \1", text)
    leads_the_list = opens(PER_LINE, text)
    text = re.sub(rf"^(?:{PER_LINE})\W*", "", text)
    for later in reversed(list(_LATER_LEAD.finditer(text))):
        rest = text[later.end() :]
        if (
            not has(PER_LINE, text[: later.start()])
            and (found := _items(rest, leads_the_list))
            and found.phrases[1:]
        ):
            return found
    lead = _LEAD.match(text)
    found = _items(text[lead.end() :] if lead else text, leads_the_list)
    if not found or lead:
        return found
    if opens(rf"({words.ANY_VERB}) (the|my|our|an?|it|them|me)", text):
        return None
    known = sum(bool(type_of(phrase)) for phrase in found.phrases)
    is_added = has(_ADDING, clause.said.casefold()) and (known or len(text.split()) <= 4)
    return found if is_expected or is_added or known > 1 or leads_the_list else None


def note_down(clause: Clause, situation: Situation) -> Meaning | None:
    sketch = situation.sketch
    found = sketch.skill and listing_in(clause, is_expected=situation.answering == "fields")
    if not found:
        return None
    if sketch.skill != DESCRIBED:
        return _for_a_starter_role(found, sketch)
    if situation.answering == "voice" and not has(_ADDING, clause.said.casefold()) and not found.phrases[1:]:
        return None
    is_ours = "fields" not in sketch.settled
    adds = has(_ADDING, clause.said.casefold()) and not (situation.is_new_job and found.phrases[1:])
    narrows = has("just|only|instead", clause.said.casefold()) and not situation.is_new_job
    replaces = not adds and (narrows or (is_ours and len(found.phrases) > 1))
    is_a_focus = is_ours and situation.is_new_job and not replaces
    if is_a_focus and (
        opens("who|whos|what|whats|which|where|why|if", found.phrases[0]) or not type_of(found.phrases[0])
    ):
        return None  # "tell me what is overdue" says what the job is for, and names no box on a page
    patch = _patch(found, clause, situation, replaces=replaces)
    if is_a_focus:
        first = (field.name for field in patch.put or [meant_by(found.phrases[0], sketch.fields)] if field)
        order = tuple(dict.fromkeys((*first, *sketch.priorities)))[: len(sketch.priorities)]
        return Meaning(Patch(put=patch.put, priorities=order, suggests=("fields", "priorities")))
    unclear = f"I could not make out {listed([*map(quoted, found.unclear)])}." if found.unclear else ""
    return Meaning(patch, unclear or ("" if replaces or patch.put else "It notes that already."))


def _items(text: str, all_per_line: bool) -> Listing | None:
    text = re.sub(r",? (?:- )?(?:yes|y) ?(?:/|or) ?(?:no|n)\b(?!\))", " (yes/no)", text)
    pieces = re.split(r"(?:,|;| and | plus )(?![^(]*\))", text)
    if len(pieces) == 1 and len(run := text.split()) > 2 and all(word in HEADS for word in run):
        pieces = run  # "name date hours"
    phrases: list[str] = []
    per_line: set[str] = set()
    unclear = []
    for piece in pieces:
        all_per_line = all_per_line or opens(rf"{PER_LINE}|(each|every) {LINE}s?", piece.strip())
        phrase = things.tidied(words.without(PER_LINE, piece))
        if phrase and things.is_a_thing(phrase):
            phrases.append(phrase)
        elif phrase:
            unclear.append(phrase)
        if all_per_line:
            per_line.add(phrase)
        elif has(PER_LINE, piece):
            per_line |= _those_of_a_line(phrases)
    if not phrases or len(unclear) >= len(phrases):
        return None
    return Listing(tuple(dict.fromkeys(_with_shared_heads(phrases))), frozenset(per_line), tuple(unclear))


def _with_shared_heads(phrases: list[str]) -> list[str]:
    """In "start and end date" the first is a date too, and "start and finish times" are each one time."""
    shared = list(phrases)
    for at, (this, following) in enumerate(pairwise(phrases)):
        pair = re.fullmatch(
            r"(end|finish|departure|check.?out|closing) (date|time|mileage|reading)s?", following
        )
        if pair and " " not in this and this not in HEADS:
            shared[at : at + 2] = [f"{this} {pair[2]}", f"{pair[1]} {pair[2]}"]
    return shared


def _those_of_a_line(phrases: list[str]) -> set[str]:
    """A closing "for each line" reaches back as far as the words that name the line."""
    for at in reversed(range(len(phrases))):
        if type_of(phrases[at]) not in FIGURES:
            is_the_documents = type_of(phrases[at]) in (FieldType.NAME, FieldType.DATE) and phrases[at + 1 :]
            return set(phrases[at + bool(is_the_documents) :])
    return set(phrases)


def _patch(found: Listing, clause: Clause, situation: Situation, *, replaces: bool) -> Patch:
    sketch = situation.sketch
    usual, unclaimed, named = list(usual_fields(sketch.reads)), list(sketch.fields), list[Field]()
    if replaces and not usual and "fields" not in sketch.settled:
        unclaimed = _relied_on(sketch, [])  # the rest were only guesses, and have nothing to lend
    for phrase in found.phrases:
        field = things.already(phrase, unclaimed)
        if field:
            unclaimed.remove(field)
        if not field or (replaces and "fields" not in sketch.settled and not field.formula):
            spare = [field] if field else [one for one in usual if not things.already(one.label, named)]
            made = things.field_for(phrase, clause.said, spare, (*sketch.fields, *named), situation.adviser)
            field = (
                made.model_copy(update={"name": field.name}) if field and field.type is made.type else made
            )
        named.append(field.model_copy(update={"per_line": True}) if phrase in found.per_line else field)
    if not replaces:
        return Patch(fields=sketch.fields, put=tuple(field for field in named if field not in sketch.fields))
    kept = {field.name: field for field in (*named, *_relied_on(sketch, named))}
    fields = tuple(sorted(kept.values(), key=lambda field: (field.is_prose, bool(field.formula))))
    if "priorities" in sketch.settled:
        return Patch(fields=fields)
    return Patch(fields=fields, priorities=facts_among(fields), suggests=("priorities",))


def _relied_on(sketch: Sketch, named: list[Field]) -> list[Field]:
    """What the rest of the job needs, though a new list leaves it out."""
    needed = {name for test in sketch.only for name in (test.field, test.other)}
    needed |= {field.name for field in sketch.fields if field.is_prose}
    for field in reversed((*sketch.fields, *named)):
        if field.formula and (field.name in needed or field in named):
            needed |= set(field.formula.of)
    return [field for field in sketch.fields if field.name in needed - {field.name for field in named}]


def _for_a_starter_role(found: Listing, sketch: Sketch) -> Meaning | None:
    lacking = [phrase for phrase in found.phrases if not is_among(phrase, by_rank(sketch))]
    if not lacking:
        return Meaning(remark="It notes those already.") if found.phrases[1:] else None
    if not any(type_of(phrase) for phrase in lacking if not opens(things.ASKING, phrase)):
        return None
    return cannot_change(sketch, f"pick out {listed([*map(quoted, lacking)])}")


def is_among(phrase: str, fields: list[Field]) -> bool:
    ends = (phrase[m.start :] for m in mentions(phrase, fields) if m.end == len(phrase))
    return bool(meant_by(phrase, fields) or any(end not in ("number", "date", "name") for end in ends))


def cannot_change(sketch: Sketch, wish: str) -> Meaning:
    labels = listed([field.label for field in sketch.fields])
    remark = f"{sketch.name} is trained for this one job, and cannot {wish}. It always notes: {labels}."
    return Meaning(remark=remark, outgrows_the_role=True)
