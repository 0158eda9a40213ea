"""Bringing a skill into the office, and giving it to an agent."""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from django.db import transaction
from django.utils.text import slugify

from agents.imported.bundles import open_bundle
from agents.imported.opening import OpenSkill
from agents.imported.scripts import PREFIX
from agents.jobs import versions
from agents.jobs.job_file import MOST_SKILLS
from agents.models import Agent, ImportedSkill, JobVersion, Script
from ledger.entries import record
from office import files
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.people.signatures import digest


@transaction.atomic
def import_skill(data: bytes, *, by: Person) -> ImportedSkill:
    """It changes no agent. The same files, however they were zipped, are the same skill."""
    require(by, OWNERS)
    bundle = open_bundle(data)
    if known := ImportedSkill.objects.filter(pk=bundle.digest).first():
        return known
    skill = ImportedSkill.objects.create(
        digest=bundle.digest,
        name=bundle.name,
        description=bundle.description,
        body=bundle.body,
        archive=files.store(f"{bundle.name}.zip", bundle.packed(), "application/zip"),
        imported_by=by,
    )
    for path in bundle.scripts:
        # A script can load any file beside it, so a change to any of them makes it another tool.
        stem = slugify(PurePosixPath(path).stem).replace("-", "_")[:40]
        skill.scripts.create(tool=f"{PREFIX}{stem}_{digest([skill.digest, path])[:12]}", path=path)
    facts = {"digest": skill.digest, "scripts": len(bundle.scripts)}
    record("skill.imported", actor=by.id, facts=facts, details={"name": skill.name})
    return skill


def give_skills(
    agent: Agent, skills: Collection[ImportedSkill], scripts: Sequence[Script] = (), *, by: Person
) -> JobVersion:
    """Exactly these, in a revision. Each script is one that the owner has confirmed by its plain name."""
    require(by, OWNERS)
    if len(skills) > MOST_SKILLS:
        raise RefusedError(f"An agent can have up to {MOST_SKILLS} skills.")
    if len({skill.name for skill in skills}) < len(skills):
        raise RefusedError("An agent can have only one version of each skill.")
    if stray := next((script for script in scripts if script.skill not in skills), None):
        raise RefusedError(f"To allow {stray.path}, give {agent} its skill too, which is {stray.skill.name}.")
    job = agent.latest.job
    others = [name for name in job.tools if name != OpenSkill.name and not name.startswith(PREFIX)]
    # First, so that what a skill says can bear on every step that follows the reading.
    tools = (*[OpenSkill.name] * bool(skills), *sorted(script.tool for script in scripts), *others)
    if set(tools) == set(job.tools):
        tools = job.tools
    digests = tuple(sorted(skill.digest for skill in skills))
    return versions.revise(agent, job.changed(skills=digests, tools=tools), by=by)
