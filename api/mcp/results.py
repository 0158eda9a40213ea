"""What an agent is told of a request, and of what its work needs next."""

from typing import Any

from agents.elsewhere.steps import on_offer, owed, takes_whole_arguments
from agents.loop.desk import Desk
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Offer
from agents.work.live_desk import final_version
from probation.explanations import became_of, why
from probation.models import QUEUED, Request, State

Result = dict[str, Any]


def of_request(asked: Request) -> Result:
    """After an edit it speaks of the person's version, and gives the arguments that they chose."""
    request = final_version(asked)
    status = State.RUNNING if request.state in QUEUED else request.state
    result: Result = {"status": str(status), "request": str(asked.pk), "tool": request.tool}
    if request.state == State.WAITING:
        result["message"] = f"{became_of(request)} {why(request)} Ask about it later with check_request."
    else:
        result["message"] = became_of(request)
    if request.replaces_id:
        result["edited_to"] = request.arguments
    return result


def steps(desk: Desk) -> list[Result]:
    """Those that are needed, and those whose arguments depend on how the work stands."""
    needed = owed(desk)
    return [
        {"tool": name, "to": offer.hint, "needed": name in needed, **_arguments(name, offer, desk)}
        for name, offer in on_offer(desk).items()
        if name in needed or not takes_whole_arguments(TOOLS[name])
    ]


def _arguments(name: str, offer: Offer, desk: Desk) -> Result:
    tool = TOOLS[name]
    if offer.choice.model_fields:
        return {} if takes_whole_arguments(tool) else {"takes": offer.choice.model_json_schema()}
    ready = tool.prepare(offer.choice(), desk).model_dump(mode="json") if takes_whole_arguments(tool) else {}
    return {"arguments": ready}
