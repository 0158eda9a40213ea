"""Whether a line is income or a cost, which decides whether more of it is good news."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from agents.llm.prompt import Model, Prompt, ask
from agents.skills.pages.words import fold
from agents.skills.skill import Brief
from agents.skills.variances.fields import COST, INCOME

MOST_ASKED = 12
LONGEST_NAME = 40

_COSTS = re.compile(
    r"\b(?:costs?|expens\w+|expenditure|overheads?|outgoings?|spend\w*|purchases?|payments?|cogs|money out)\b"
)
_INCOME = re.compile(r"\b(?:income|revenues?|sales|turnover|takings|receipts|received|earned|money in)\b")
_SPENT_ON_SALES = re.compile(
    r"\b(?:tax|commissions?|marketing|staff|team|salar\w+|wages|software|travel|goods)\b"
)
_USUAL_INCOME = re.compile(
    r"\b(?:grants?|donations?|fundraising|sponsorship|tickets?|admissions?|gift aid)\b"
)
_USUAL_COSTS = re.compile(
    r"\b(?:rent|rates|wages?|salar|payroll|staff|pension|ni\b|insurance|utilit|electric|gas\b|water|heat|light|power"
    r"|energy|(?:tele)?phone|internet|broadband|software|it\b|computer|marketing|advert|travel|fuel|motor|vehicle|van"
    r"|mileage|repair|maint|clean|stationery|postage|print|packag|material|ingredient|stock|suppl|equip|tool|legal"
    r"|account|audit|professional|bank|depreciation|tax|training|recruit|contractor|subcontract|freelanc|office"
    r"|sundr|misc|entertain|waste|licen|website|hosting|labour|courier|freight|shipping|premises|security|uniform)"
)
_INSTRUCTIONS = "These are lines in a small business's budget. Say whether each is income or a cost, in JSON."
_EXAMPLES = (
    (
        "Flour\nHaircuts\nTimber\nCourse fees",
        '{"Flour":"cost","Haircuts":"income","Timber":"cost","Course fees":"income"}',
    ),
)


def kind_stated(text: str) -> str:
    """What a subheading, a total or a name says outright. Empty where it says neither, or both."""
    words = fold(text)
    if _INCOME.search(words) and not re.search(r"\bcosts? of\b", words):
        if _COSTS.search(words) and re.search(r"\b(?:and|vs?)\b|&|/", text, re.IGNORECASE):
            return COST if _SPENT_ON_SALES.search(words) else ""
        return COST if _COSTS.search(words) or _SPENT_ON_SALES.search(words) else INCOME
    return COST if _COSTS.search(words) else ""


def kind_by_name(name: str) -> str:
    words = fold(name)
    return kind_stated(name) or (
        INCOME if _USUAL_INCOME.search(words) else COST if _USUAL_COSTS.search(words) else ""
    )


def guess_kinds(names: Sequence[str], brief: Brief, model: Model) -> dict[str, str]:
    """For lines that nothing else settles. The model sees only short names; the rest count as costs."""
    asked = [name for name in names if re.fullmatch(rf"[^\W_][\w &'-]{{1,{LONGEST_NAME}}}", name)][
        :MOST_ASKED
    ]
    guesses = dict.fromkeys(names, COST)
    if not asked:
        return guesses
    shape: dict[str, Any] = {
        f"line{at}": (Literal[COST, INCOME], Field(alias=name))
        for at, name in enumerate(dict.fromkeys(asked))
    }
    prompt: Prompt[BaseModel] = Prompt(
        purpose="Sort lines into income and costs",
        instructions="\n".join([_INSTRUCTIONS, *brief.instructions]),
        question="\n".join(asked),
        answer=create_model("Kinds", __config__={"extra": "forbid"}, **shape),
        examples=_EXAMPLES,
        max_tokens=30 * len(asked) + 20,
    )
    return guesses | ask(model, prompt).model_dump(by_alias=True)
