import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from audit.pack.period import describe
from audit.watching.findings import Fault, Finding
from office.models import Person, StoredFile


class Pack(models.Model):
    """A pack that someone asked for on the site. It is building until it has a file or a problem."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    first = models.DateField(null=True)
    last = models.DateField(null=True)
    asked_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    entries_done = models.PositiveBigIntegerField(default=0)
    entries = models.PositiveBigIntegerField(default=0)
    file = models.FileField(upload_to="packs")
    size = models.PositiveBigIntegerField(default=0)
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["-asked_at"]

    @property
    def period(self) -> str:
        return describe(self.first, self.last)

    @property
    def is_building(self) -> bool:
        return not (self.file or self.problem)

    @property
    def file_name(self) -> str:
        return f"audit-pack-{self.first or 'start'}-to-{self.last or timezone.localdate(self.asked_at)}.zip"


class Check(models.Model):
    """One look that the office took at its own ledger."""

    at = models.DateTimeField(default=timezone.now)
    entries = models.PositiveBigIntegerField(null=True)  # how many were read; None for the quick part alone
    found = models.JSONField(default=list)
    accepted = models.BooleanField(default=False)  # an owner signed to carry on in spite of what it found
    alert = models.TextField(blank=True)  # what became of the email to the owners

    class Meta:
        ordering = ["-pk"]

    @property
    def findings(self) -> list[Finding]:
        return [Finding(Fault(fault), *rest) for fault, *rest in self.found]

    @property
    def is_full(self) -> bool:
        return self.entries is not None

    @classmethod
    def accepted_findings(cls) -> list[Finding]:
        return [finding for check in cls.objects.filter(accepted=True) for finding in check.findings]

    @classmethod
    def is_accepted(cls, mark: str) -> bool:
        return any(finding.mark == mark for finding in cls.accepted_findings())


class Witnesses(models.Model):
    """Who is mailed a checkpoint and how often, and which authority stamps it."""

    class Often(models.TextChoices):
        OFF = "off", "Only when I ask"
        DAILY = "daily", "Every day"
        WEEKLY = "weekly", "Every week"
        MONTHLY = "monthly", "Every month"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    addresses = models.JSONField(default=list)
    often = models.CharField(max_length=10, choices=Often, default=Often.OFF)
    authority = models.URLField(max_length=500, blank=True)
    certificates = models.TextField(blank=True)  # in PEM: those that the authority's signature must lead to

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_list_of_witnesses")]


class Sending(models.Model):
    """One checkpoint on its way to people outside."""

    class State(models.TextChoices):
        WAITING = "waiting", "About to go"
        SENDING = "sending", "Going"
        SENT = "sent", "Sent"
        FAILED = "failed", "Not sent"
        UNKNOWN = "unknown", "May not have arrived"

    UNFINISHED = (State.WAITING, State.SENDING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    asked_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    addresses = models.JSONField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    problem = models.TextField(blank=True)  # even one that was sent may lack a recipient or its stamp
    entries = models.PositiveBigIntegerField(null=True)
    checkpoint = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")
    stamp = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")
    stamped_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-at"]


class Stretch(models.Model):
    """What a run of sealed entries holds. It is no part of the record, and is made again if lost."""

    number = models.PositiveIntegerField(primary_key=True)
    first = models.PositiveBigIntegerField()  # the lowest and highest of its entries' ids
    last = models.PositiveBigIntegerField()
    words = models.TextField(null=True)  # noqa: DJ001 (None from an erasure until it is summarised again)
    withheld = models.TextField(blank=True)  # other words, which an accountant may not search for

    class Meta:
        indexes = [
            models.Index(name="stretch_ids", fields=["number", "first", "last"]),
            models.Index(name="stretch_forgotten", fields=["number"], condition=models.Q(words=None)),
        ]


class Erasure(models.Model):
    """An owner's search for someone's details. Once they are erased, it keeps nothing that names them."""

    class State(models.TextChoices):
        LOOKING = "looking"
        FOUND = "found"
        SIGNED = "signed"
        SWEEPING = "sweeping"  # the records are gone, and their bytes are going
        DONE = "done"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.LOOKING)
    terms = models.JSONField(default=list)
    picked = models.UUIDField(null=True)  # a document or a piece of work
    found_json = models.TextField(blank=True)
    kept = models.JSONField(default=list)
    reason = models.TextField(blank=True)
    digest = models.CharField(max_length=64, blank=True)  # what was signed
    problem = models.TextField(blank=True)
    paths = models.JSONField(default=list)  # in the data folder, and yet to be deleted
    outcome = models.TextField(blank=True)

    def get_absolute_url(self) -> str:
        return reverse("erasure", args=[self.pk])
