"""The loop: offer the steps that make sense, let the model choose, put its choice to the gate."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from agents.llm.prompt import Model, OverBudgetError, StoppedShortError, UnreachableError
from agents.loop.choosing import FINISH, Chosen, choose
from agents.loop.desk import Desk
from agents.loop.exits import Exit, OutError
from agents.tools.catalogue import TOOLS
from agents.tools.search_handbook import SearchHandbook
from agents.tools.tool import Offer
from ledger.entry_format import canonical
from probation.gate import Findings, Proposal


@dataclass(frozen=True)
class Ending:
    exit: Exit
    detail: str = ""


def take_turns(desk: Desk, model: Model) -> Ending:
    try:
        return _take_turns(desk, model)
    except OutError as out:
        return Ending(out.exit, out.detail)
    except OverBudgetError as error:
        return Ending(Exit.OUT_OF_BUDGET, str(error))
    except UnreachableError as error:
        return Ending(Exit.UNREACHABLE, str(error))
    except StoppedShortError as error:
        return Ending(Exit.STOPPED_SHORT, str(error))


def _take_turns(desk: Desk, model: Model) -> Ending:
    while True:
        offers = _offers(desk)
        if desk.turns_taken >= desk.job.budget.turns + _more_turns(desk):
            spare = FINISH in offers and desk.steps[-1].dealt_with
            return (
                Ending(Exit.ANSWERED)
                if spare
                else Ending(Exit.OUT_OF_TURNS, f"The limit is {desk.turns_taken}.")
            )
        chosen = _obvious(desk, offers) or choose(desk, offers, model)
        if chosen.tool == FINISH:
            if FINISH in offers:
                return Ending(Exit.ANSWERED)
            undone = next(iter(offers.values())).hint
            return Ending(Exit.STOPPED_SHORT, f"It said that it had finished, but it had yet to {undone}.")
        step = desk.call(_proposal(desk, chosen, offers), model)
        if step is None:
            return Ending(Exit.WAITING)
        desk.steps.append(step)
        desk.turns_taken += 1


def _more_turns(desk: Desk) -> int:
    return sum(TOOLS[name].more_turns(desk) for name in desk.job.tools)


def _obvious(desk: Desk, offers: dict[str, Offer]) -> Chosen | None:
    """In routine work, a step that leaves nothing to fill in is taken unasked. It still meets the gate."""
    name, first = next(iter(offers.items()))
    return Chosen(tool=name) if desk.is_routine and not first.choice.model_fields else None


def _offers(desk: Desk) -> dict[str, Offer]:
    """What the work still needs comes first. Finishing is offered only when it needs nothing."""
    offered = {name: offer for name in desk.job.tools if (offer := TOOLS[name].offer(desk))}
    if desk.owes_a_search and not desk.has_unread:
        return {SearchHandbook.name: offered[SearchHandbook.name]}
    owed = {name: offer for name, offer in offered.items() if offer.owed}
    return (owed or {FINISH: Offer("the work is done")}) | offered


def _proposal(desk: Desk, chosen: Chosen, offers: dict[str, Offer]) -> Proposal:
    name = chosen.tool
    raw: dict[str, Any] = json.loads(canonical(chosen.model_extra))
    if name not in desk.job.tools:
        return Proposal(name, raw, f"Use “{name}”")
    tool = TOOLS[name]
    if name not in offers:
        return Proposal(name, raw, tool.label, Findings(invalid="There is nothing for that tool to do now."))
    try:
        arguments = tool.prepare(offers[name].choice.model_validate(raw), desk)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        return Proposal(name, raw, tool.label, Findings(invalid=f"{faults}."))
    return Proposal(name, arguments.model_dump(mode="json"), tool.sentence(arguments))
