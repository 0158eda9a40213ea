"""Carrying out a request that has authority, and editing one that is waiting for it."""

import logging
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import DatabaseError, OperationalError, transaction
from pydantic import ValidationError

from agents.extending import hooks
from agents.extending.faults import fault_in_job
from agents.teamwork.checks import heeding, opinion_of
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Action, Arguments, Lookup, OutcomeUnknownError, Setting, ToolFailedError
from office.models import Person
from office.troubles import patiently
from office.workers import uninterrupted
from probation import calls, decisions
from probation.calls import Outcome
from probation.gate import Findings, Proposal
from probation.locking import locked_request
from probation.models import QUEUED, Request, State

logger = logging.getLogger(__name__)


@uninterrupted()
def carry_out(request: Request) -> None:
    tool = TOOLS.get(request.tool)
    if request.state not in QUEUED or isinstance(tool, Lookup):
        return
    if not isinstance(tool, Action):
        calls.start(request, Findings(invalid="Staffroom no longer has this tool."))
        return
    asked = Setting.ask_for(request)
    objection, setting = objection_to(request), asked()  # a hook may be slow, so no transaction is open yet
    if tool.outside:
        with locked_request(request) as request:
            has_started = begin(tool, setting, request, objection)
        if has_started:
            see_through(tool, setting, request)
    else:
        inspect = partial(_findings, tool, setting, request, objection)
        if ran := calls.run(request, inspect, partial(_outcome, tool, setting)):
            hooks.after(ran)


def begin(tool: Action[Any, Any], setting: Setting, request: Request, objection: str = "") -> bool:
    """The last look for an outside effect. Its agent must be locked, so that it sees any other begin."""
    return calls.start_locked(request, _findings(tool, setting, request, objection))


def see_through(tool: Action[Any, Any], setting: Setting, request: Request) -> None:
    """Only once its beginning has been committed, and without interruption since before that."""
    patiently(partial(calls.finish, request, _outcome(tool, setting, request)))
    hooks.after(request)


def objection_to(request: Request) -> str:
    return hooks.objection(request.employee, request.work, request.tool, request.arguments)


def edit(request: Request, digest: str, arguments: Arguments, *, by: Person) -> Request:
    """Approve the person's own version. If they changed nothing, that is a plain approval."""
    tool = TOOLS[request.tool]
    if arguments == tool.Input.model_validate(request.arguments):
        return decisions.approve(request, digest, by=by)
    findings = tool.inspect(arguments, Setting.of(request))
    edited = arguments.model_dump(mode="json")
    invalid = findings.invalid or hooks.objection(request.employee, request.work, tool.name, edited)
    proposal = Proposal(tool.name, edited, tool.sentence(arguments), replace(findings, invalid=invalid))
    return decisions.edit(request, digest, proposal, by=by)


def _findings(tool: Action[Any, Any], setting: Setting, request: Request, objection: str) -> Findings:
    if fault := fault_in_job(setting.version.job):
        return Findings(invalid=fault)
    try:
        findings = tool.inspect(tool.Input.model_validate(request.arguments), setting)
        findings = replace(findings, invalid=findings.invalid or objection)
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
    except OutcomeUnknownError as doubt:
        return Outcome(State.UNKNOWN, str(doubt))
    except Exception as fault:
        if isinstance(fault, OperationalError) and not tool.outside:
            raise  # the database is in trouble: undo the start too, and let the task try again
        logger.exception("Request %s hit a fault.", request.pk)
        if tool.outside and request.freedom_id:  # a read has no freedom, and no effect to be unsure of
            return Outcome(State.UNKNOWN, "It was cut off part-way.")
        return Outcome(State.FAILED, "Staffroom hit a fault, and changed nothing.")
    return Outcome(State.DONE, output.told, output.had_effect and request.freedom_id is not None)
