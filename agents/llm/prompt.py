"""What Staffroom asks of any model, and the check that every answer must pass."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

Answer = TypeVar("Answer", bound=BaseModel, covariant=True)

TRIES = 3


class UnreachableError(Exception):
    """The model gave no reply. The message is fit to show an owner, and never holds a key."""


class OutageError(UnreachableError):
    """The cause may well pass by itself, as a rate limit or a dead connection does."""


class OverBudgetError(UnreachableError):
    """The model was not asked, since that could have passed a monthly budget."""


class StoppedShortError(Exception):
    """The model replied, but never with a whole answer that passed the check."""


@dataclass(frozen=True)
class Prompt(Generic[Answer]):
    """One question with a typed answer. The model has no tools while it answers.

    `answer` constrains the reply but a local model never sees it, so the text must name the choices.
    Instructions and examples come first and should not vary: a local model caches that prefix.
    """

    purpose: str
    instructions: str
    question: str
    answer: type[Answer]
    examples: tuple[tuple[str, str], ...] = ()
    max_tokens: int = 200


@dataclass(frozen=True)
class Reply:
    text: str
    whole: bool = True
    tokens_in: int = 0
    tokens_out: int = 0
    cost: Decimal | None = Decimal(0)  # US dollars; None when the price is unknown
    was_asked: bool = True  # False when only one answer was possible, so code gave it


class Model(Protocol):
    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        """Reply with JSON text, or raise UnreachableError."""

    def quote(self, prompt: Prompt[BaseModel]) -> Decimal | None:
        """The most that `complete` could cost, in US dollars; None when the price is unknown."""


class Scales(Protocol):
    """A second, smaller model, for questions about a short text. It runs on this computer."""

    def weigh(self, question: str, answers: Sequence[str]) -> list[float]:
        """The chance that it would give each answer, word for word."""

    def suggest(self, question: str) -> str:
        """The few words that it thinks likeliest."""


def scales_of(model: Model) -> Scales | None:
    """Only the built-in model comes with any."""
    return getattr(model, "scales", None)


class Wrapper:
    """Stands in front of a model's `complete`, and passes the rest on."""

    model: Model

    def quote(self, prompt: Prompt[BaseModel]) -> Decimal | None:
        return self.model.quote(prompt)

    @property
    def scales(self) -> Scales | None:
        return scales_of(self.model)


def ask(model: Model, prompt: Prompt[Answer]) -> Answer:
    """Return an answer that passed the check, or fail closed after a few tries."""
    asked, fault = prompt, ""
    for _ in range(TRIES):
        reply = model.complete(asked)
        if reply.whole:
            try:
                return prompt.answer.model_validate_json(reply.text)
            except ValidationError:
                fault = "was not one of the choices offered"
        else:
            fault = "was cut off"
        asked = replace(prompt, question=f"{prompt.question}\n\nYour last answer {fault}. Answer again.")
    raise StoppedShortError(f"The model tried {TRIES} times, and its last answer {fault}.")
