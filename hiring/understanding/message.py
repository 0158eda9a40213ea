"""From an owner's message to typed patches.

The job is found first, wherever it was said. Each clause is then read in its light, by the first reader that
is sure of it. The model confirms a starter role, and settles what the wording leaves open.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from hiring.drafts.sketch import Doubt, Patch
from hiring.roles import StarterRole
from hiring.understanding import conditions, particulars, priorities, rules, talk, tools, writing
from hiring.understanding.adviser import CHAT, OTHER_JOB, RULE
from hiring.understanding.fields import correcting, listing, sums
from hiring.understanding.jobs import changing, lacking, stating, taking_on
from hiring.understanding.jobs.documents import Documents
from hiring.understanding.jobs.stating import Chore
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words import assent
from hiring.understanding.words.clauses import Clause, split
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import MATTERS, has
from office.errors import RefusedError

Reader = Callable[[Clause, Situation], Meaning | None]

# A clause can say any of these beside something else: "every Friday, answer them politely".
_BESIDES: tuple[Reader, ...] = (writing.reply, writing.summary, writing.voice, particulars.schedule)
_READERS: tuple[Reader, ...] = (
    changing.everything,
    talk.small_talk,
    correcting.rename,
    particulars.name,
    particulars.budget,
    particulars.model,
    rules.drop,
    talk.enquiry,
    rules.lifts_the_gate,
    particulars.signer,
    changing.separate_hire,
    sums.work_out,
    correcting.drop,
    correcting.correct,
    priorities.reorder,
    tools.forbidden,
    conditions.limit,
    tools.wanted,
    changing.reworded,
    listing.note_down,
)


@dataclass
class _Hearing:
    """What has been made of a message so far. Each patch applies to the sketch that the last one left."""

    situation: Situation
    meanings: list[Meaning] = field(default_factory=list)

    def hear(self, meaning: Meaning | None) -> bool:
        if meaning is None:
            return False
        try:
            sketch = meaning.patch.applied_to(self.situation.sketch)
        except RefusedError as refusal:
            self.meanings.append(Meaning(remark=str(refusal)))
        else:
            self.situation = replace(self.situation, sketch=sketch)
            self.meanings.append(meaning)
        return True


def understand(message: str, situation: Situation) -> list[Meaning]:
    # Only the opening words can answer the question: an "ok" deep in pasted notes does not.
    opening = assent.opening(message)
    answer = talk.yes_or_no(opening, situation)
    hearing = _Hearing(replace(situation, sketch=situation.sketch.changed(doubt=None)))
    hearing.hear(answer)
    # A condition on an answer is no rule. With nothing to answer, it is just another thing that was said.
    rest = opening.rest if answer else f"{opening.condition}\n{opening.rest}"
    fallback, rest = writing.fallback_in(rest, hearing.situation.sketch)
    hearing.hear(fallback)
    clauses, sketch = split(rest), hearing.situation.sketch
    if sketch.skill:
        chores = changing.change_of_mind(message, clauses, sketch)
    else:
        chores = _chores(
            [
                clause
                for clause in clauses
                if stating.is_everything(clause) or not talk.is_only_talk(clause, situation)
            ],
            situation,
        )
    if chores:
        _take_on(chores, hearing)
    else:
        _read(clauses, hearing)
    return hearing.meanings


def _chores(clauses: list[Clause], situation: Situation) -> list[Chore]:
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
    if not documents and not 0 < len(name.split()) <= 4:
        return chores
    earlier = split(situation.sketch.job)
    stated = next(filter(stating.is_a_task, earlier), earlier[0])
    return [Chore(stated, documents or Documents(name, 0, 0), [*earlier, *clauses])]


def _take_on(chores: list[Chore], hearing: _Hearing) -> None:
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


def _start(chore: Chore, hearing: _Hearing, role: StarterRole | None) -> None:
    sketch = hearing.situation.sketch
    hearing.hear(
        Meaning(taking_on.as_a_role(role, chore, sketch)) if role else taking_on.as_described(chore, sketch)
    )
    if not hearing.situation.sketch.skill:
        return
    hearing.situation = replace(hearing.situation, is_new_job=True, answering="")
    # Whatever else is said may be about the things to note, so those are heard first.
    _read(sorted(chore.details, key=lambda clause: not listing.listing_in(clause)), hearing)
    hearing.hear(taking_on.suggested(hearing.situation))


def _tried(chore: Chore, situation: Situation, role: StarterRole | None) -> Patch:
    """All that would follow from taking the chore one way, as a single patch to offer."""
    trial = _Hearing(situation)
    _start(chore, trial, role)
    return Patch(outcome=trial.situation.sketch)


def _read(clauses: list[Clause], hearing: _Hearing) -> None:
    for clause in clauses:
        if lack := lacking.lack_in(clause):
            hearing.hear(_out_of_reach(lack, hearing.situation))
            if lack.nearest and not tools.wanted(clause, hearing.situation):
                continue
        besides = [hearing.hear(read(clause, hearing.situation)) for read in _BESIDES]
        sure = (meaning for read in _READERS if (meaning := read(clause, hearing.situation)))
        meaning = next(sure, None)
        is_heard = hearing.hear(meaning) | hearing.hear(sums.known_gap(clause, hearing.situation))
        if meaning and meaning.outgrows_the_role and not hearing.situation.is_new_job:
            hearing.hear(_offer_to_loosen(clause, hearing.situation))
        shortfalls = lacking.shortfalls(clause) if hearing.situation.sketch.skill else []
        if not (is_heard or any(besides) or lack or (shortfalls and not rules.is_rule(clause))):
            hearing.hear(_what_is_left(clause, hearing.situation))
        hearing.meanings += shortfalls


def _offer_to_loosen(clause: Clause, situation: Situation) -> Meaning:
    trial = _Hearing(situation)
    trial.hear(Meaning(taking_on.loosened(situation.sketch)))
    _read([clause], trial)
    text = (
        "Shall it read for your own list instead? It would lose its "
        "training, and only note what is on the page."
    )
    answers = {"Yes, use my list": Patch(outcome=trial.situation.sketch), "No, keep it as it is": Patch()}
    return Meaning(Patch(doubt=Doubt(text=text, answers=answers)))


def _out_of_reach(lack: lacking.Lack, situation: Situation) -> Meaning:
    if situation.sketch.skill or not lack.nearest:
        return Meaning(remark=lack.remark)
    [chore] = stating.chores_in(split(lack.nearest))
    known = chore.documents and chore.documents.known
    nearest = _tried(chore, situation, known if isinstance(known, StarterRole) else None)
    doubt = Doubt(
        text="Would this help instead?", answers={lack.nearest: nearest, "No, something else": Patch()}
    )
    return Meaning(Patch(doubt=doubt), lack.remark)


def _what_is_left(clause: Clause, situation: Situation) -> Meaning:
    sketch = situation.sketch
    if has(changing.STARTING_AGAIN, clause.plain):
        return Meaning(Patch(outcome=sketch.without_its_job()), "I have cleared the job.")
    if not sketch.skill and has(MATTERS, clause.plain):
        return Meaning(remark="We will come to what matters once I know the job.")
    if unenforced := conditions.unenforceable(clause, situation):
        return unenforced
    if rules.is_order(clause) or (rules.is_rule(clause) and not talk.is_aside(clause)):
        return rules.keep(clause, sketch)
    # The rest of a message that states a job is the job itself, or how the owner came to need it.
    if situation.is_new_job and not talk.states_a_fact(clause):
        return Meaning()
    if talk.is_question(clause) and clause.request == clause.text:
        return Meaning(
            remark="I cannot answer that. I can say what it can see, what it costs and what comes next."
        )
    chat = Meaning(
        remark=f"I have not put {quoted(clause.text)} in the job file. To keep it, start with “Rule:”."
    )
    if not sketch.skill:
        if sketch.job and situation.answering != "reads":
            return Meaning()
        is_a_job = (
            not talk.is_aside(clause)
            and situation.adviser.topic(clause.request, [OTHER_JOB, CHAT]) == OTHER_JOB
        )
        if is_a_job:
            return taking_on.as_described(Chore(clause, None, [clause]), sketch)
        return Meaning(remark="I am not sure what the job is, and I would rather ask than guess.")
    if talk.is_aside(clause) and clause.request == clause.text:
        return chat
    is_rule = stating.is_a_task(clause) or situation.adviser.topic(clause.request, [RULE, CHAT]) == RULE
    return rules.keep(clause, sketch) if is_rule else chat
