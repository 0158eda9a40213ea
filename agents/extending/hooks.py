"""Hooks from installed packages. One can stop a call. None can allow one, or change it."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from agents.extending.packages import Extension, UnfitError, load
from agents.imported.quoting import one_line
from agents.models import KnownHook, Run
from ledger.entries import record
from ledger.prepared import Select
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from probation.models import Employee, Request

logger = logging.getLogger(__name__)

LONGEST_REASON = 300


@dataclass(frozen=True)
class ToolCall:
    """A copy, made afresh for each hook."""

    agent: str  # its name
    work: UUID
    tool: str
    kind: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class EndedRun:
    agent: str
    work: UUID
    exit: str


class Hook:
    def before(self, call: ToolCall) -> str | None:
        """A sentence that says why the call must stop, or None to leave it to the gate."""
        return None

    def after(self, call: ToolCall, state: str, result: str) -> None:
        """The call ran, and its state is "done", "failed" or "unknown"."""

    def at_end(self, run: EndedRun) -> None:
        """The run is over, however it ended."""


@cache
def installed() -> Sequence[Extension[Hook]]:
    return load("staffroom.hooks", _checked, is_taken=lambda name: False)


@Select
def _known() -> QuerySet[KnownHook, tuple[str]]:
    return KnownHook.objects.values_list("name")


def gone() -> QuerySet[KnownHook]:
    return KnownHook.objects.exclude(name__in=[each.name for each in installed()]).order_by("name")


def fault() -> str:
    """Why no call may run. A hook that is broken or gone may be the one that would have stopped it."""
    if broken := next((each for each in installed() if each.fault), None):
        return f"The hook “{broken.name}” is not working, so no agent may act. {broken.fault}"
    if missing := {name for (name,) in _known()} - {each.name for each in installed()}:
        return f"The hook “{min(missing)}” is no longer installed, so no agent may act. See Settings."
    return ""


def remember() -> None:
    for each in installed():
        with transaction.atomic():
            hook, is_new = KnownHook.objects.get_or_create(name=each.name, defaults={"package": each.package})
            if is_new:
                record("hook.found", subject=hook.pk, details={"name": hook.name, "package": hook.package})


@transaction.atomic
def do_without(hook: KnownHook, *, by: Person) -> None:
    require(by, OWNERS)
    if not gone().filter(pk=hook.pk).delete()[0]:
        raise RefusedError("That hook is installed. Whoever runs the server can remove it.")
    record("hook.given_up", actor=by.id, subject=hook.pk, details={"name": hook.name})


def objection(employee: Employee, work: UUID, tool: str, arguments: Mapping[str, Any]) -> str:
    """A reason for the gate to refuse, or nothing. That is all that a hook can bring about."""
    return fault() or _first_objection(lambda: _call(employee, work, tool, arguments))


def after(request: Request) -> None:
    def tell(hook: Hook) -> None:
        ran = Request.objects.select_related("employee").get(pk=request.pk)
        hook.after(_call(ran.employee, ran.work, ran.tool, ran.arguments), str(ran.state), ran.result)

    _tell_each(tell)


def at_end(run: Run) -> None:
    _tell_each(lambda hook: hook.at_end(EndedRun(str(run.work.agent), run.work_id, str(run.exit))))


def _first_objection(copy: Callable[[], ToolCall]) -> str:
    for each in installed():
        try:
            said = each.thing.before(copy()) if each.thing else each.fault
        except (Exception, SystemExit):
            logger.exception("The hook %s hit a fault.", each.name)
            return f"The hook “{each.name}” hit a fault, which stops the call."
        if said is not None:  # True and False alike: neither is a way to allow anything
            why = one_line(said, LONGEST_REASON) if isinstance(said, str) else ""
            return f"The hook “{each.name}” said no. {why}".strip()
    return ""


def _tell_each(tell: Callable[[Hook], None]) -> None:
    """What has happened stays so, whatever a hook makes of it."""
    for each in installed():
        try:
            if each.thing:
                tell(each.thing)
        except (Exception, SystemExit):
            logger.exception("The hook %s hit a fault.", each.name)


def _call(employee: Employee, work: UUID, tool: str, arguments: Mapping[str, Any]) -> ToolCall:
    return ToolCall(
        employee.name, work, tool, employee.tools.get(tool, ""), json.loads(json.dumps(arguments))
    )


def _checked(hook: object, name: str, package: str) -> Hook:
    hook = hook() if isinstance(hook, type) else hook
    if not isinstance(hook, Hook):
        raise UnfitError("Its entry point must name a Hook.")
    return hook
