"""The loop: offer the steps that make sense, let the model choose, put its choice to the gate."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from agents.llm.prompt import Model, OutageError, OverBudgetError, StoppedShortError, UnreachableError
from agents.loop.choosing import FINISH, Chosen, choose
from agents.loop.desk import Desk
from agents.loop.exits import Exit, OutError
from agents.tools.catalogue import TOOLS
from agents.tools.search_handbook import SearchHandbook
from agents.tools.tool import AnyTool, Arguments, Offer
from ledger.entry_format import canonical
from probation.gate import Findings, Proposal


@dataclass(frozen=True)
class Ending:
    exit: Exit
    detail: str = ""
    may_pass: bool = False  # its cause may end by itself


def take_turns(desk: Desk, model: Model) -> Ending:
    try:
        return _take_turns(desk, model)
    except OutError as out:
        return Ending(out.exit, out.detail)
    except OverBudgetError as error:
        return Ending(Exit.OUT_OF_BUDGET, str(error))
    except UnreachableError as error:
        return Ending(Exit.UNREACHABLE, str(error), may_pass=isinstance(error, OutageError))
    except StoppedShortError as error:
        return Ending(Exit.STOPPED_SHORT, str(error))


def _take_turns(desk: Desk, model: Model) -> Ending:
    while True:
        offers = offers_at(desk)
        if desk.turns_taken >= most_turns(desk):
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
        step = desk.call(proposal_for(desk, chosen.tool, chosen.model_extra, offers), model)
        if step is None:
            return Ending(Exit.WAITING)
        desk.steps.append(step)
        desk.turns_taken += 1


def most_turns(desk: Desk) -> int:
    return desk.job.budget.turns + sum(TOOLS[name].more_turns(desk) for name in desk.job.tools)


def _obvious(desk: Desk, offers: dict[str, Offer]) -> Chosen | None:
    """In routine work, a step that leaves nothing to fill in is taken unasked. It still meets the gate."""
    name, first = next(iter(offers.items()))
    return Chosen(tool=name) if desk.is_routine and not first.choice.model_fields else None


def offers_at(desk: Desk) -> dict[str, Offer]:
    """What the work still needs comes first. Finishing is offered only when it needs nothing."""
    offered = {name: offer for name in desk.job.tools if (offer := TOOLS[name].offer(desk))}
    if desk.owes_a_search and not desk.has_unread:
        return {SearchHandbook.name: offered[SearchHandbook.name]}
    owed = {name: offer for name, offer in offered.items() if offer.owed}
    return (owed or {FINISH: Offer("the work is done")}) | offered


def proposal_for(desk: Desk, name: str, choice: object, offers: dict[str, Offer]) -> Proposal:
    if name not in desk.job.tools:
        return as_it_came(name, choice, f"Use “{name}”")
    tool = TOOLS[name]
    if name not in offers:
        return as_it_came(name, choice, tool.label, "There is nothing for that tool to do now.")
    return completed(tool, choice, lambda raw: tool.prepare(offers[name].choice.model_validate(raw), desk))


def completed(tool: AnyTool, said: object, complete: Callable[[Any], Arguments]) -> Proposal:
    """With whole and valid arguments, or else with what is wrong with those that were given."""
    try:
        arguments = complete(json.loads(canonical(said)))
    except ValidationError as error:
        return as_it_came(tool.name, said, tool.label, faults_of(error))
    return Proposal(tool.name, arguments.model_dump(mode="json"), tool.sentence(arguments))


def as_it_came(name: str, said: object, sentence: str, invalid: str = "") -> Proposal:
    """A call for the gate to refuse and record."""
    return Proposal(name, json.loads(canonical(said)), sentence, Findings(invalid=invalid))


def faults_of(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5]) + "."
