"""How well new mail is sorted among six agents, with the built-in model. See docs/work.md."""

from collections import Counter
from collections.abc import Iterator
from email.message import EmailMessage
from pathlib import Path
from typing import Any

from agents.documents.document import Document
from agents.documents.opening import open_file
from agents.llm.builtin import BuiltIn
from agents.llm.prompt import Model
from agents.post.choosing import Candidate, Choice, choose
from benchmarks.sorting.office import JOBS

NOBODY = "nobody"
OUTCOMES = (
    "work sent to its agent",
    "work asked about",
    "work set aside",
    "work sent to another agent",
    "other mail set aside",
    "other mail asked about",
    "other mail sent to an agent",
)


def run() -> Iterator[dict[str, Any]]:
    tally = Counter(outcome for outcome, _, _ in sort("held_out", BuiltIn()))
    for outcome in OUTCOMES:
        yield {
            "name": f"sorting: {outcome}",
            "ours": tally[outcome],
            "peer": None,
            "ratio": None,
            "unit": "emails",
        }


def sort(cases: str, model: Model) -> Iterator[tuple[str, Choice, list[Document]]]:
    candidates = [Candidate(job) for job in JOBS]
    for case in (Path(__file__).parent / f"{cases}.txt").read_text("utf-8").split("\n=== ")[1:]:
        whose, documents = _email(case)
        choice = choose(documents, candidates, lambda candidate: model)
        yield _outcome(whose, choice), choice, documents


def _email(case: str) -> tuple[str, list[Document]]:
    """A case is "whose | subject", then its body, then "--- name" and the text of each attachment."""
    head, _, rest = case.partition("\n")
    (whose, subject), (body, *attached) = head.split(" | "), rest.split("\n--- ")
    message = EmailMessage()
    message["From"], message["Subject"] = "someone@elsewhere.example", subject
    message.set_content(body)
    for name, _, text in (each.partition("\n") for each in attached):
        message.add_attachment(text, filename=name)
    return whose, [part.document for part in open_file("message.eml", message.as_bytes())]


def _outcome(whose: str, choice: Choice) -> str:
    kind = "other mail" if whose == NOBODY else "work"
    if not choice.whose:
        return f"{kind} {'asked about' if choice.is_unclear else 'set aside'}"
    if whose == NOBODY:
        return "other mail sent to an agent"
    return f"work sent to {'its' if choice.whose.job.name == whose else 'another'} agent"
