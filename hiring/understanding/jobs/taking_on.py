"""Starting a job file for a chore: from a starter role, or else from the owner's own description."""

import re

from agents.fields import Field
from agents.skills.catalogue import SKILLS
from hiring.drafts.sketch import Doubt, Patch, Sketch, facts_among
from hiring.drafts.starting import starter
from hiring.knowledge.kinds import ANY_KIND
from hiring.knowledge.labels import capitalised, new_field, type_of
from hiring.roles import DESCRIBED, LISTING_TOOLS, NAMES, ROLES, Role, StarterRole
from hiring.understanding.adviser import OTHER_JOB
from hiring.understanding.fields import things
from hiring.understanding.fields.finding import by_rank, which
from hiring.understanding.fields.listing import listing_in, lists_several
from hiring.understanding.fields.noting import is_among
from hiring.understanding.jobs import sentences
from hiring.understanding.jobs.documents import kind_of, senders_in, usual_fields
from hiring.understanding.jobs.matching import (
    CLEARLY_LIKE,
    SOMEWHAT_LIKE,
    example_of,
    is_ruled_out,
    likeness,
    speaks_of,
)
from hiring.understanding.jobs.stating import LONGEST_JOB, Chore
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words.spelling import as_typed, is_english, plain

LONGEST_NAME = 80
ONLY_PAPERWORK = "An agent works from documents and emails: it notes things down, and can write replies."


def role_for(chore: Chore, situation: Situation) -> tuple[StarterRole | None, bool]:
    """The starter role that the chore may be, and whether it surely is: code and the model must agree."""
    documents, said = chore.documents, " ".join(clause.plain for clause in chore.clauses)
    if role := example_of(said):
        return role, True
    known = documents and documents.known
    role, score = likeness(said)
    if documents and isinstance(known, StarterRole):
        # "Donation receipts" are not the receipts that a bookkeeper means.
        is_usual = speaks_of(known, documents.name) or (role is known and score > CLEARLY_LIKE)
        role, is_clear = known, documents.is_exactly_known and is_usual
    elif documents and not documents.is_vague and (known or documents.is_plural):
        sounds_like_its_own = not known and likeness(documents.name)[1] >= SOMEWHAT_LIKE
        if score < CLEARLY_LIKE + bool(known) and not sounds_like_its_own:
            return None, False
        is_clear = False
    elif score < SOMEWHAT_LIKE:
        is_open = score and not any(map(lists_several, chore.details))
        is_like = is_open and situation.adviser.topic(chore.words, [OTHER_JOB, role.skill]) == role.skill
        return role if is_like else None, False
    else:
        is_clear = score >= CLEARLY_LIKE
    wanted, lacking = _things_wanted(chore, role, situation.sketch)
    if lacking > 1 and lacking * 2 >= wanted and score < 2 * CLEARLY_LIKE:
        return None, False
    # Someone who only wants a few things listed may have no price list or calendar to give.
    may_want_less = wanted and SKILLS[role.skill].needs
    if lacking or may_want_less or not is_clear or is_ruled_out(role, said):
        return role, False
    shown = chore.sentence if documents and documents.name in plain(chore.sentence) else chore.words
    return role, situation.adviser.topic(shown, [role.skill, OTHER_JOB]) == role.skill


def as_a_role(role: StarterRole, chore: Chore, sketch: Sketch) -> Patch:
    is_about_its_own = chore.documents and chore.documents.known is role
    return Patch(starter=starter(role, sketch), job=sentences.own(chore) if is_about_its_own else None)


def as_described(chore: Chore, sketch: Sketch) -> Meaning:
    """With no documents named, the job is kept and the owner is asked for them."""
    if chore.documents is None:
        blank = sketch.without_its_job() if sketch.skill else None
        return Meaning(Patch(outcome=blank, job=chore.words[:LONGEST_JOB], suggests=("job",)), ONLY_PAPERWORK)
    reads = as_typed(_plural(chore.documents.name), chore.words)[:LONGEST_NAME]
    if reads == "emails" and (senders := senders_in(plain(chore.words))):
        reads = f"emails from {senders}"
    fields = usual_fields(reads) or ANY_KIND.fields
    role = Role(
        skill=DESCRIBED,
        name=NAMES[0],
        job=sentences.own(chore) or sentences.composed(reads, fields),
        reads=reads,
        fields=fields,
        priorities=facts_among(fields),
        list_name=capitalised(reads),
        tools=LISTING_TOOLS,
    )
    return Meaning(Patch(starter=starter(role, sketch)))


def loosened(sketch: Sketch) -> Patch:
    """A starter role's job as a described one, whose fields the owner may change."""
    reads = sketch.reads or next(iter(ROLES[sketch.skill].documents), "documents")
    unsettled = tuple(line for line in sketch.settled if line != "fields")
    return Patch(outcome=sketch.changed(skill=DESCRIBED, reads=reads, settled=unsettled))


def which_of(role: StarterRole, as_role: Patch, otherwise: Patch) -> Meaning:
    answers = {"Yes, that is the job": as_role, "No, it is something else": otherwise}
    return Meaning(
        Patch(doubt=Doubt(text=f"Is this the job? “{role.job}”", answers=answers)),
        "I want to be sure of the job first.",
    )


def suggested(situation: Situation) -> Meaning | None:
    """For documents of no known kind, the model's ideas take the place of the barest ones."""
    sketch = situation.sketch
    if sketch.skill != DESCRIBED or "fields" in sketch.settled or kind_of(sketch.reads):
        return None
    needed = {name for condition in sketch.only for name in (condition.field, condition.other)}
    asked_for = [field for field in sketch.fields if field not in ANY_KIND.fields or field.name in needed]
    ideas: list[Field] = []
    for label in map(plain, situation.adviser.worth_noting(sketch.reads)):
        is_sound = re.fullmatch(r"[a-z]{2,}( [a-z]{2,}){0,2}", label) and all(map(is_english, label.split()))
        if is_sound and things.is_a_thing(label) and not which(label, (*ideas, *asked_for)):
            ideas.append(new_field(as_typed(label, ""), beside=(*ideas, *sketch.fields)))
    if len(ideas) < 2:
        return None
    fields = (*ideas, *asked_for)
    order = None if "priorities" in sketch.settled else facts_among((*asked_for, *ideas))
    return Meaning(
        Patch(fields=fields, priorities=order, suggests=("fields", *(("priorities",) if order else ())))
    )


def _things_wanted(chore: Chore, role: StarterRole, sketch: Sketch) -> tuple[int, int]:
    """How many things the owner lists to note, and how many of those the role lacks."""
    fields = by_rank(sketch.model_copy(update={"skill": role.skill, "fields": role.fields, "priorities": ()}))
    lists = filter(None, map(listing_in, filter(lists_several, chore.details)))
    wanted = [
        phrase for found in lists for phrase in found.phrases if type_of(phrase) or not found.is_a_guess
    ]
    return len(wanted), sum(not is_among(phrase, fields) for phrase in wanted)


def _plural(name: str) -> str:
    noun, of, rest = name.partition(" of ")
    if noun.endswith("s"):
        return name
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + f"s{of}{rest}"
