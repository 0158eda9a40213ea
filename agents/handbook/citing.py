"""Which of the articles that a search offered bear on a document. The model that settles it has no tools."""

from collections.abc import Sequence
from typing import Any, Literal
from uuid import UUID

from pydantic import create_model

from agents.handbook.index import stem, stems
from agents.llm.prompt import Model, Prompt, ask
from agents.models import Article
from agents.writing.facts import sentences

LONGEST_SHOWN = 300  # characters of the document, and of each article
SHARED_WORDS = 2  # with fewer, and none in its title, an article is a chance match

_PARTIES = (Article.Topic.SUPPLIER, Article.Topic.CONTACT)  # half of a name is somebody else
NONE = "Something else"

INSTRUCTIONS = "Say which of the topics a document is about. Answer in JSON."
EXAMPLES = tuple(
    (f"Topics:\n{topics}\n- {NONE}\nDocument: {document}", f'{{"topic":"{answer}"}}')
    for topics, document, answer in (
        (
            "- Dogs: Dogs on a lead are welcome.\n- Parking: Leave cars behind the church on Sundays.",
            "Where can I leave the car when we come on Sunday?",
            "Parking",
        ),
        (
            "- Fuel cards: Drivers must send the receipt for any fuel within a week.",
            "Paper World. Receipt. Printer paper, delivered within a week.",
            NONE,
        ),
        (
            "- Allergies: We can cook without nuts or gluten.",
            "My son cannot eat nuts. Is that OK?",
            "Allergies",
        ),
        ("- Groups: Tables for eight need a deposit.", "I think I left a scarf under our table.", NONE),
    )
)


def cited(offered: Sequence[Article], asked: Sequence[str], gist: str, model: Model) -> list[Article]:
    """Code cites each article whose whole title is in the document. With none, the model may pick one."""
    said = set(map(stem, asked))
    if named := [article for article in offered if is_named(article, asked)]:
        return named
    near = {
        article.title: article
        for article in reversed(offered)
        if article.topic not in _PARTIES
        and (said & stems(article.title) or len(said & stems(article.text)) >= SHARED_WORDS)
    }
    if not near:
        return []
    listing = "\n".join(f"- {title}: {passage(article, asked)}" for title, article in near.items())
    topics: Any = Literal[(NONE, *near)]
    prompt = Prompt(
        purpose="Choose from the handbook",
        instructions=INSTRUCTIONS,
        examples=EXAMPLES,
        question=f"Topics:\n{listing}\n- {NONE}\nDocument: {' '.join(gist.split())[:LONGEST_SHOWN]}",
        answer=create_model("Cited", topic=(topics, ...)),
        max_tokens=80,
    )
    return [near[title] for title in dict(ask(model, prompt)).values() if title in near]


def is_named(article: Article, asked: Sequence[str]) -> bool:
    title = stems(article.title)
    return bool(title) and title <= set(map(stem, asked))


def passage(article: Article, asked: Sequence[str]) -> str:
    """All of a short article. Of a long one, the sentence that best fits and the one after it."""
    if len(text := " ".join(article.text.split())) <= LONGEST_SHOWN:
        return text
    said, every = set(map(stem, asked)), list(sentences(article.text))
    best = max(range(len(every)), key=lambda number: len(said & stems(every[number])))
    return " ".join(every[best : best + 2])


def needing_a_look(work_id: UUID) -> str:
    """Why the handbook keeps this work from going ahead on an earned freedom; empty when it does not."""
    citing = Article.objects.filter(hits__search__item__work=work_id, hits__is_cited=True, needs_a_look=True)
    article = citing.first()
    return f"The handbook’s “{article.title}” asks for a person to check." if article else ""
