"""Whose job a letter is. Code decides where it can, a model may second it, and all else goes to a person."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.llm.prompt import Model, StoppedShortError, UnreachableError
from agents.post.asking import pick
from agents.post.fitting import CLEAR, FAINT, FAIR, Letter, score
from office.errors import RefusedError
from office.wording import listed

LEAD = 3  # over the next best, for code to decide alone
MOST_OFFERED = 6


@dataclass(frozen=True, eq=False)
class Candidate:
    job: JobFile
    is_cleared: bool = True


@dataclass(frozen=True)
class Choice:
    how: Literal["code", "precedent", "model"]
    why: str
    whose: Candidate | None = None
    is_unclear: bool = False


@dataclass(frozen=True)
class Precedent:
    """What a person last said of mail from the same sender."""

    whose: Candidate | None


NO_FIT = "It fits no agent’s job."


def choose(
    documents: Sequence[Document],
    candidates: Sequence[Candidate],
    model_of: Callable[[Candidate], Model],
    *,
    precedent: Precedent | None = None,
    is_bulk: bool = False,
) -> Choice:
    if not candidates:
        return Choice("code", "No agent was there to take it.")
    scores = _scores(candidates, Letter.of(documents))
    ranked = sorted(scores, key=lambda candidate: -scores[candidate])
    first, (best, second) = ranked[0], [*sorted(scores.values(), reverse=True), 0][:2]
    if best >= CLEAR and best - second >= LEAD:
        return Choice("code", "Its title and its labels fit that job.", first)
    if precedent and (scores.get(precedent.whose, 0) if precedent.whose else FAIR) + LEAD > best:
        return Choice("precedent", "A person said so of this sender’s mail before.", precedent.whose)
    if is_bulk and best < FAIR:
        return Choice("code", NO_FIT)

    close = [candidate for candidate in ranked if scores[candidate] >= max(FAINT, best - LEAD + 1)]
    names = [candidate.job.name for candidate in close]
    doubt = f"It could be for {' or '.join(names)}." if names else "It was not plain whose job this is."
    if second >= FAIR and best - second < 2:
        return Choice("code", f"It fits {listed(names)} alike.", is_unclear=True)
    # An agent that has not passed is shown nothing, and neither is its model.
    if not (reader := next((candidate for candidate in ranked if candidate.is_cleared), None)):
        return Choice("code", doubt, is_unclear=True)
    try:
        picked = pick([candidate.job for candidate in ranked[:MOST_OFFERED]], documents, model_of(reader))
    except (UnreachableError, StoppedShortError, RefusedError):
        return Choice("code", f"{doubt} The model could not be asked.", is_unclear=True)
    if picked is None:
        return Choice("model", NO_FIT) if best < FAIR else Choice("model", doubt, is_unclear=True)
    if picked is first.job and best >= FAINT and best > second:
        return Choice("model", "Its words suggest that job, and the model agreed.", first)
    return Choice(
        "model", f"It could be for {' or '.join(dict.fromkeys([picked.name, *names]))}.", is_unclear=True
    )


def _scores(candidates: Sequence[Candidate], letter: Letter) -> dict[Candidate, int]:
    """An agent that cannot work yet gives way to one that can, unless it fits better."""
    scores = {candidate: score(candidate.job, letter) for candidate in candidates}
    at_work = max((scores[candidate] for candidate in candidates if candidate.is_cleared), default=0)
    return {each: fit for each, fit in scores.items() if each.is_cleared or not FAIR <= at_work >= fit}
