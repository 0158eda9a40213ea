"""Things that code is to work out from others: "short by is ordered minus delivered"."""

import re
from collections.abc import Sequence
from typing import Literal

from agents.fields import Field, FieldType, Formula
from agents.jobs.conditions import Condition
from agents.jobs.formulas import FIGURES
from agents.jobs.job_file import MOST_PRIORITIES
from hiring.drafts.sketch import Patch
from hiring.knowledge.labels import new_field, type_of
from hiring.roles import DESCRIBED
from hiring.understanding.fields import things
from hiring.understanding.fields.finding import which
from hiring.understanding.jobs.documents import kind_of
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import as_typed
from hiring.understanding.words.vocabulary import has

How = Literal["sum", "difference", "product"]

_SIGNS: dict[How, str] = {
    "difference": r"minus|less|take away|-",
    "product": r"times|x|\*|multiplied by",
    "sum": r"plus|added to",
}
_LABELS: dict[How, str] = {"difference": "difference", "product": "total", "sum": "total"}
_ASKING = rf"^(?:(?:work|figure) out|calculate|{words.NOTING})\b\W*"
_NAMED = re.compile(
    r"(?P<label>.+?)(?:,? (?:which is|is|are|as|equals|should be|by doing) | ?[=:(] ?|, | - )(?P<sum>.+)"
)
_NAMED_LAST = re.compile(
    rf"(?P<sum>[^=]+ (?:{'|'.join(_SIGNS.values())}) .+) (?:=|as|gives|makes|to get) (?P<label>.+)"
)
_BETWEEN = re.compile(
    r"(?:the )?(?:difference|gap|(?:number of )?(?:days|hours|nights)) between (.+) and (.+)"
)


def work_out(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, text = situation.sketch, re.sub(_ASKING, "", things.tidied(clause.plain))
    named = _NAMED_LAST.fullmatch(text) or _NAMED.fullmatch(text)
    found = sketch.skill == DESCRIBED and _sum_in(named["sum"].rstrip(")") if named else text)
    if not found:
        return None
    how, phrases = found
    fields = list(sketch.fields)
    for phrase in phrases:
        if not things.already(phrase, fields):
            fields.append(
                new_field(as_typed(phrase, clause.said), type_of(phrase) or FieldType.NUMBER, beside=fields)
            )
    parts = [part for phrase in phrases if (part := things.already(phrase, fields))]
    is_asked_for = has("work out|calculate|minus|multiplied|between", clause.plain) or "=" in text
    if len(set(parts)) < len(phrases) or not (is_asked_for or len(fields) == len(sketch.fields)):
        return None
    # A sum shows that what was taken for words is a figure.
    adds_money = how != "product" and any(part.type is FieldType.MONEY for part in parts)
    figure = FieldType.MONEY if adds_money else FieldType.NUMBER
    parts = [p.model_copy(update={"type": figure}) if p.type is FieldType.TEXT else p for p in parts]
    label = things.tidied(named["label"]) if named else _LABELS[how]
    others = [field for field in fields if field.name not in {part.name for part in parts}]
    earlier = which(label, [field for field in others if field.type in FIGURES]) if named else None
    result = worked_out(earlier or new_field(as_typed(label, clause.said), beside=fields), how, parts)
    unsettled = () if "fields" in sketch.settled else ("fields",)
    return Meaning(_with_result(sketch.fields, parts, result).model_copy(update={"suggests": unsettled}))


def known_gap(clause: Clause, situation: Situation) -> Meaning | None:
    """A sum that goes without saying for such documents, and the rows that it picks out."""
    sketch, kind = situation.sketch, kind_of(situation.sketch.reads)
    if sketch.skill != DESCRIBED or not (kind and kind.gap) or not has(kind.gap.signs, clause.plain):
        return None
    if has(words.MATTERS, clause.plain) or re.search(r"\d", clause.plain):
        return None
    figures = [field for field in sketch.fields if field.type in FIGURES and not field.formula]
    usual = {field.label: field for field in kind.fields}
    parts = [which(label, figures) or usual[label] for label in kind.gap.of]
    result = which(kind.gap.label, sketch.fields) or new_field(kind.gap.label, beside=sketch.fields)
    patch = _with_result(sketch.fields, parts, worked_out(result, "difference", parts))
    changes: dict[str, object] = {}
    if not has("how (many|much)", clause.plain):
        condition = Condition(field=result.name, test="above", value="0")
        changes["only"] = tuple(dict.fromkeys((*sketch.only, condition)))
    if "priorities" not in sketch.settled:
        changes["priorities"] = tuple(dict.fromkeys((result.name, *sketch.priorities)))[:MOST_PRIORITIES]
    unsettled = tuple(line for line in ("fields", "priorities") if line not in sketch.settled)
    return Meaning(patch.model_copy(update=changes | {"suggests": unsettled}))


def worked_out(field: Field, how: How, parts: Sequence[Field]) -> Field:
    is_money = any(part.type is FieldType.MONEY for part in parts)
    changes = {
        "type": FieldType.MONEY if is_money else FieldType.NUMBER,
        "choices": (),
        "per_line": len(parts) > 1 and any(part.per_line for part in parts),
        "formula": Formula(how=how, of=tuple(part.name for part in parts)),
    }
    return field.model_copy(update=changes)


def _sum_in(text: str) -> tuple[How, list[str]] | None:
    if between := _BETWEEN.fullmatch(text):
        ends = [things.tidied(end) for end in between.groups()]
        # From one moment to a later one counts forwards.
        is_a_span = type_of(ends[0]) in (FieldType.DATE, FieldType.TIME)
        return "difference", ends[::-1] if is_a_span else ends
    for how, sign in _SIGNS.items():
        phrases = [things.tidied(part) for part in re.split(rf" (?:{sign}) ", text)]
        if len(phrases) > 1 and all(phrase and things.is_a_thing(phrase) for phrase in phrases):
            return how, phrases
    return None


def _with_result(fields: Sequence[Field], parts: Sequence[Field], result: Field) -> Patch:
    """The result goes after its parts, and before anything that is written about it."""
    merged = {field.name: field for field in (*fields, *parts) if field.name != result.name}
    return Patch(fields=tuple(sorted((*merged.values(), result), key=lambda field: field.is_prose)))
