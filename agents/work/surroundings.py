"""What an agent's skill is shown of the office, besides the document in hand."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from agents.fields import FieldType, Values
from agents.jobs.job_file import JobFile
from agents.models import Agent, Item, ReferenceFile, Row, Work
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Need, Reference, Surroundings
from office import business, files


def surroundings_of(agent: Agent, job: JobFile) -> Surroundings:
    office, skill = business.current(), SKILLS[job.skill]
    given = references_of(agent, job).select_related("file") if skill.needs else ()
    return Surroundings(
        company=office.name,
        zone=office.zone.key,
        now=timezone.now(),
        references={each.need: Reference(name=each.file.name, data=files.read(each.file)) for each in given},
        listed=_listed(job) if skill.keeps_a_diary else (),
    )


def references_of(agent: Agent, job: JobFile) -> QuerySet[ReferenceFile]:
    return agent.references.filter(ended_at=None, need__in=[need.name for need in SKILLS[job.skill].needs])


def missing_needs(agent: Agent, job: JobFile) -> list[Need]:
    needed = [need for need in SKILLS[job.skill].needs if not need.optional]
    met = set(references_of(agent, job).values_list("need", flat=True)) if needed else set()
    return [need for need in needed if need.name not in met]


def pencilled_in(job: JobFile) -> tuple[Values, ...]:
    """Rows that have been read for this list, and may yet be added."""
    in_hand = Item.objects.filter(
        work__state__in=(Work.State.WORKING, Work.State.ASKING, Work.State.WAITING), heap="", rows=None
    ).exclude(read_as="")
    return tuple(
        item.reading.values
        for item in in_hand.defer("document_json").select_related("work__agent__working")
        if item.reading and item.work.agent.current.job.list_name == job.list_name
    )


def _listed(job: JobFile) -> tuple[Values, ...]:
    """Oldest first. Appointments go stale, whereas a form or a policy stands until it is replaced."""
    rows = Row.objects.current().filter(list_name=job.list_name).order_by("added_at")
    if any(field.type is FieldType.TIME for field in job.fields):
        # A row's date is its first, which may be the day that it was asked for rather than the day itself.
        rows = rows.exclude(dated__lt=timezone.localdate() - timedelta(days=366))
    return tuple(rows.values_list("values", flat=True))
