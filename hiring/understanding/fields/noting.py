"""What a list of things to note down does to a job file."""

import re

from agents.fields import Field
from hiring.drafts.sketch import Patch, Sketch, facts_among
from hiring.knowledge.labels import capitalised, type_of
from hiring.roles import DESCRIBED
from hiring.understanding.fields import things
from hiring.understanding.fields.finding import by_rank, meant_by, mentions
from hiring.understanding.fields.listing import ADDING, Listing, listing_in
from hiring.understanding.jobs.documents import usual_fields
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import has, opens
from office.wording import listed

_SWAPS = (
    re.compile(r"(?:swap|replace|switch|exchange) (?P<old>.+?) (?:for|with|by) (?P<new>.+)"),
    re.compile(r"(?P<new>.+?),? (?:instead of|rather than|in place of|not) (?P<old>.+)"),
    re.compile(r"(?:instead of|rather than|not) (?P<old>.+?), (?P<new>.+)"),
)


def note_down(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, said = situation.sketch, clause.said.casefold()
    found = sketch.skill and listing_in(clause, is_expected=situation.answering == "fields")
    if not found:
        return None
    if sketch.skill != DESCRIBED:
        return _for_a_starter_role(found, sketch)
    if situation.answering == "voice" and not has(ADDING, said) and not found.phrases[1:]:
        return None
    is_ours, replaces = "fields" not in sketch.settled, _replaces(found, said, situation)
    is_a_focus = is_ours and situation.is_new_job and not replaces
    if is_a_focus and (opens(things.ASKING, found.phrases[0]) or not type_of(found.phrases[0])):
        return None  # "tell me what is overdue" says what the job is for, and names no box on a page
    patch = _patch(found, clause, situation, replaces=replaces)
    if is_a_focus:
        first = (field.name for field in patch.put or [meant_by(found.phrases[0], sketch.fields)] if field)
        order = tuple(dict.fromkeys((*first, *sketch.priorities)))[: len(sketch.priorities)]
        return Meaning(Patch(put=patch.put, priorities=order, suggests=("fields", "priorities")))
    unclear = f"I could not make out {listed([*map(quoted, found.unclear)])}." if found.unclear else ""
    remark = unclear or ("" if replaces or patch.put or situation.is_new_job else "It notes that already.")
    return Meaning(patch, remark, is_a_guess=found.is_a_guess)


def swap(clause: Clause, situation: Situation) -> Meaning | None:
    """One thing in the place of another, as in "the postcode instead of the address"."""
    sketch = situation.sketch
    said = next(filter(None, (pattern.fullmatch(clause.plain) for pattern in _SWAPS)), None)
    old = said and things.already(things.tidied(said["old"]), sketch.fields)
    new = said and listing_in(Clause(clause.said, reworded=said["new"]), is_expected=True)
    if not (old and new):
        return None
    known = {things.already(phrase, sketch.fields) for phrase in new.phrases}
    if known not in ({None}, {old}):
        return None
    if sketch.skill != DESCRIBED:
        return cannot_change(sketch, "change its columns")
    if old in known:  # "client, not customer"
        return Meaning(Patch(put=(old.model_copy(update={"label": capitalised(new.phrases[0])}),)))
    return Meaning(Patch(put=_patch(new, clause, situation, replaces=False).put, drop=(old.name,)))


def _replaces(found: Listing, said: str, situation: Situation) -> bool:
    """A list takes the place of our own ideas, and of an earlier list that it goes over again."""
    sketch = situation.sketch
    if has(ADDING, said) and not (situation.is_new_job and found.phrases[1:]):
        return False
    repeated = sum(bool(things.already(phrase, sketch.fields)) for phrase in found.phrases)
    if not situation.is_new_job and (
        repeated > 1 or (repeated and len(found.phrases) > 2) or has("just|only", said)
    ):
        return True
    return "fields" not in sketch.settled and len(found.phrases) > 1


def _patch(found: Listing, clause: Clause, situation: Situation, *, replaces: bool) -> Patch:
    sketch = situation.sketch
    usual, unclaimed, named = list(usual_fields(sketch.reads)), list(sketch.fields), list[Field]()
    if replaces and not usual and "fields" not in sketch.settled:
        unclaimed = _relied_on(sketch, [])  # the rest were only guesses, and have nothing to lend
    for phrase in found.phrases:
        field = things.already(phrase, unclaimed)
        if field:
            unclaimed.remove(field)
        is_reworded = field and ("fields" not in sketch.settled or terms(phrase) != terms(field.label))
        if not field or (replaces and is_reworded and not field.formula):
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
