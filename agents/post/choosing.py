"""Whose job a letter is. Code decides where it can, a model may settle a close call, or a person is asked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.llm.prompt import Model, StoppedShortError, UnreachableError
from agents.post.asking import describe
from agents.post.fitting import CLEAR, FAINT, FAIR, Letter, is_named, score
from office.errors import RefusedError
from office.wording import listed

LEAD = 3  # over the next best, for code to decide alone
_WANTS_SOMETHING = re.compile(r"\b(?:request|[ei]nquiry|reply)\b", re.IGNORECASE)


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
    if second >= FAIR and best - second < 2:
        return Choice("code", f"It fits {listed([each.job.name for each in close])} alike.", is_unclear=True)
    # An agent that has not passed is shown nothing, and neither is its model.
    if not (reader := next((candidate for candidate in ranked if candidate.is_cleared), None)):
        return Choice("code", _doubt(close), is_unclear=True)
    try:
        description = describe(documents, model_of(reader))
    except (UnreachableError, StoppedShortError, RefusedError):
        return Choice("code", f"{_doubt(close)} The model could not be asked.", is_unclear=True)
    named = [candidate for candidate in ranked if is_named(candidate.job, description)]
    # Setting work aside costs more than one tap does, so only plain talk with nothing attached goes unasked.
    if not (named or best > FAINT or len(documents) > 1 or _WANTS_SOMETHING.search(description)):
        return Choice("model", NO_FIT)
    if len(named) == 1 and scores[named[0]] + FAINT >= best:
        return Choice("model", "The model took it for that job’s kind of document.", named[0])
    return Choice("model", _doubt([*named, *close]), is_unclear=True)


def _doubt(likely: Sequence[Candidate]) -> str:
    names = dict.fromkeys(candidate.job.name for candidate in likely)
    return f"It could be for {' or '.join(names)}." if names else "It was not plain whose job this is."


def _scores(candidates: Sequence[Candidate], letter: Letter) -> dict[Candidate, int]:
    """An agent that cannot work yet gives way to one that can, unless it fits better."""
    scores = {candidate: score(candidate.job, letter) for candidate in candidates}
    at_work = max((scores[candidate] for candidate in candidates if candidate.is_cleared), default=0)
    return {each: fit for each, fit in scores.items() if each.is_cleared or at_work < max(FAIR, fit)}
