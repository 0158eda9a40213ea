"""What is done on either side of the gate for any real call, wherever its agent runs."""

from collections.abc import Callable
from dataclasses import replace

from agents.extending import hooks
from agents.models import Work
from agents.teamwork import checks
from agents.tools.tool import Action, AnyTool, Output, Setting
from agents.work import actions
from agents.work.routing import route_waiting
from probation import calls
from probation.calls import Outcome
from probation.gate import Findings, Proposal
from probation.models import Freedom, Request, State

CUT_SHORT = Outcome(State.FAILED, "It was cut short.")


def second_opinion(work: Work, tool: AnyTool) -> checks.Opinion | None:
    """Only a call that could run alone waits for it. A person who must be asked anyway is asked now."""
    if not isinstance(tool, Action):
        return None
    if checks.ask_for_check(work):
        route_waiting()
    earned = Freedom.objects.filter(employee=work.agent_id, tool=tool.name, earned_at__isnull=False)
    return checks.opinion_of(work) if earned.exists() else None


def vetted(
    proposal: Proposal, tool: AnyTool | None, setting: Setting, opinion: checks.Opinion | None
) -> tuple[Proposal, str]:
    """With the facts that the gate needs. Beside it is a hook's objection, if that is what stops it."""
    if not tool or proposal.findings.invalid:
        return proposal, ""
    work, objection = setting.work, ""
    findings = checks.heeding(opinion, tool.inspect(tool.Input.model_validate(proposal.arguments), setting))
    if not findings.invalid:
        objection = hooks.objection(work.agent.employee, work.pk, tool.name, proposal.arguments)
    return replace(proposal, findings=replace(findings, invalid=findings.invalid or objection)), objection


def look_up(request: Request, findings: Findings, answer: Callable[[], Output]) -> None:
    """Run a call that only reads, between its recorded start and end."""
    if not calls.start(request, replace(findings, invalid=actions.objection_to(request))):
        return
    try:
        output = answer()
    except Exception:
        calls.finish(request, CUT_SHORT)
        raise
    else:
        calls.finish(request, Outcome(State.DONE, output.told))
    finally:
        hooks.after(request)


def give_up_on(lookup: Request) -> None:
    calls.start(lookup, Findings())
    calls.finish(lookup, CUT_SHORT)
