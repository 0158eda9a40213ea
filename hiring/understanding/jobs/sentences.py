"""The one sentence that says what the job is. It must never say more than the job file does."""

from collections.abc import Sequence

from agents.fields import Field, FieldType
from hiring.drafts.sketch import Sketch
from hiring.roles import DESCRIBED, ROLES
from hiring.understanding.fields.finding import mentions
from hiring.understanding.fields.things import ASKING
from hiring.understanding.jobs.stating import Chore, is_a_task
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import opens
from office.wording import listed

MOST_WORDS = 22
MOST_NAMED = 7


def own(chore: Chore) -> str | None:
    """The owner's words, if they are a short order that names what it is about."""
    sentence = chore.sentence
    names_it = chore.documents and chore.documents.name.split()[-1] in plain(sentence)
    is_short = 2 < len(sentence.split()) <= MOST_WORDS
    is_an_order = is_a_task(chore.stated) and not opens(r"do|\w+([^s]s|ing)", chore.stated.plain)
    return sentence if is_an_order and names_it and is_short else None


def composed(reads: str, fields: Sequence[Field]) -> str:
    named = [_in_a_sentence(field) for field in fields if field.type is not FieldType.REPLY]
    what = listed(named) if len(named) <= MOST_NAMED else "details of each"
    noting = f"list {what}" if opens(ASKING, plain(what)) else f"list the {what}"
    if len(named) < len(fields):
        return f"Read {reads}, {noting}, and write a reply to each."
    return f"Read {reads} and {noting}."


def standard(sketch: Sketch) -> str:
    return ROLES[sketch.skill].job if sketch.skill in ROLES else composed(sketch.reads, sketch.fields)


def is_outdated(before: Sketch, after: Sketch) -> bool:
    """It was made from things to note that have changed, or it names one that has gone."""
    if not (before.skill == after.skill == DESCRIBED and before.job == after.job != standard(after)):
        return False
    named, still_named = (mentions(plain(after.job), sketch.fields) for sketch in (before, after))
    return before.job == standard(before) or len(still_named) < len(named)


def _in_a_sentence(field: Field) -> str:
    first = field.label.split()[0]
    label = field.label[0].lower() + field.label[1:] if first[1:].islower() else field.label
    if label.endswith("ed by") or label == "from":
        return f"who it was {label}"
    return f"whether {label}" if field.type is FieldType.YES_NO and not opens(ASKING, label) else label
