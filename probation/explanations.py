"""The gate's reasons and a request's fate, in words that an owner and a model can both read."""

from typing import assert_never

from probation.models import Request, State
from probation.rules.gate import Reason

REASONS = {
    Reason.NOT_CLEARED: "This version of the job is not cleared to work.",
    Reason.PAUSED: "The agent is paused.",
    Reason.NOT_IN_JOB: "That tool is not in the job file.",
    Reason.INVALID: "It did not pass its checks.",
    Reason.ALREADY_REFUSED: "A person has already said no to this.",
    Reason.DELETES: "Deleting always needs a person.",
    Reason.PUBLISHES: "Publishing always needs a person.",
    Reason.SPENDS: "Spending money always needs a person.",
    Reason.STRANGER: "Writing to someone who is not a contact always needs a person.",
    Reason.UNCLASSIFIED: "Nobody has said what this tool does, so it always needs a person.",
    Reason.ON_PROBATION: "The agent has not yet earned the freedom to do this alone.",
    Reason.NOT_COVERED: "The agent's freedom does not reach this far.",
    Reason.REFUSED_BEFORE: "A person once turned down this very request.",
    Reason.OVER_CAP: "The agent has done as many of these alone as it may in a day.",
    Reason.WAS_PAUSED: "It was about to run when the agent was paused.",
    Reason.HARMLESS: "It only reads, or leaves a note.",
    Reason.EARNED: "The agent has earned the freedom to do this alone.",
}
RESTORED = "It came back from an earlier copy of the office, so check that it has not been done since."


def why(request: Request) -> str:
    reason = Reason(request.reason)
    explained = reason in (Reason.INVALID, Reason.NOT_COVERED)
    said = f"{REASONS[reason]} {request.caution}" if explained else REASONS[reason]
    return f"{said} {RESTORED}" if request.restored and request.state == State.WAITING else said


def became_of(request: Request) -> str:
    person = request.decided_by
    match state := State(request.state):
        case State.WAITING:
            return "It is waiting for a person."
        case State.BLOCKED:
            return f"The gate stopped it. {why(request)}"
        case State.APPROVED:
            return f"{person} approved it, and it is about to run."
        case State.ALLOWED | State.RUNNING:
            return "It is being carried out."
        case State.DONE:
            return f"{person} approved it. {request.result}" if person else request.result
        case State.FAILED:
            return f"It failed. {request.result}"
        case State.UNKNOWN:
            return f"Nobody knows whether it happened, so it will not be tried again. {request.result}"
        case State.REFUSED:
            return f"{person} refused it: “{request.comment}”" if request.comment else f"{person} refused it."
        case State.EDITED:
            return f"{person} edited it, and their version replaced it."
        case State.EXPIRED:
            return "Nobody decided within 14 days, so it expired."
        case State.SUPERSEDED if request.erased:
            return "It never ran, and never will."
        case State.SUPERSEDED:
            return "The agent was dismissed or its job was changed before this ran, so it never will."
        case _:
            assert_never(state)
