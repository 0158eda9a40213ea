"""From words such as "over £500" or "unsigned" to conditions that code can check."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from agents.fields import NO, YES, Field, FieldType
from agents.jobs.conditions import Condition
from agents.jobs.formulas import FIGURES, MEASURABLE
from hiring.knowledge.labels import HEADS, HINTS, new_field, type_of
from hiring.understanding.fields.finding import mentions, which
from hiring.understanding.jobs.documents import STATES
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.bounds import CannotTellError, bound_in, in_one_form
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import as_typed, is_english
from hiring.understanding.words.terms import senses, terms
from hiring.understanding.words.vocabulary import has

_COMPARING = {
    "at_least": r"at least|no less than|(?<=on or )after|since|minimum of|>=",
    "at_most": r"at most|no more than|up to|(?<=on or )before|by|until|<=",
    "above": (
        r"over|above|(more|greater|bigger|higher|larger|longer|later"
        r"|warmer|older) than|exceed(s|ing)?|after|>"
    ),
    "below": r"under|below|(less|fewer|smaller|lower|cheaper|earlier|shorter) than|before|<",
    "is_not": r"(doesnt|dont|does not|do not) (match|equal)|differs? from|different (from|to)",
}
COMPARISON = re.compile("|".join(rf"(?<!\w)(?P<{test}>{said})(?![a-z])" for test, said in _COMPARING.items()))
_BEING = re.compile(r" (?:is|=|isn['’]?t) (?:not )?(?P<what>\S+(?: \S+){0,2})$")


def conditions_in(
    clause: Clause, fields: list[Field], *, can_add: bool, says_which: bool
) -> Iterator[Condition]:
    """A field that a condition needs, and the job lacks, is added to `fields`."""
    text = in_one_form(clause.plain)
    signs, compared = list(COMPARISON.finditer(text)), 0
    for at, sign in enumerate(signs):
        before = text[signs[at - 1].end() if at else 0 : sign.start()]
        after = text[sign.end() : signs[at + 1].start() if signs[at + 1 :] else None].strip()
        if condition := _comparison(before, str(sign.lastgroup), after, fields, can_add=can_add):
            if (compared and has("or", before)) or has("or", after):
                raise CannotTellError
            compared += 1
            yield condition
    said = re.sub(r"\bun(?=\w+ed\b|paid)", "", text).split()
    answer = next((word for word in said if HINTS.get(word) is FieldType.YES_NO), None)
    if (
        answer
        and has(f"only|ones|those|any|which|not|\\w+nt|{STATES}", text)
        and says_which
        and can_add
        and not compared
        and not mentions(answer, fields)
    ):
        fields.append(new_field(answer, beside=fields))
    if says_which and not compared and (condition := _state(text, clause, fields)):
        yield condition


def _comparison(
    before: str, test: str, after: str, fields: list[Field], *, can_add: bool
) -> Condition | None:
    measurable = [field for field in fields if field.type in MEASURABLE]
    subjects = [found.field for found in reversed(mentions(before, measurable))]
    value = bound_in(after, test)
    if value is None:
        others = mentions(re.sub("^(the|what (was|we)) ", "", after), measurable)
        if subjects and others and others[0].start == 0 and others[0].field != subjects[0]:
            return _checked(fields, field=subjects[0].name, test=test, other=others[0].field.name)
        return None
    types, typed, test = value
    units = [found.field for found in mentions(" ".join(after.split()[:3]), measurable)]
    fitting = [field for field in (*units, *subjects) if field.type in types]
    is_expiry = types == (FieldType.DATE,) and "expiri" in senses(before)
    unit = re.match(r"-?[\d,.]+ ([a-z]{3,})", after)
    label = "Expiry date" if is_expiry else unit[1] if unit and unit[1] in HEADS and types == FIGURES else ""
    label = label or _subject_in(before, fields)
    if not fitting and not label:
        fitting = [field for field in fields if field.type in types]
    if not fitting:
        label = label or {FieldType.DATE: "Date", FieldType.MONEY: "Amount", FieldType.TIME: "Time"}[types[0]]
        if not can_add or (label == "Amount" and types == FIGURES):
            raise CannotTellError
        # What was taken for words turns out to be a figure.
        taken = which(label, [field for field in fields if field.type is FieldType.TEXT])
        kind = type_of(label) if type_of(label) in types else types[-1]
        fitting = [(taken or new_field(as_typed(label, ""), beside=fields)).model_copy(update={"type": kind})]
        fields[:] = [*(field for field in fields if field is not taken), *fitting]
    return _checked(fields, field=fitting[0].name, test=test, value=fitting[0].parse(typed))


def _subject_in(before: str, fields: list[Field]) -> str:
    """What is being compared, as in "when the pH is" or "only grades"."""
    if (named := mentions(before, fields)) and named[-1].end == len(before.rstrip()):
        return named[-1].field.label if named[-1].field.type is FieldType.TEXT else ""
    found = re.search(r"(?:(\w+) )?(\w+) (?:is|are|was|goes|gets|drops|falls) (?:\w+ly )?$", before)
    is_named = found and found[2] not in words.SMALL_WORDS
    return " ".join(word for word in found.groups() if word and terms(word)) if found and is_named else ""


def _state(text: str, clause: Clause, fields: Sequence[Field]) -> Condition | None:
    """A condition with no comparison in it: an answer, a name, or something that is missing."""
    subject = words.without(words.LEAVING_OUT, text)
    negated = has(
        r"not|no|without|missing|havent|hasnt|isnt|arent|wasnt|werent|didnt|blank|empty|un\w+ed|unpaid",
        subject,
    )
    answers = re.sub(r"\bun(?=\w+ed\b|paid)|^(only |just )?(list|log|show)\b", "", subject)
    said = terms(answers)
    for field in fields:
        chosen = [
            choice
            for choice in field.choices
            if terms(choice.replace("_", " ")) and terms(choice.replace("_", " ")) <= said
        ]
        if (
            len(chosen) == 1
            and len(said - terms(chosen[0].replace("_", " ")) - terms(f"{field.label} list log show marked"))
            == 0
        ):
            return _checked(fields, field=field.name, test="is_not" if negated else "is", value=chosen[0])
        if field.type is FieldType.YES_NO and senses(field.label.split()[-1]) & senses(answers):
            return _checked(fields, field=field.name, test="is", value=NO if negated else YES)
    named = mentions(subject, fields)
    if named and has(r"(with|have|has|got) (no|an?)|without|missing|blank|empty|(dont|doesnt) have", subject):
        return _checked(fields, field=named[-1].field.name, test="is_missing" if negated else "is_given")
    worded = [found.field for found in named if found.field.type in (FieldType.NAME, FieldType.TEXT)]
    if worded and (value := _BEING.search(clause.text.rstrip(".!"))) and not has("or|and", value["what"]):
        test = "is_not" if negated else "mentions"
        return _checked(fields, field=worded[0].name, test=test, value=value["what"].strip('"“”'))
    if quote := re.search(
        r"\b(from|for|by|mention(?:s|ing)?) (?!the |a |an |my |our |their |each |them)([^,]{2,40})$",
        clause.text.rstrip(".!"),
    ):
        is_about_words = quote[1].startswith("mention")
        types = (FieldType.NAME,) if not is_about_words else (FieldType.PASSAGE, FieldType.TEXT)
        fitting = [f for kind in types for f in (*(m.field for m in named), *fields) if f.type is kind]
        is_a_name = is_about_words or quote[2][0].isupper() or not all(map(is_english, quote[2].split()))
        if fitting and is_a_name and not has("or|and", quote[2]):
            return _checked(fields, field=fitting[0].name, test="mentions", value=quote[2].strip('"“”'))
    return None


def _checked(fields: Sequence[Field], **parts: Any) -> Condition:
    condition = Condition(**parts)
    condition.check({field.name: field for field in fields})
    return condition
