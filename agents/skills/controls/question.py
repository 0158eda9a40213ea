"""Asks the model which of a few passages deals with a rule. It can only choose, and a person checks it."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, create_model

from agents.llm.prompt import Model, Prompt, ask
from agents.skills.controls.statements import Statement
from agents.skills.skill import Brief

NONE = "none"
LETTERS = "ABC"
LONGEST = 300  # letters of a rule or a passage
INSTRUCTIONS = (
    "Choose the passage that deals with the same duty as the rule, even if it is weaker or worded "
    f'differently. If each is about a different duty, choose "{NONE}". Answer in JSON.'
)
EXAMPLES = (
    (
        "Rule: Vehicles must be serviced yearly.\nA. Vehicles are locked overnight.\n"
        "B. Each van goes to the garage for a service every two years.",
        '{"passage":"B"}',
    ),
    ("Rule: Keys must be signed out.\nA. Lost keys are paid for by the tenant.", f'{{"passage":"{NONE}"}}'),
    (
        "Rule: Guests must be shown the escape route.\nA. We point out the way of escape to each guest.",
        '{"passage":"A"}',
    ),
    (
        "Rule: Animals must be weighed on arrival.\nA. Animals are fed daily.\nB. Parcels are weighed.",
        f'{{"passage":"{NONE}"}}',
    ),
)


def choose(demand: Statement, near: Sequence[Statement], brief: Brief, model: Model) -> Statement | None:
    offered = dict(zip(LETTERS, near, strict=False))
    shape: dict[str, Any] = {"passage": (Literal[(*offered, NONE)], ...)}
    passages = (f"{letter}. {said.quote[:LONGEST]}" for letter, said in offered.items())
    prompt: Prompt[BaseModel] = Prompt(
        purpose="Find the passage that deals with a rule",
        instructions="\n".join([INSTRUCTIONS, *brief.instructions]),
        question="\n".join([f"Rule: {demand.quote[:LONGEST]}", *passages]),
        answer=create_model("Choice", __config__={"extra": "forbid"}, **shape),
        examples=EXAMPLES,
        max_tokens=20,
    )
    return offered.get(ask(model, prompt).model_dump()["passage"])
