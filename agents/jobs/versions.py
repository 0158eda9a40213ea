"""Hiring an agent, revising its job file, and putting a version to work."""

from uuid import UUID

from django.db import transaction

from agents.jobs.job_file import OUTSIDE_FINGERPRINT, JobFile
from agents.models import Agent, Connection, ImportedSkill, JobVersion
from agents.post import rota
from agents.skills.catalogue import SKILLS
from agents.tools.catalogue import TOOLS
from office.access import JUDGES, OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.people.signatures import digest
from probation import employment
from probation.employment import Grant
from probation.locking import enter, locked


@transaction.atomic
def hire(job: JobFile, *, by: Person) -> Agent:
    """Take on an agent. It gets no work until a version of its job has passed a signed exam."""
    employee = employment.enrol(name=job.name, signer=Person.objects.get(pk=job.signer), by=by)
    agent = Agent.objects.create(employee=employee)
    revise(agent, job, by=by)
    return agent


def revise(agent: Agent, job: JobFile, *, by: Person) -> JobVersion:
    """Add a version. Its name, signer and budget hold at once; the rest waits for a pass.

    A reviewer may only put what matters in order, which is part of setting the exam.
    """
    with locked(agent.pk) as employee:
        latest, job = agent.versions.last(), _with_terms(job)
        only_reordered = latest and latest.job.changed(priorities=job.priorities) == job
        require(by, JUDGES if only_reordered else OWNERS)
        if employee.dismissed:
            raise RefusedError(f"{employee} has been dismissed.")
        if latest and latest.job == job:
            return latest
        version = JobVersion.objects.create(
            agent=agent,
            number=latest.number + 1 if latest else 1,
            text=job.model_dump_json(),
            fingerprint=_fingerprint(agent, job),
            connection_id=job.model,
            written_by=by,
            list_key=digest(job.list_name),
            fields_key=digest(job.model_dump(mode="json")["fields"]),
            tools_key=digest(job.model_dump(mode="json", include={"skill", "tools", "terms"})),
        )
        enter(
            employee,
            "job.written",
            by=by,
            subject=version.pk,
            facts={"version": version.number, "fingerprint": version.fingerprint},
            details={"job": job.model_dump(mode="json"), "model": version.connection.label},
        )
        if not only_reordered:
            employment.rename(agent.pk, job.name, by=by)
            employment.name_signer(agent.pk, Person.objects.get(pk=job.signer), by=by)
        if version.fingerprint == employee.fingerprint:
            Agent.objects.filter(pk=agent.pk).update(working=version)
        rota.review(agent.pk)
        agent.refresh_from_db()
        return version


def bring_up_to_date(agent: Agent, *, by: Person) -> None:
    """The same job, with its outside tools as they now stand. One that names what has gone must wait."""
    if not _unknown_in(job := agent.latest.job):
        revise(agent, job, by=by)


@transaction.atomic
def put_to_work(version: JobVersion, *, attempt: UUID, by: Person | None) -> None:
    """For the exams package, which alone knows that `attempt` is this version's pass."""
    if version.erased:
        raise RefusedError("Part of that job file was erased, so it cannot be put to work. Revise the job.")
    tools = (TOOLS[name] for name in version.job.tools)
    grants = [Grant(tool.name, tool.label, tool.kind_in(version.job)) for tool in tools]
    employment.clear(version.agent_id, fingerprint=version.fingerprint, grants=grants, attempt=attempt, by=by)
    Agent.objects.filter(pk=version.agent_id).update(working=version)
    rota.review(version.agent_id)


def _with_terms(job: JobFile) -> JobFile:
    """Whatever terms it came with count for nothing, so no draft or imported file can choose a kind."""
    return job.changed(terms=tuple(terms for name in job.tools if (terms := TOOLS[name].terms)))


def _unknown_in(job: JobFile) -> str:
    if unknown := [name for name in job.tools if name not in TOOLS]:
        return f"Staffroom has no tool called “{unknown[0]}”."
    if job.skill not in SKILLS:
        return f"Staffroom has no skill called “{job.skill}”."
    if ImportedSkill.objects.filter(pk__in=job.skills).count() != len(job.skills):
        return "That job names a skill that has not been imported here."
    return ""


def _fingerprint(agent: Agent, job: JobFile) -> str:
    if unknown := _unknown_in(job):
        raise RefusedError(unknown)
    covered = job.model_dump(mode="json", exclude=set(OUTSIDE_FINGERPRINT))
    # An upgrade may reword a tool's schema. The same job keeps its fingerprint, so that no pass lapses.
    for earlier in agent.versions.filter(erased=False):
        if earlier.job.model_dump(mode="json", exclude=set(OUTSIDE_FINGERPRINT)) == covered:
            return earlier.fingerprint
    tools = {name: [TOOLS[name].kind, TOOLS[name].Input.model_json_schema()] for name in job.tools}
    return digest({**covered, "tools": tools, "model": Connection.objects.get(pk=job.model).identity})
