"""Asking a model what a letter is. It has no tools, and its words are only matched against jobs by code.

Offered a list of jobs, a small model picks one for nearly any letter. Asked what the letter is, it says.
"""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from agents.documents.document import Document
from agents.llm.prompt import Model, Prompt, ask
from agents.post.fitting import plain_lines

PURPOSE = "Sort the post"
LONGEST_EXCERPT = 500

INSTRUCTIONS = "You open a small business's post. Say in a few words what each letter is. Answer in JSON."
EXAMPLES = tuple(
    (f"Letter:\nSubject: {letter}", f'{{"it_is":"{it_is}"}}')
    for letter, it_is in (
        ("Boiler\nOurs has packed up again. Please fix it.", "a repair request"),
        ("Flour\nCould you let us have ten more sacks?", "an order for goods"),
        ("Thanks\nThank you for fixing the tap.", "a thank-you note"),
        ("Haircut\nAny chance you could fit me in tomorrow at 4?", "an appointment request"),
        ("Never lose a receipt\nTry our app free for a month.", "an advert"),
        ("Water\nYou owe £61.20 for May, due on the 9th.", "an invoice or bill"),
        ("Car park\nIt will be shut on Monday.", "a notice"),
        ("Mugs\nYes please, we will have forty of the blue ones.", "an order for goods"),
        ("Keys\nI have left them under the mat.", "a personal message"),
    )
)


class Described(BaseModel):
    it_is: str = Field(max_length=80)


def describe(documents: Sequence[Document], model: Model) -> str:
    share = LONGEST_EXCERPT // len(documents[:2])
    letter = "\n".join(_excerpt(document)[:share] for document in documents[:2])
    prompt = Prompt(PURPOSE, INSTRUCTIONS, f"Letter:\n{letter}", Described, EXAMPLES)
    return ask(model, prompt).it_is


def _excerpt(document: Document) -> str:
    head = f"Subject: {document.mail.subject}" if document.mail else f"File: {document.name}"
    return "\n".join([head, *(" ".join(line) for line in plain_lines(document))])
