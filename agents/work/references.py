"""Giving an agent the files that it works from. They are outside its fingerprint, and on the record."""

from django.utils import timezone

from agents.documents.document import UnreadableError
from agents.models import Agent, ReferenceFile
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Need, Reference
from office import files
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from probation.locking import enter, locked

MOST_MEGABYTES = 10


def needs_of(agent: Agent) -> dict[str, Need]:
    """Those of the version at work, and of any revision."""
    jobs = (agent.current.job, agent.latest.job)
    return {need.name: need for job in jobs for need in SKILLS[job.skill].needs}


def give_reference(agent: Agent, need: Need, reference: Reference, *, by: Person) -> ReferenceFile:
    """A file that the skill cannot use is refused, and the one before it stays."""
    require(by, OWNERS)
    if len(reference.data) > MOST_MEGABYTES * 2**20:
        raise RefusedError(f"That file is over {MOST_MEGABYTES} MB.")
    try:
        summary = need.describe(reference)
    except UnreadableError as error:
        raise RefusedError(str(error)) from None
    file = files.store(reference.name, reference.data)
    with locked(agent.pk) as employee:
        agent.references.filter(need=need.name, ended_at=None).update(ended_at=timezone.now())
        given = agent.references.create(need=need.name, file=file, summary=summary, given_by=by)
        details = {"label": need.label, "name": file.name, "sha256": file.sha256, "summary": summary}
        enter(employee, "reference.given", by=by, subject=given.pk, details=details)
        return given


def withdraw_reference(agent: Agent, need: Need, *, by: Person) -> None:
    with locked(agent.pk) as employee:
        require(by, OWNERS)
        if not need.optional:
            raise RefusedError(f"{agent} cannot work without this. Replace it instead.")
        if agent.references.filter(need=need.name, ended_at=None).update(ended_at=timezone.now()):
            enter(employee, "reference.withdrawn", by=by, details={"label": need.label})
