"""Which rows the owner wants listed: "only ones over £500", "ignore anything under £10"."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from agents.fields import NO, YES, Field, FieldType
from agents.jobs.conditions import Condition
from agents.jobs.formulas import FIGURES, MEASURABLE
from hiring.drafts.sketch import Patch, Sketch
from hiring.knowledge.labels import HEADS, HINTS, new_field
from hiring.roles import DESCRIBED
from hiring.understanding import rules
from hiring.understanding.fields.finding import by_rank, mentions
from hiring.understanding.jobs.documents import STATES
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.bounds import CannotTellError, bound_in, in_one_form
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import is_english
from hiring.understanding.words.terms import senses, terms
from hiring.understanding.words.vocabulary import has, opens

_SELECTING = (
    r"only|just (the )?(ones|those|if|where)|those|ones|anything|anyone|everything|whatever|whoever|which"
    r"|any(?! \w+$)|(^|me |list |show |know |find )(whos?|where)"
    rf"|them (that|with no|without|over|under|above|below)|({STATES}) them"
)
_NOT_A_FILTER = r"warn|alert|ask me|check with|note for me|leave (me )?a note|email|pay|treat|counts? as"
_EVERY_ROW = (
    r"(list|log|show|include) (them all|everything|all of them)|(drop|remove|forget"
    r"|no) (the |that |all )?(conditions?|filters?|limits?)"
)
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
_COMPARISON = re.compile(
    "|".join(rf"(?<!\w)(?P<{test}>{said})(?![a-z])" for test, said in _COMPARING.items())
)
_OPPOSITE = {"above": "at_most", "below": "at_least", "is": "is_not", "is_missing": "is_given"}
_OPPOSITE |= {that: this for this, that in _OPPOSITE.items()}
_PURPOSE = (
    r"(ones|those|anything|any) (that|which|where|with|from|in|due|about)|^only"
    r"|them (that|which) (are|were|have|has|need|\w+nt|\w+ed)"
    rf"|which (of )?(them|ones)|({STATES}) them"
)


def limit(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, text = situation.sketch, clause.plain
    if (
        not sketch.skill
        or has(_NOT_A_FILTER, text)
        or has(words.MATTERS, words.without(words.LEAVING_OUT, text))
    ):
        return None
    if (
        sketch.only
        and not situation.is_new_job
        and re.fullmatch(rf"(?:{_EVERY_ROW})( again| instead)?", text)
    ):
        return Meaning(Patch(only=()))
    if has("flag|highlight", text) and not (situation.is_new_job and sketch.skill == DESCRIBED):
        return None  # unless that is the whole job, when its list is how it points things out
    leaves_out = has(words.LEAVING_OUT, text) or opens("not|no", text)
    says_which = leaves_out or has(_SELECTING, f"{clause.text.casefold()} {text}")
    if not (says_which or situation.is_new_job or (sketch.only and has("make (it|that)|change", text))):
        return None
    fields = by_rank(sketch)
    try:
        found = list(_conditions(clause, fields, can_add=sketch.skill == DESCRIBED, says_which=says_which))
        if leaves_out and found:
            found = [_reversed(found, fields)]
    except (CannotTellError, ValueError):
        return _not_enforced(clause, sketch) if says_which else None
    if not found:
        return None
    replaced = {(new.field, _side(new)) for new in found}
    kept = (old for old in sketch.only if (old.field, _side(old)) not in replaced)
    added = tuple(field for field in fields[len(sketch.fields) :])
    unsettled = () if "fields" in sketch.settled else ("fields",)
    patch = Patch(only=tuple(dict.fromkeys((*kept, *found))), put=added, suggests=unsettled)
    is_exact = any(c.test == "is_not" and c.value and _named(c, fields).type is FieldType.NAME for c in found)
    return Meaning(patch, "That leaves out only that exact name." if is_exact else "")


def unenforceable(clause: Clause, situation: Situation) -> Meaning | None:
    """For what is left once everything else has been tried."""
    is_filter = has(_PURPOSE, clause.plain) or opens(words.LEAVING_OUT, clause.plain)
    return _not_enforced(clause, situation.sketch) if situation.sketch.skill and is_filter else None


def _not_enforced(clause: Clause, sketch: Sketch) -> Meaning:
    kept = rules.keep(clause, sketch)
    if kept.patch.instructions is None:
        return kept
    return Meaning(
        kept.patch,
        f"I cannot turn {quoted(clause.text)} into an exact check, so "
        "it will not filter the list. I have kept "
        "it as guidance only. I can enforce a fixed amount, number, date, "
        "name or answer, such as “only over £500”.",
    )


def _conditions(
    clause: Clause, fields: list[Field], *, can_add: bool, says_which: bool
) -> Iterator[Condition]:
    """A field that a condition needs, and the job lacks, is added to `fields`."""
    text = in_one_form(clause.plain)
    signs, compared = list(_COMPARISON.finditer(text)), 0
    for at, sign in enumerate(signs):
        before = text[signs[at - 1].end() if at else 0 : sign.start()]
        after = text[sign.end() : signs[at + 1].start() if signs[at + 1 :] else None].strip()
        if condition := _comparison(before, str(sign.lastgroup), after, fields, can_add=can_add):
            if (compared and has("or", before)) or has("or", after):
                raise CannotTellError
            compared += 1
            yield condition
    if says_which and has(
        r"(next|last|past|within|coming) (\w+ ){0,2}(days?|weeks?|months?|years?)|soon", text
    ):
        raise CannotTellError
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
    if not fitting and not label:
        fitting = [field for field in fields if field.type in types]
    if not fitting:
        label = label or {FieldType.DATE: "Date", FieldType.MONEY: "Amount", FieldType.TIME: "Time"}[types[0]]
        if not can_add:
            raise CannotTellError
        fitting = [new_field(label, types[-1], beside=fields)]
        fields += fitting
    return _checked(fields, field=fitting[0].name, test=test, value=fitting[0].parse(typed))


def _state(text: str, clause: Clause, fields: Sequence[Field]) -> Condition | None:
    """A condition with no comparison in it: an answer, a name, or something that is missing."""
    subject = words.without(words.LEAVING_OUT, text)
    negated = has(
        r"not|no|without|missing|havent|hasnt|isnt|arent|wasnt|werent|didnt|blank|empty|un\w+ed|unpaid",
        subject,
    )
    said = terms(re.sub(r"\bun(?=\w+ed\b|paid)", "", subject))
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
        if field.type is FieldType.YES_NO and senses(field.label) & senses(" ".join(said) + " " + subject):
            return _checked(fields, field=field.name, test="is", value=NO if negated else YES)
    named = mentions(subject, fields)
    if named and has(r"(with|have|has|got) (no|an?)|without|missing|blank|empty|(dont|doesnt) have", subject):
        return _checked(fields, field=named[-1].field.name, test="is_missing" if negated else "is_given")
    if quote := re.search(
        r"\b(from|mention(?:s|ing)?) (?!the |a |an |my |our |their |each |them)([^,]{2,40})$",
        clause.text.rstrip(".!"),
    ):
        types = (FieldType.NAME,) if quote[1] == "from" else (FieldType.PASSAGE, FieldType.TEXT)
        fitting = [f for kind in types for f in (*(m.field for m in named), *fields) if f.type is kind]
        is_a_name = quote[1] != "from" or quote[2][0].isupper() or not all(map(is_english, quote[2].split()))
        if fitting and is_a_name and not has("or|and", quote[2]):
            return _checked(fields, field=fitting[0].name, test="mentions", value=quote[2].strip('"“”'))
    return None


def _reversed(found: list[Condition], fields: Sequence[Field]) -> Condition:
    """A row must meet every condition, so only one at a time can be turned round."""
    test = _OPPOSITE.get(found[0].test)
    if found[0].test == "mentions" and _named(found[0], fields).type is FieldType.NAME:
        test = "is_not"
    if found[1:] or test is None:
        raise CannotTellError
    return found[0].model_copy(update={"test": test})


def _checked(fields: Sequence[Field], **parts: Any) -> Condition:
    condition = Condition(**parts)
    condition.check({field.name: field for field in fields})
    return condition


def _named(condition: Condition, fields: Sequence[Field]) -> Field:
    return next(field for field in fields if field.name == condition.field)


def _side(condition: Condition) -> str:
    """A new lower limit takes the place of an old one, and so on. Names that are left out add up."""
    sides = {"at_least": "above", "at_most": "below", "is_given": "is_missing", "is_not": condition.value}
    return sides.get(condition.test, condition.test)
