"""Clauses that no reader was sure of. One is kept only if it is plainly a rule, or the owner agrees."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from hiring.drafts.sketch import Doubt, Patch, Sketch
from hiring.knowledge.labels import type_of
from hiring.roles import DESCRIBED
from hiring.understanding import conditions, enquiries, rules, talk
from hiring.understanding.adviser import CHAT, OTHER_JOB, RULE
from hiring.understanding.fields import noting
from hiring.understanding.fields.finding import by_rank, mentions, which
from hiring.understanding.fields.listing import listing_in
from hiring.understanding.hearing import Hearing
from hiring.understanding.jobs import changing, stating
from hiring.understanding.jobs.documents import likely_documents
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import as_typed
from hiring.understanding.words.vocabulary import has, opens

Reading = Callable[[list[Clause], Hearing], object]

MOST_GUESSES = 3
_STORY = r"i|im|ive|we|weve|they|theyre|them|their|it|he|she|my|our|there|theres|each|every|needs?|wants?"
_AGAINST = r"\w+nt|not|no|without|rid|out|off|pointless|useless|unnecessary"


def plain_enough(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, text = situation.sketch, clause.plain
    if has(changing.STARTING_AGAIN, text):
        return Meaning(Patch(outcome=sketch.without_its_job()), "I have cleared the job.")
    if not sketch.skill and has(words.MATTERS, text):
        return Meaning(remark="We will come to what matters once I know the job.")
    if enquiries.is_only_asking(clause) and not situation.is_new_job:
        return Meaning(remark=enquiries.UNANSWERED)
    if unenforced := conditions.unenforceable(clause, situation):
        return unenforced
    if rules.is_rule(clause) and not _is_a_story(clause, situation):
        return rules.keep(clause, sketch)
    if sketch.skill == DESCRIBED and opens("work out|calculate", text):
        remark = f"To {clause.request}, it needs the sum, such as “profit is price minus cost”."
        return Meaning(remark=remark, is_unmet=True)
    if situation.is_new_job and "fields" not in sketch.settled and _is_a_bare_list(clause):
        return noting.note_down(clause, replace(situation, answering="fields"))
    is_other_work = opens(words.OTHER_WORK, text) and not opens(words.READING, text) and has("them", text)
    if situation.is_new_job and is_other_work and sketch.skill == DESCRIBED:
        remark = f"It will list what you ask for. I have left out {quoted(clause.request)}."
        return Meaning(remark=remark, is_unmet=True)
    return None


def _is_a_bare_list(clause: Clause) -> bool:
    found = listing_in(clause, is_expected=True)
    return bool(found and found.clarity > 2 and not (found.is_a_guess or clause.joint))


def _is_a_story(clause: Clause, situation: Situation) -> bool:
    """It has a rule's words, but tells how things are: "I never answer fast enough"."""
    if situation.is_new_job and opens(
        rf"{words.ARRIVING}|i|we|no more|cant|(make sure|ensure) them", clause.plain
    ):
        return True
    is_background = talk.is_aside(clause) or (situation.is_new_job and opens("my|our", clause.plain))
    return is_background and not opens(words.RULE_OPENERS, clause.plain)


def passed_over(clauses: list[Clause]) -> Meaning | None:
    """Most of what follows a job is the job itself, or how the owner came to need it. The rest is named."""
    notes = [
        clause
        for clause in clauses
        if not (clause.joint or clause.reworded or clause.request != clause.text or stating.is_a_task(clause))
        and not (has(_STORY, clause.plain) or talk.is_aside(clause) or enquiries.is_question(clause))
    ]
    remark = "I have not used {}. To keep something as a rule, start with “Rule:”."
    return Meaning(remark=remark.format(_named(notes))) if notes else None


def _named(clauses: list[Clause]) -> str:
    return quoted(clauses[0].text) + (f" and {len(clauses) - 1} more" if clauses[1:] else "")


def as_a_chore(clauses: list[Clause], situation: Situation) -> stating.Chore | None:
    """With no job yet, words that are nothing else may be one."""
    chore = stating.Chore(clauses[0], likely_documents(clauses), clauses)
    if chore.documents:
        return chore
    is_a_job = _meant(clauses) and situation.adviser.topic(chore.words, [OTHER_JOB, CHAT]) == OTHER_JOB
    return chore if is_a_job else None


def ask_about(clauses: list[Clause], hearing: Hearing, read: Reading) -> None:
    meant = _meant(clauses)
    if not hearing.sketch.skill:
        hearing.hear(Meaning(remark="I am not sure what the job is, and I would rather ask than guess."))
    elif hearing.situation.answering in ("voice", "priorities") and len(clauses[0].plain.split()) < 4:
        hearing.hear(Meaning(remark=f"I did not follow {_named(clauses)}. Tap the answer that is nearest."))
    elif meant and not _is_chat(meant, hearing.situation):
        hearing.hear(_what_was_meant(meant, hearing.situation, read))
    elif all(meaning == Meaning() for meaning in hearing.meanings):
        hearing.hear(Meaning(remark="I have changed nothing. To keep that, start with “Rule:”."))


def _meant(clauses: list[Clause]) -> list[Clause]:
    return [clause for clause in clauses if not talk.is_aside(clause) or clause.request != clause.text]


def _is_chat(clauses: list[Clause], situation: Situation) -> bool:
    first, *rest = clauses
    is_short = len(first.plain.split()) < 3
    return (
        not (rest or is_short or stating.is_a_task(first))
        and situation.adviser.topic(first.request, [RULE, CHAT]) == CHAT
    )


def _what_was_meant(clauses: list[Clause], situation: Situation, read: Reading) -> Meaning:
    first, *rest = clauses
    answers = {}
    for guess in islice(_guesses(first, situation.sketch), 0 if rest else MOST_GUESSES):
        trial = Hearing(replace(situation, answering=""))
        read([Clause(guess)], trial)
        if trial.sketch.finished() != situation.sketch.finished():
            answers[guess] = trial.as_an_answer()
    as_rules, them = Hearing(situation), "them as rules" if rest else "it as a rule"
    for clause in clauses:
        as_rules.hear(rules.keep(clause, as_rules.sketch))
    refusals = [meaning.remark for meaning in as_rules.meanings if meaning.patch == Patch()]
    if len(refusals) == len(clauses):
        return Meaning(remark=refusals[0])
    text = "Did you mean one of these?" if answers else f"Shall I keep {them}?"
    answers |= {f"Keep {them}": as_rules.as_an_answer(), "No, change nothing": Patch()}
    remark = " ".join([f"I did not follow {_named(clauses)}, so that has changed nothing.", *refusals[:1]])
    return Meaning(Patch(doubt=Doubt(text=text, answers=answers)), remark)


def _guesses(clause: Clause, sketch: Sketch) -> Iterator[str]:
    """What the words might be asking for, going by what they name, in words that the chat is sure of."""
    text, fields = clause.plain, by_rank(sketch)
    if has("call(ed)?|named?", text) and (name := re.search(r"(?<= )[A-Z][a-z]+", clause.text)):
        yield f"Call it {name[0]}"
    if period := re.search(r"\b(day|week|month)", re.sub(r"daily", "day", text)):
        yield f"Do it every {period[1]}"
    if sketch.skill != DESCRIBED:
        return
    if has(_AGAINST, text):
        yield from (f"Drop {mention.field.label}" for mention in mentions(text, fields))
        return
    for run in map(str.strip, words.RUN.findall(text)):
        if (type_of(run) or run == text) and not which(run, fields):
            yield f"Also note the {as_typed(run, clause.said)}"
