"""An owner's say in when an agent works, whom it passes documents to, and who checks it."""

from collections.abc import Sequence

from django.db import transaction

from agents.jobs import versions
from agents.jobs.job_file import MOST_HAND_OFFS, HandOff, Schedule
from agents.models import Agent
from agents.teamwork.checks import CANNOT_BE_CALLED
from agents.teamwork.comparing import in_common
from agents.tools.hand_off import PassOn
from agents.tools.read_documents import ReadDocuments
from ledger.entries import record
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person


def set_schedule(agent: Agent, schedule: Schedule, *, by: Person) -> None:
    require(by, OWNERS)
    job = agent.latest.job
    if schedule != "as_work_arrives" and "mailboxes" not in job.sources:
        raise RefusedError(f"{agent}’s job file does not let it read mail. Change what it reads first.")
    versions.revise(agent, job.changed(schedule=schedule), by=by)


def name_colleagues(agent: Agent, passes_to: Sequence[HandOff], *, by: Person) -> None:
    """This is inside the fingerprint, so it holds only once the revision has passed."""
    require(by, OWNERS)
    named = [each.colleague for each in passes_to]
    if len(named) > MOST_HAND_OFFS:
        raise RefusedError(f"An agent can pass documents to at most {MOST_HAND_OFFS} colleagues.")
    others = Agent.objects.filter(pk__in=named, employee__dismissed=False).exclude(pk=agent.pk)
    if others.count() != len(named):
        raise RefusedError("Name only other agents who still work here, once each.")
    job = agent.latest.job
    if set(passes_to) != set(job.passes_to):
        tools = [name for name in job.tools if name != PassOn.name] + [PassOn.name] * bool(passes_to)
        versions.revise(agent, job.changed(passes_to=tuple(passes_to), tools=tuple(tools)), by=by)


@transaction.atomic
def set_checker(agent: Agent, checker: Agent | None, *, by: Person) -> None:
    """It can only make the agent ask more, so it needs no new exam."""
    require(by, OWNERS)
    if checker and (why := cannot_check(checker, agent)):
        raise RefusedError(why)
    if agent.checker == checker:
        return
    agent.checker = checker
    agent.save(update_fields=["checker"])
    if checker:
        record("agent.checker_named", actor=by.id, agent=agent.pk, facts={"colleague": checker.pk})
    else:
        record("agent.checker_removed", actor=by.id, agent=agent.pk)


def cannot_check(checker: Agent, agent: Agent) -> str:
    if checker == agent:
        return "No agent can check its own work."
    if checker.employee.dismissed:
        return checker.hindrance
    if checker.current.connection.runs_elsewhere:
        return CANNOT_BE_CALLED.format(checker)
    if ReadDocuments.name not in checker.current.job.tools:
        return f"{checker}’s job file does not let it read documents."
    if not in_common(agent.current.job, checker.current.job):
        return f"{checker} hands back nothing that {agent} does, so there would be nothing to compare."
    return ""
