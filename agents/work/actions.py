"""Carrying out a request that has authority, and editing one that is waiting for it."""

import logging
from contextlib import nullcontext
from typing import Any

from django.db import DatabaseError, OperationalError, transaction
from pydantic import ValidationError

from agents.teamwork.checks import heeding, opinion_of
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Action, Arguments, Lookup, Setting, ToolFailedError
from office.models import Person
from probation import calls, decisions
from probation.calls import Outcome
from probation.gate import Findings, Proposal
from probation.models import QUEUED, Request, State

logger = logging.getLogger(__name__)


def carry_out(request: Request) -> None:
    tool = TOOLS.get(request.tool)
    if request.state not in QUEUED or isinstance(tool, Lookup):
        return
    if not isinstance(tool, Action):
        calls.start(request, Findings(invalid="Staffroom no longer has this tool."))
    elif tool.outside:
        _carry_out(tool, request)
    else:
        # The start, the change and the outcome commit together, so a crash leaves it approved and undone.
        with transaction.atomic():
            _carry_out(tool, request)


def edit(request: Request, digest: str, arguments: Arguments, *, by: Person) -> Request:
    """Approve the person's own version. If they changed nothing, that is a plain approval."""
    tool = TOOLS[request.tool]
    if arguments == tool.Input.model_validate(request.arguments):
        return decisions.approve(request, digest, by=by)
    findings = tool.inspect(arguments, Setting.of(request))
    proposal = Proposal(tool.name, arguments.model_dump(mode="json"), tool.sentence(arguments), findings)
    return decisions.edit(request, digest, proposal, by=by)


def _carry_out(tool: Action[Any, Any], request: Request) -> None:
    setting = Setting.of(request)
    if started := calls.start(request, _findings(tool, setting, request)):
        calls.finish(started, _outcome(tool, setting, started))


def _findings(tool: Action[Any, Any], setting: Setting, request: Request) -> Findings:
    try:
        findings = tool.inspect(tool.Input.model_validate(request.arguments), setting)
        return findings if request.decided_by_id else heeding(opinion_of(setting.work), findings)
    except ValidationError:
        return Findings(invalid="The tool no longer takes these details.")
    except DatabaseError:
        raise  # the task tries again
    except Exception:
        logger.exception("Request %s could not be checked.", request.pk)
        return Findings(invalid="Staffroom hit a fault while checking them.")


def _outcome(tool: Action[Any, Any], setting: Setting, request: Request) -> Outcome:
    arguments = tool.Input.model_validate(request.arguments)
    try:
        with nullcontext() if tool.outside else transaction.atomic():
            output = tool.carry_out(arguments, setting, request)
    except ToolFailedError as failure:
        return Outcome(State.FAILED, str(failure))
    except Exception as fault:
        if isinstance(fault, OperationalError) and not tool.outside:
            raise  # the database is in trouble: undo the start too, and let the task try again
        logger.exception("Request %s hit a fault.", request.pk)
        if tool.outside:
            return Outcome(State.UNKNOWN, "It was cut off part-way.")
        return Outcome(State.FAILED, "Staffroom hit a fault, and changed nothing.")
    return Outcome(State.DONE, output.told, output.had_effect)
