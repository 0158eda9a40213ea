"""The few short questions that the model is asked. Code checks each answer, and writes every reply."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import pydantic
from pydantic import BaseModel, StringConstraints, create_model

from agents.fields import FieldType
from agents.llm.prompt import Model, Prompt, ask
from hiring.roles import ROLES

PURPOSE = "Understand an owner"
LONGEST_SHOWN = 240
# The built-in model takes up to a second over each. Past this, the likeliest answer stands.
MOST_QUESTIONS = 5

# The built-in model tells topics apart far better than it does intentions.
OTHER_JOB, RULE, CHAT = "other work", "business", "small talk"
_TYPES = {
    "words": FieldType.TEXT,
    "person": FieldType.NAME,
    "date": FieldType.DATE,
    "money": FieldType.MONEY,
    "number": FieldType.NUMBER,
}


@dataclass(frozen=True)
class _Sorting:
    instructions: str
    key: str
    examples: dict[str, str]

    def prompt(self, said: str, labels: Sequence[str]) -> Prompt[BaseModel]:
        shape: dict[str, Any] = {self.key: (Literal[tuple(labels)], ...)}
        answer = create_model("Label", __config__={"extra": "forbid"}, **shape)
        examples = tuple((text, _compact({self.key: label})) for text, label in self.examples.items())
        return Prompt(PURPOSE, self.instructions, said[:LONGEST_SHOWN], answer, examples, max_tokens=30)


_TOPIC = _Sorting(
    "Give the topic of each thing that a shop owner says, as JSON: "
    f"{', '.join(ROLES)}, {OTHER_JOB}, {RULE} or {CHAT}.",
    "topic",
    {
        "what a week it has been": CHAT,
        "Brook Farm is our landlord": RULE,
        **{role.offer.lower(): skill for skill, role in ROLES.items()},
        "plan the delivery routes": OTHER_JOB,
        "oops, the doorbell went": CHAT,
        "fuel goes under travel": RULE,
        "this is new to me": CHAT,
    },
)
_TYPE = _Sorting(
    f"Say what is written in each box of a form, as JSON: {', '.join(_TYPES)}.",
    "holds",
    {
        "Flavour": "words",
        "Plumber": "person",
        "Humidity": "number",
        "Postage": "money",
        "Next visit": "date",
        "Material": "words",
        "Seats": "number",
    },
)


class _Boxes(BaseModel, extra="forbid"):
    boxes: list[Annotated[str, StringConstraints(max_length=24)]] = pydantic.Field(min_length=3, max_length=4)


_BOXES = {
    "library loan slips": ["Borrower name", "Book title", "Due date"],
    "boiler service sheets": ["Customer", "Service date", "Engineer", "Faults"],
    "skip hire tickets": ["Ticket number", "Collection date", "Weight", "Charge"],
}


@dataclass
class Adviser:
    """The model, for the length of one message. It is opened only if there is something to ask."""

    open_model: Callable[[], Model]
    asked: int = 0

    def topic(self, said: str, labels: Sequence[str]) -> str:
        """One of the labels, which are offered with the likeliest first."""
        return self._sort(_TOPIC, said, labels)

    def type_of(self, label: str) -> FieldType:
        return _TYPES[self._sort(_TYPE, label, list(_TYPES))]

    def worth_noting(self, documents: str) -> list[str]:
        """Labels that such documents are likely to have, unchecked."""
        self.asked += 2  # it writes far more than for the others
        return ask(self.open_model(), _boxes_on(documents)).boxes

    def _sort(self, sorting: _Sorting, said: str, labels: Sequence[str]) -> str:
        self.asked += 1
        if self.asked > MOST_QUESTIONS:
            return labels[0]
        return str(dict(ask(self.open_model(), sorting.prompt(said, labels)))[sorting.key])


def rehearse(model: Model) -> None:
    """Have a local model read each set of worked examples, which it then keeps."""
    for sorting in (_TOPIC, _TYPE):
        question, label = next(iter(sorting.examples.items()))
        model.complete(sorting.prompt(question, [label]))
    model.complete(_boxes_on("tickets"))


def _boxes_on(documents: str) -> Prompt[_Boxes]:
    instructions = "Name the main boxes on each kind of business document, as JSON."
    examples = tuple((name, _compact({"boxes": boxes})) for name, boxes in _BOXES.items())
    return Prompt(PURPOSE, instructions, documents, _Boxes, examples, max_tokens=60)


def _compact(answer: dict[str, Any]) -> str:
    return json.dumps(answer, separators=(",", ":"))
