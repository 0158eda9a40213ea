"""Starting, resuming and discarding a draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from agents.jobs.job_file import JobFile
from agents.llm.connections import default_connection
from agents.models import Agent, Connection
from hiring import roles
from hiring.drafts.sketch import Patch, Sketch
from hiring.models import Draft, Turn
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person, Role
from office.people.roles import judges


def unfinished(owner: Person) -> QuerySet[Draft]:
    return owner.drafts.filter(accepted_as=None)


def blank(owner: Person) -> Sketch:
    connection = default_connection()
    if connection is None:
        raise RefusedError("Choose a model first, under Settings.")
    return Sketch(name=roles.NAMES[0], model=connection.pk, signer=_reviewer_or(owner.pk))


def starter(role: roles.Role, sketch: Sketch) -> JobFile:
    """The role, for the office as it is now: a dead model may have been replaced since the draft began."""
    connection = default_connection()
    job = role.job_file(
        model=connection.pk if connection else sketch.model, signer=_reviewer_or(sketch.signer)
    )
    drafts = Draft.objects.filter(accepted_as=None, base=None)
    others = (other for draft in drafts if (other := draft.sketch).name != sketch.name or not sketch.skill)
    return job.changed(name=roles.free_name(role.name, (other.name for other in others if other.skill)))


def start_hire(*, by: Person, split_from: Turn | None = None, model: Connection | None = None) -> Draft:
    require(by, OWNERS)
    sketch = Patch(model=model.pk).applied_to(blank(by)) if model else blank(by)
    return Draft.objects.create(owner=by, text=sketch.model_dump_json(), split_from=split_from)


@transaction.atomic
def resume_hire(*, by: Person) -> Draft:
    require(by, OWNERS)
    return unfinished(by).filter(base=None).first() or start_hire(by=by)


@transaction.atomic
def resume_revision(agent: Agent, *, by: Person) -> Draft:
    require(by, OWNERS)
    latest = agent.latest
    mine = unfinished(by).filter(base__agent=agent)
    afresh = {"base": latest, "text": Sketch.of(latest.job).model_dump_json()}
    mine.filter(turns=None).exclude(base=latest).update(**afresh, step=F("step") + 1)
    return mine.first() or Draft.objects.create(owner=by, **afresh)


def discard(draft: Draft, *, by: Person) -> None:
    with editing(draft, by=by) as draft:
        draft.delete()


@contextmanager
def editing(draft: Draft, *, by: Person) -> Iterator[Draft]:
    """The draft as it stands now, locked, and still open to change."""
    with transaction.atomic():
        require(by, OWNERS)
        current = unfinished(by).select_for_update().filter(pk=draft.pk).first()
        if current is None:
            raise RefusedError("This draft has already been finished or discarded.")
        yield current


def _reviewer_or(person_id: UUID) -> UUID:
    """Where the office has a reviewer, they sign: a second pair of eyes is the safer default."""
    return judges().filter(role=Role.REVIEWER).values_list("pk", flat=True).first() or person_id
