"""Asking a model which job a letter is for. It has no tools, and can only name a job that code offered."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, create_model

from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.llm.prompt import Model, Prompt, ask
from agents.post.fitting import kinds_read, plain_lines

PURPOSE = "Sort the post"
OTHER = "something else"
LONGEST_EXCERPT = 500

INSTRUCTIONS = (
    "You sort a small business's post. Say in a few words what the letter is. Then choose its kind, "
    f'or "{OTHER}" if no kind means the same. Answer in JSON.'
)
_KINDS = f"Kinds: job applications; repair reports; timesheets; {OTHER}"
EXAMPLES = tuple(
    (f"{_KINDS}\n\nLetter:\nSubject: {letter}", f'{{"it_is":"{it_is}","kind":"{kind}"}}')
    for letter, it_is, kind in (
        ("Boiler\nOurs has packed up again.", "a report of a broken boiler", "repair reports"),
        ("Thanks\nThank you for fixing the tap.", "a thank-you note", OTHER),
        ("Car park\nIt will be shut on Monday for repairs.", "a notice of a closure", OTHER),
        ("Saturdays\nI am a student and would love to join you.", "a request for a job", "job applications"),
        ("No more timesheets\nTry our app free for a month.", "an advert", OTHER),
        ("Keys\nI have left them under the mat.", "a personal message", OTHER),
    )
)


def kind_for(job: JobFile) -> str:
    """The model is asked what a letter is, which it does better than saying whose."""
    return job.reads or " or ".join(kinds_read(job)[:2]) or f"work for this job: {job.job}"


def pick(jobs: Sequence[JobFile], documents: Sequence[Document], model: Model) -> JobFile | None:
    """The likeliest job comes first, and wins any tie."""
    kinds = {kind_for(job): job for job in reversed(jobs)}
    offered = (*sorted(kinds), OTHER)
    share = LONGEST_EXCERPT // len(documents[:2])
    letter = "\n".join(_excerpt(document)[:share] for document in documents[:2])
    prompt = Prompt(
        purpose=PURPOSE,
        instructions=INSTRUCTIONS,
        examples=EXAMPLES,
        question=f"Kinds: {'; '.join(offered)}\n\nLetter:\n{letter}",
        answer=create_model(
            "Sorted", it_is=(Annotated[str, Field(max_length=80)], ...), kind=(Literal[offered], ...)
        ),
    )
    return kinds.get(dict(ask(model, prompt))["kind"])


def _excerpt(document: Document) -> str:
    head = f"Subject: {document.mail.subject}" if document.mail else f"File: {document.name}"
    return "\n".join([head, *(" ".join(line) for line in plain_lines(document))])
