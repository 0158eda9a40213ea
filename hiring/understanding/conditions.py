"""Which rows the owner wants listed: "only ones over £500", "ignore anything under £10"."""

import re
from collections.abc import Sequence

from agents.fields import Field, FieldType
from agents.jobs.conditions import Condition
from hiring.drafts.sketch import Patch, Sketch
from hiring.roles import DESCRIBED
from hiring.understanding import rules
from hiring.understanding.comparing import COMPARISON, conditions_in
from hiring.understanding.fields.finding import by_rank, which
from hiring.understanding.fields.listing import lists_several
from hiring.understanding.jobs.documents import STATES
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.bounds import CannotTellError, in_one_form
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.vocabulary import has, opens

_SELECTING = (
    r"only|just (the )?(ones|those|if|where)|those|ones|anything|anyone|everything|whatever|whoever|which"
    r"|any(?! \w+$)|(^|me |list |show |know |find )(whos?|where)"
    r"|(tell me|let me know|show me) (if|when)"
    rf"|them (that|with no|without|over|under|above|below)|({STATES}) them"
)
_NOT_A_FILTER = r"warn|alert|ask me|check with|note for me|leave (me )?a note|email|pay|treat|counts? as"
_EVERY_ROW = (
    r"(list|log|show|include) (them all|everything|all of them)"
    r"|(drop|remove|forget|never ?mind|scrap|lose|get rid of"
    r"|no) (the |that |all )?(conditions?|filters?|limits?)"
)
_FROM_TODAY = (
    r"(this|next|last|past|within|coming|in) (\w+ ){0,2}(days?|weeks?|months?|quarters?|years?)(?! (of|or))"
    r"|soon|today|yesterday|tomorrow|recent(ly)?|overdue|out of date|(already|have|has) expired"
    r"|expired (ones|them)"
    r"|(days?|weeks?|months?|years?) (old|ago|late)|about to"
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
        or has(words.MATTERS, words.without(f"{words.LEAVING_OUT}|only cares? about", text))
    ):
        return None
    if not situation.is_new_job and re.fullmatch(rf"(?:{_EVERY_ROW})( again| instead)?", text):
        return Meaning(Patch(only=()), "" if sketch.only else "It lists every row already.")
    if has("flag|highlight", text) and not (situation.is_new_job and sketch.skill == DESCRIBED):
        return None  # unless that is the whole job, when its list is how it points things out
    leaves_out = has(words.LEAVING_OUT, text) or opens("(not|no)(?! (more|less|fewer|later|earlier))", text)
    says_which = (
        leaves_out
        or _opens_with_a_test(text, sketch)
        or opens("not?", text)
        or has(_SELECTING, f"{clause.text.casefold()} {text}")
    )
    if not (says_which or situation.is_new_job or (sketch.only and has("make (it|that)|change", text))):
        return None
    if lists_several(clause) and not COMPARISON.search(words.without("by", text)):
        return None
    if says_which and has(_FROM_TODAY, text):
        return _not_enforced(clause, sketch)
    fields = by_rank(sketch)
    try:
        found = list(conditions_in(clause, fields, can_add=sketch.skill == DESCRIBED, says_which=says_which))
        if leaves_out and found:
            found = [_reversed(found, fields)]
    except (CannotTellError, ValueError):
        return _not_enforced(clause, sketch) if says_which else None
    if not found:
        return None
    replaced = {(new.field, _side(new)) for new in found}
    kept = (old for old in sketch.only if (old.field, _side(old)) not in replaced)
    added = tuple(field for field in fields if field not in by_rank(sketch))
    unsettled = () if "fields" in sketch.settled else ("fields",)
    patch = Patch(only=tuple(dict.fromkeys((*kept, *found))), put=added, suggests=unsettled)
    is_exact = any(c.test == "is_not" and c.value and _named(c, fields).type is FieldType.NAME for c in found)
    return Meaning(patch, "That leaves out only that exact name." if is_exact else "")


def _opens_with_a_test(text: str, sketch: Sketch) -> bool:
    """As in "the amount must be £20 or more"."""
    subject, *compared = COMPARISON.split(in_one_form(text), maxsplit=1)
    named = words.without("the|where|is|are|(must|should|has to|needs to) be", subject)
    return bool(compared and re.search(r"\d", text) and which(named, by_rank(sketch)))


def unenforceable(clause: Clause, situation: Situation) -> Meaning | None:
    """For what is left once everything else has been tried."""
    is_filter = has(_PURPOSE, clause.plain) or opens(words.LEAVING_OUT, clause.plain)
    return _not_enforced(clause, situation.sketch) if situation.sketch.skill and is_filter else None


def _not_enforced(clause: Clause, sketch: Sketch) -> Meaning:
    """Only something to leave out is kept as guidance, since the model can act on that."""
    if has(_FROM_TODAY, clause.plain):
        why = "A condition cannot count from today. Give it a fixed date, such as “only before 1 June”."
    elif has("or", in_one_form(clause.plain)) and not opens(words.LEAVING_OUT, clause.plain):
        why = "A condition cannot be “this or that”, since a row must meet them all. Choose one."
    elif opens(words.LEAVING_OUT, clause.plain):
        return rules.keep(clause, sketch)
    else:
        why = "A condition needs a fixed amount, date, name or answer, such as “only over £500”."
    return Meaning(remark=f"I have not made a condition of {quoted(clause.text)}. {why}", is_unmet=True)


def _reversed(found: list[Condition], fields: Sequence[Field]) -> Condition:
    """A row must meet every condition, so only one at a time can be turned round."""
    test = _OPPOSITE.get(found[0].test)
    if found[0].test == "mentions" and _named(found[0], fields).type is FieldType.NAME:
        test = "is_not"
    if found[1:] or test is None:
        raise CannotTellError
    return found[0].model_copy(update={"test": test})


def _named(condition: Condition, fields: Sequence[Field]) -> Field:
    return next(field for field in fields if field.name == condition.field)


def _side(condition: Condition) -> str:
    """A new lower limit takes the place of an old one, and so on. Names that are left out add up."""
    sides = {"at_least": "above", "at_most": "below", "is_given": "is_missing", "is_not": condition.value}
    return sides.get(condition.test, condition.test)
