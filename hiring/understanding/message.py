"""From an owner's message to typed patches.

The job is found first, wherever it was said. Each clause is then read in its light, by the first reader that
is sure of it. What no reader is sure of changes nothing, and is put to the owner.
"""

from dataclasses import replace

from hiring.drafts.sketch import Doubt, Patch
from hiring.roles import StarterRole
from hiring.understanding import (
    conditions,
    leftovers,
    own_agent,
    rules,
    talk,
    tools,
    writing,
)
from hiring.understanding.fields import listing, noting, sums
from hiring.understanding.hearing import Hearing
from hiring.understanding.jobs import changing, lacking, stating, taking_on
from hiring.understanding.jobs.documents import Documents, documents_in, likely_documents
from hiring.understanding.jobs.matching import example_of
from hiring.understanding.jobs.stating import Chore
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.readers import BESIDES, READERS
from hiring.understanding.words import assent
from hiring.understanding.words.clauses import Clause, split
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import NAMING, has


def understand(message: str, situation: Situation) -> list[Meaning]:
    # Only the opening words can answer the question: an "ok" deep in pasted notes does not.
    opening = assent.opening(message)
    answer = talk.yes_or_no(opening, situation)
    hearing = Hearing(replace(situation, sketch=situation.sketch.changed(doubt=None)))
    hearing.hear(answer)
    # A condition on an answer is no rule. With nothing to answer, it is just another thing that was said.
    rest = opening.rest if answer else f"{opening.condition}\n{opening.rest}"
    fallback, rest = writing.fallback_in(rest, hearing.sketch)
    hearing.hear(fallback)
    the_way, clauses = own_agent.set_apart(split(rest), hearing.sketch)
    hearing.hear(the_way)
    sketch = hearing.sketch
    if sketch.skill:
        chores = changing.change_of_mind(message, clauses, sketch)
    else:
        chores = _chores(clauses, situation)
    if chores:
        _take_on(chores, hearing)
    elif situation.sketch.doubt and not (sketch.skill or answer or likely_documents(clauses)):
        _keep_asking(situation.sketch.doubt, clauses, hearing)
    else:
        _carry_on(clauses, hearing)
    return hearing.meanings


def _carry_on(clauses: list[Clause], hearing: Hearing) -> None:
    another_hire, clauses = changing.set_aside(clauses, hearing.situation)
    hearing.hear(another_hire)
    unplaced = _read(clauses, hearing)
    hearing.check_back()
    if not unplaced:
        return
    if not hearing.sketch.skill and (chore := leftovers.as_a_chore(unplaced, hearing.situation)):
        _take_on([chore], hearing)
    else:
        leftovers.ask_about(unplaced, hearing, _read)


def _keep_asking(doubt: Doubt, clauses: list[Clause], hearing: Hearing) -> None:
    """The job is still in question, so whatever is said meanwhile is heard for each way that it may go."""
    trials = {
        tap: Hearing(replace(hearing.situation, sketch=patch.applied_to(hearing.sketch), answering=""))
        for tap, patch in doubt.answers.items()
    }
    unplaced, *_ = [_read(clauses, trial) for trial in trials.values()]
    likelier = next(iter(trials.values()))
    if unplaced:
        likelier.hear(Meaning(remark=f"I did not follow {quoted(unplaced[0].text)}."))
    if likelier.sketch.name != next(iter(doubt.answers.values())).applied_to(hearing.sketch).name:
        hearing.hear(Meaning(Patch(name=likelier.sketch.name)))
    hearing.meanings += [Meaning(remark=meaning.remark) for meaning in likelier.meanings]
    answers = {
        tap: doubt.answers[tap].model_copy(update={"outcome": trial.sketch.changed(doubt=None)})
        for tap, trial in trials.items()
    }
    hearing.hear(Meaning(Patch(doubt=Doubt(text=doubt.text, answers=answers))))


def _chores(clauses: list[Clause], situation: Situation) -> list[Chore]:
    clauses = [c for c in clauses if stating.is_everything(c) or not talk.is_only_talk(c, situation)]
    if clauses and example_of(" ".join(clause.plain for clause in clauses)):
        named = (found for clause in clauses for found in documents_in(clause))
        return [Chore(clauses[0], next(named, None), clauses)]
    chores = stating.chores_in(clauses)
    if (
        not situation.sketch.job
        or not clauses
        or (chores and stating.is_a_task(chores[0].stated) and chores[0].documents)
    ):
        return chores
    # The job was stated earlier, and these words name its documents.
    name = " ".join(word for word in clauses[0].plain.split() if terms(word))
    documents = chores[0].documents if chores else None
    is_a_name = 0 < len(name.split()) <= 4 and not has(f"is|are|theyre|its|{NAMING}", clauses[0].plain)
    if not (documents or is_a_name):
        return chores
    earlier = split(situation.sketch.job)
    stated = next(filter(stating.is_a_task, earlier), earlier[0])
    return [Chore(stated, documents or Documents(name, 0, 0), [*earlier, *clauses])]


def _take_on(chores: list[Chore], hearing: Hearing) -> None:
    chore, *others = chores
    if others:
        hearing.hear(changing.set_apart([other.words for other in others]))
    situation = hearing.situation
    role, is_sure = taking_on.role_for(chore, situation)
    if role and not is_sure:
        as_role, otherwise = (_tried(chore, situation, chosen) for chosen in (role, None))
        hearing.hear(taking_on.which_of(role, as_role, otherwise))
    else:
        _start(chore, hearing, role)


def _start(chore: Chore, hearing: Hearing, role: StarterRole | None) -> None:
    if role:
        hearing.hear(Meaning(taking_on.as_a_role(role, chore, hearing.sketch)))
    else:
        chore = replace(chore, documents=chore.documents or likely_documents(chore.clauses))
        hearing.hear(taking_on.as_described(chore, hearing.sketch))
    if not hearing.sketch.skill:
        return
    hearing.situation = replace(hearing.situation, is_new_job=True, answering="")
    # Whatever else is said may be about the things to note, so those are heard first.
    details = chore.details
    unplaced = _read(sorted(details, key=lambda clause: not listing.listing_in(clause)), hearing)
    afterwards = details[chore.clauses.index(chore.stated) + 1 :]
    hearing.hear(leftovers.passed_over([clause for clause in afterwards if clause in unplaced]))
    hearing.hear(taking_on.suggested(hearing.situation))
    hearing.check_back()


def _tried(chore: Chore, situation: Situation, role: StarterRole | None) -> Patch:
    """All that would follow from taking the chore one way, as a single patch to offer."""
    trial = Hearing(situation)
    _start(chore, trial, role)
    return trial.as_an_answer()


def _read(clauses: list[Clause], hearing: Hearing) -> list[Clause]:
    """Gives back the clauses that nothing could be made of."""
    unplaced = []
    for clause in clauses:
        so_far = len(hearing.meanings)
        if not _place(clause, hearing):
            unplaced.append(clause)
        is_unmet = any(meaning.is_unmet for meaning in hearing.meanings[so_far:])
        if (
            is_unmet
            and hearing.sketch.skill
            and plain(clause.request).strip(".?!") in plain(hearing.sketch.job)
        ):
            hearing.restate_the_job()
    return unplaced


def _place(clause: Clause, hearing: Hearing) -> bool:
    if lack := lacking.lack_in(clause):
        hearing.hear(_out_of_reach(lack, hearing.situation))
        if lack.nearest and not tools.wanted(clause, hearing.situation):
            return True
    besides = [hearing.hear(read(clause, hearing.situation)) for read in BESIDES]
    sure = ((read, meaning) for read in READERS if (meaning := read(clause, hearing.situation)))
    read, meaning = next(sure, (None, None))
    if read is conditions.limit and listing.lists_several(clause):
        # "The name and total where it is over £500": the condition rests on the list.
        hearing.hear(noting.note_down(clause, hearing.situation))
        meaning = conditions.limit(clause, hearing.situation)
    is_heard = hearing.hear(meaning) | hearing.hear(sums.known_gap(clause, hearing.situation))
    if meaning and meaning.outgrows_the_role and not hearing.situation.is_new_job:
        hearing.hear(_offer_to_loosen(clause, hearing.situation))
    shortfalls = lacking.shortfalls(clause, hearing.sketch)
    is_placed = is_heard or any(besides) or bool(lack) or (bool(shortfalls) and not rules.is_rule(clause))
    is_placed = is_placed or hearing.hear(leftovers.plain_enough(clause, hearing.situation))
    hearing.meanings += shortfalls
    return is_placed


def _offer_to_loosen(clause: Clause, situation: Situation) -> Meaning:
    trial = Hearing(situation)
    trial.hear(Meaning(taking_on.loosened(situation.sketch)))
    _read([clause], trial)
    text = (
        "Shall it read for your own list instead? It would lose its "
        "training, and only note what is on the page."
    )
    answers = {"Yes, use my list": trial.as_an_answer(), "No, keep it as it is": Patch()}
    return Meaning(Patch(doubt=Doubt(text=text, answers=answers)))


def _out_of_reach(lack: lacking.Lack, situation: Situation) -> Meaning:
    if situation.sketch.skill or not lack.nearest:
        return Meaning(remark=lack.remark, is_unmet=True)
    [chore] = stating.chores_in(split(lack.nearest))
    known = chore.documents and chore.documents.known
    nearest = _tried(chore, situation, known if isinstance(known, StarterRole) else None)
    doubt = Doubt(
        text="Would this help instead?", answers={lack.nearest: nearest, "No, something else": Patch()}
    )
    return Meaning(Patch(doubt=doubt), lack.remark)
