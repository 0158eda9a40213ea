"""Asks the model which entry a few words mean. It sees those words alone, and can only choose."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, create_model

from agents.llm.prompt import Model, Prompt, ask
from agents.skills.orders.price_list import Entry
from agents.skills.skill import Brief

NONE = "something else"
INSTRUCTIONS = (
    "A customer asked a shop for something. Choose the item that they mean, in JSON. "
    f'If they want a different kind of thing, choose "{NONE}".'
)
EXAMPLES = (
    (f"Asked for: lamp oil\n- Desk lamp\n- {NONE}", f'{{"item":"{NONE}"}}'),
    (f"Asked for: kids wellies\n- Boots, adult\n- Boots, child\n- {NONE}", '{"item":"Boots, child"}'),
    (f"Asked for: pears\n- Pear cider\n- Pear soap\n- {NONE}", f'{{"item":"{NONE}"}}'),
    (f"Asked for: wrapped candles\n- Candle\n- {NONE}", '{"item":"Candle"}'),
)


def choose(
    phrase: str, entries: Sequence[Entry], brief: Brief, model: Model, *, may_refuse: bool
) -> Entry | None:
    offered: dict[str, Entry | None] = {entry.name: entry for entry in entries}
    if may_refuse:
        offered[NONE] = None
    shape: dict[str, Any] = {"item": (Literal[tuple(offered)], ...)}
    prompt: Prompt[BaseModel] = Prompt(
        purpose="Match an item to the price list",
        instructions="\n".join([INSTRUCTIONS, *brief.instructions]),
        question="\n- ".join([f"Asked for: {phrase}", *offered]),
        answer=create_model("Choice", __config__={"extra": "forbid"}, **shape),
        examples=EXAMPLES,
        max_tokens=20 + max(map(len, offered)),
    )
    return offered[ask(model, prompt).model_dump()["item"]]
