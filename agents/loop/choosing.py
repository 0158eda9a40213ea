"""Asking the model for its next step.

This is the only call that has tools, so no document's own words go into it: just what code has counted
and the typed values that were read.
"""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, create_model

from agents.imported.quoting import one_line
from agents.llm.prompt import Model, Prompt, ask
from agents.loop.desk import Desk, Step
from agents.models import ListedTool
from agents.tools.tool import LONGEST_SAID, Offer

FINISH = "finish"
PURPOSE = "Choose the next step"

INSTRUCTIONS = (
    "You work in an office and have one job. Choose your next step from the steps offered. "
    "Take the first one unless the job, or what you have been told, calls for another. Answer in JSON."
)
EXAMPLES = (
    (
        "Job: File the post.\nSo far:\n- nothing yet\nSteps offered:\n"
        "- open_post: open the 2 letters that are waiting\n- ring_bell: call a person",
        '{"step":{"tool":"open_post"}}',
    ),
    (
        "Job: File the post.\nSo far:\n- open_post: Opened 2 letters.\n- file_post: Filed 2 letters.\n"
        "Steps offered:\n- finish: the work is done\n- ring_bell: call a person",
        '{"step":{"tool":"finish"}}',
    ),
)


class Chosen(BaseModel, extra="allow"):
    """A tool's name, with its arguments beside it."""

    tool: Annotated[str, Field(max_length=100, pattern=r"^[^\x00-\x1f]+$")]


def choose(desk: Desk, offers: Mapping[str, Offer], model: Model) -> Chosen:
    steps: list[Any] = [create_model(name, **_fields(name, offer.choice)) for name, offer in offers.items()]
    # The model is offered only these steps, but any step is heard: it is for the gate to refuse and record.
    heard = Annotated[Chosen, BeforeValidator(lambda step: step, json_schema_input_type=reduce(or_, steps))]
    prompt = Prompt(
        purpose=PURPOSE,
        instructions=INSTRUCTIONS,
        examples=EXAMPLES,
        question=_situation(desk, offers),
        answer=create_model("NextStep", step=(heard, ...)),
        max_tokens=600,
    )
    chosen: Chosen = dict(ask(model, prompt))["step"]
    return chosen


def _fields(tool: str, choice: type[BaseModel]) -> dict[str, Any]:
    arguments = {name: (field.annotation, field) for name, field in choice.model_fields.items()}
    return {"tool": (Literal[tool], ...), **arguments}


def _situation(desk: Desk, offers: Mapping[str, Offer]) -> str:
    lines = [f"Job: {desk.job.job}", *(f"Rule: {rule}" for rule in desk.job.instructions)]
    if desk.note:
        lines.append(f"The owner says: {desk.note}")
    lines += ["So far:", *([f"- {step.tool}: {_told(step)}" for step in desk.steps] or ["- nothing yet"])]
    lines += ["Steps offered:", *(f"- {name}: {offer.hint}" for name, offer in offers.items())]
    return "\n".join(lines)


def _told(step: Step) -> str:
    """A server's answer is kept at length, for agents that work elsewhere and can hold it."""
    return one_line(step.told, LONGEST_SAID) if step.tool.startswith(ListedTool.PREFIX) else step.told
