import uuid
from collections.abc import Iterable
from functools import lru_cache

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from agents.jobs.job_file import JobFile
from agents.models.connection import Connection
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Skill
from office.models import Person
from office.people.signatures import digest
from probation.models import Employee

_parsed = lru_cache(maxsize=256)(JobFile.model_validate_json)  # a job file is frozen, so it can be shared


class Agent(models.Model):
    employee = models.OneToOneField(Employee, models.PROTECT, primary_key=True, related_name="agent")
    working = models.ForeignKey("JobVersion", models.PROTECT, null=True, related_name="+")
    hired_at = models.DateTimeField(default=timezone.now)
    checker = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    looked_at = models.DateTimeField(null=True)  # when its schedule last came round
    on_rota = models.BooleanField(default=False)  # its job files say that it is to look for mail

    class Meta:
        ordering = ["hired_at"]
        indexes = [
            models.Index(fields=["hired_at", "employee"]),
            models.Index(fields=["hired_at", "employee"], condition=models.Q(on_rota=True), name="rota"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(checker=models.F("employee")), name="nobody_checks_itself"
            )
        ]

    def __str__(self) -> str:
        return self.employee.name

    def get_absolute_url(self) -> str:
        return self.employee.get_absolute_url()

    @property
    def latest(self) -> "JobVersion":
        """The newest version, which may be a revision that has not passed yet."""
        return self.versions.latest("number")

    @property
    def current(self) -> "JobVersion":
        return self.working or list(self.versions.all())[-1]  # which a list of agents can prefetch

    @property
    def skill(self) -> Skill:
        return SKILLS[self.current.job.skill]

    @property
    def hindrance(self) -> str:
        """Why work for this agent must wait; empty when nothing is in the way."""
        if self.employee.dismissed:
            return f"{self} has been dismissed."
        if self.working_id is None:
            return f"{self} has not passed a signed exam yet. No work reaches an agent before that."
        if self.employee.paused:
            return f"{self} is paused."
        return f"{self} has stopped. {fault}" if (fault := self.fault) else ""

    @property
    def fault(self) -> str:
        """What has gone, or changed, of the tools and skill in its job."""
        from agents.extending.faults import fault_in_job  # the tools import these models

        return fault_in_job(self.current.job)

    @property
    def kept_from_mail(self) -> str:
        """Why it may not read the mailboxes; empty when it may."""
        return (
            "" if "mailboxes" in self.current.job.sources else f"{self}’s job file does not let it read mail."
        )


class JobVersions(models.QuerySet["JobVersion"]):
    def of_list(self, name: str) -> "JobVersions":
        return self.filter(list_key=digest(name))

    def defining(self, list_names: Iterable[str]) -> "JobVersions":
        """The last to give one of these lists each set of fields that it has had, oldest first."""
        theirs = self.filter(list_key__in=[digest(name) for name in list_names])
        return theirs.last_of_each("list_key", "fields_key")

    def last_of_each(self, *keys: str) -> "JobVersions":
        lasts = self.order_by().values(*keys).annotate(at=models.Max("written_at"))
        return self.filter(written_at__in=lasts.values("at")).order_by("written_at")


class JobVersion(models.Model):
    """A job file as it stood. Only an erasure ever changes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    text = models.TextField()
    fingerprint = models.CharField(max_length=64)
    connection = models.ForeignKey(Connection, models.PROTECT, related_name="versions")
    written_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    written_at = models.DateTimeField(default=timezone.now)
    erased = models.BooleanField(default=False)  # a name was struck out, so it is not the job that passed
    # Digests of its list's name, its fields, and its skill and tools, so that few job files need be read.
    list_key = models.CharField(max_length=64, default="")
    fields_key = models.CharField(max_length=64, default="")
    tools_key = models.CharField(max_length=64, default="")

    objects = JobVersions.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["list_key", "written_at", "fields_key"]),
            models.Index(fields=["tools_key", "written_at"]),
        ]
        constraints = [models.UniqueConstraint(fields=["agent", "number"], name="versions_are_numbered")]

    @cached_property
    def job(self) -> JobFile:
        return _parsed(self.text)
