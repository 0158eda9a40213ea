"""Another job, spoken of when there is one already: a change of mind, or a separate hire."""

import re
from itertools import takewhile

from hiring.drafts.sketch import Doubt, Patch, Sketch
from hiring.roles import ROLES
from hiring.understanding.fields.finding import which
from hiring.understanding.fields.listing import listing_in, lists_several
from hiring.understanding.jobs.documents import Documents
from hiring.understanding.jobs.matching import CLEARLY_LIKE, SOMEWHAT_LIKE, likeness
from hiring.understanding.jobs.stating import (
    Chore,
    another_chore,
    are_the_same,
    chores_in,
    is_a_task,
    is_everything,
)
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import MATTERS, RULE_OPENERS, has, opens

STARTING_AGAIN = r"start (again|over|afresh|from scratch)|(different|new|wrong) job|change of plan"
_SECOND_THOUGHTS = (
    rf"{STARTING_AGAIN}|actually|instead|job(?! (number|ref|sheet|title))|i meant?|second thoughts?"
    r"|changed my mind|rather"
    r"|(forget|scrap|scratch|never ?mind) (that|it|the \w+|all that)|^no"
)
_ONE_JOB_EACH = (
    "Each agent has one job, so that it can be examined, and trusted with no more than it needs. "
    "Name your chores in one message, and I will start a separate hire for each."
)
_ANOTHER = re.compile(
    r"\b(?:another|a second|a separate|a different) (?:one|agent|hire|person) (?:to|for|who) (?P<job>.+)",
    re.I,
)


def change_of_mind(message: str, clauses: list[Clause], sketch: Sketch) -> list[Chore]:
    """The chores that are to take this job's place.

    Until a tool has been allowed, to name another job is to put this one right. Later it takes more.
    """
    said = plain(message)
    is_second_thought = has(_SECOND_THOUGHTS, said)
    if (sketch.tools and not is_second_thought) or _ANOTHER.search(said) or has("also|too|as well", said):
        return []
    chores = chores_in(
        [clause for clause in clauses if not opens("forget|scrap|scratch|start", clause.plain)]
    )
    return chores if chores and (has(STARTING_AGAIN, said) or _is_another_job(chores[0], sketch)) else []


def _is_another_job(chore: Chore, sketch: Sketch) -> bool:
    named, current, text = chore.documents, _current(sketch), chore.stated.plain
    if opens(RULE_OPENERS, text) or (named and which(named.name, sketch.fields)):
        return False
    role, score = likeness(text)
    if named is None or named.is_vague:
        return score >= CLEARLY_LIKE and role.skill != sketch.skill and not listing_in(chore.stated)
    is_a_role = (
        named.known is role and role.skill != sketch.skill and not any(map(lists_several, chore.details))
    )
    if is_a_role and score >= SOMEWHAT_LIKE and is_a_task(chore.stated):
        return True
    if current.documents and are_the_same(named, current.documents) and not is_a_role:
        return False
    # "Credit notes are negative" and "name, receipts, date" are about the job in hand.
    is_named_first = (
        named.is_plural and not terms(text[: named.start]) and not text[named.end :].startswith(",")
    )
    is_a_title = is_named_first and not has(
        "is|are|should|must|counts?|go|need|can|have|too", text[named.end :]
    )
    return is_a_title or bool(another_chore(chore.stated, []))


def reworded(clause: Clause, situation: Situation) -> Meaning | None:
    """The same job put another way. With no sign of that, "list credit notes as negative" is a rule."""
    if not (
        situation.sketch.skill
        and is_a_task(clause)
        and has(f"{_SECOND_THOUGHTS}|go through", plain(clause.said))
    ):
        return None
    chore = next(iter(chores_in([clause])), None)
    if (
        chore
        and chore.documents
        and has(rf"(my|our|the|all) {re.escape(chore.documents.name)}", clause.plain)
    ):
        return Meaning(Patch(job=chore.sentence))
    return None


def separate_hire(clause: Clause, situation: Situation) -> Meaning | None:
    if not situation.sketch.skill or situation.is_new_job:
        return None
    if another := _ANOTHER.search(clause.text):
        return set_apart([another["job"]])
    is_chore = is_a_task(clause) and another_chore(clause, [_current(situation.sketch)])
    return set_apart([clause.request.rstrip("?")]) if is_chore else None


def set_aside(clauses: list[Clause], situation: Situation) -> tuple[Meaning | None, list[Clause]]:
    """What to note and what matters, said straight after a separate hire, go with it. The rest stays."""
    for at, clause in enumerate(clauses):
        details = list(takewhile(_is_a_detail, clauses[at + 1 :]))
        if details and (hire := separate_hire(clause, situation)):
            stated = Clause(hire.patch.separate_hires[0])
            words = Chore(stated, None, [stated, *details]).words
            return set_apart([words]), clauses[:at] + clauses[at + 1 + len(details) :]
    return None, clauses


def _is_a_detail(clause: Clause) -> bool:
    return bool(listing_in(clause)) or has(MATTERS, clause.plain)


def everything(clause: Clause, situation: Situation) -> Meaning | None:
    if not is_everything(clause) or (situation.sketch.skill and clause.plain in ("everything", "the lot")):
        return None
    each = Patch(separate_hires=tuple(role.offer for role in ROLES.values()))
    answers = {"Yes, one for each ready-made job": each, "No, I will name them": Patch()}
    return Meaning(
        Patch(doubt=Doubt(text="Shall I start several hires now?", answers=answers)), _ONE_JOB_EACH
    )


def set_apart(chores: list[str]) -> Meaning:
    each = f"{quoted(chores[0])} is a separate hire" if len(chores) == 1 else "the others are separate hires"
    return Meaning(Patch(separate_hires=tuple(chores)), f"Each agent has one job, so {each}.")


def _current(sketch: Sketch) -> Chore:
    name = next(iter(ROLES[sketch.skill].documents), "") if sketch.skill in ROLES else sketch.reads
    stated = Clause(sketch.job)
    return Chore(stated, Documents(plain(name), 0, 0), [stated])
