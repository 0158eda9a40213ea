import json
import uuid
from dataclasses import fields
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from office.models import Person
from office.planner import often_null
from probation.rules.counters import Counters, Numbers, Usage
from probation.rules.gate import LIFETIME, Kind, Reason, can_be_earned

if TYPE_CHECKING:
    from probation.house import House


class Employee(models.Model):
    """An agent, as far as authority goes. Every change of authority locks this row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=100)
    signer = models.ForeignKey(Person, models.PROTECT, related_name="+")
    fingerprint = models.CharField(max_length=64, blank=True)  # of the job at work; empty before a pass
    tools = models.JSONField(default=dict)  # that job's tools: name to kind
    paused = models.BooleanField(default=False)
    held = models.BooleanField(default=False)  # paused only because the office is stopped
    dismissed = models.BooleanField(default=False)
    sequence = models.PositiveBigIntegerField(default=0)

    house: "House"  # only a locked agent has one

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("agent", args=[self.pk])

    def is_cleared_as(self, fingerprint: str) -> bool:
        return bool(fingerprint) and fingerprint == self.fingerprint and not self.dismissed


class Policy(models.Model):
    """The numbers for earning a freedom. A change adds a row, and the newest one holds."""

    approvals = models.PositiveIntegerField()
    sittings = models.PositiveIntegerField()
    days = models.PositiveIntegerField()
    daily_cap = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "policies"

    @property
    def numbers(self) -> Numbers:
        return Numbers(self.approvals, self.sittings, self.days, self.daily_cap)


class Freedom(models.Model):
    """One agent using one tool."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="freedoms")
    tool = models.CharField(max_length=100)
    label = models.CharField(max_length=200)
    kind = models.CharField(max_length=20)
    in_job = models.BooleanField(default=True)
    term = models.PositiveIntegerField(default=1)  # which probation this is; only its own requests count

    approvals = models.PositiveIntegerField(default=0)
    sittings = models.PositiveIntegerField(default=0)
    first_at = models.DateTimeField(null=True)
    sitting_at = models.DateTimeField(null=True)
    sitting_on = models.DateField(null=True)

    earned_at = models.DateTimeField(null=True)
    signed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    declined_at_sitting = models.PositiveIntegerField(null=True)

    used_on = models.DateField(null=True)
    used_that_day = models.PositiveIntegerField(default=0)
    used_ever = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["employee", "tool"], name="one_freedom_per_tool")]
        indexes = [models.Index(fields=["first_at"], condition=models.Q(earned_at=None), name="on_probation")]
        ordering = ["label"]

    def get_absolute_url(self) -> str:
        return reverse("freedom", args=[self.pk])

    @property
    def can_be_earned(self) -> bool:
        return can_be_earned(Kind(self.kind))

    @property
    def usage(self) -> Usage:
        return Usage(self.used_on, self.used_that_day)

    @property
    def counters(self) -> Counters:
        return Counters(**{field.name: getattr(self, field.name) for field in fields(Counters)})

    @counters.setter
    def counters(self, counters: Counters) -> None:
        for name, value in vars(counters).items():
            setattr(self, name, value)


class State(models.TextChoices):
    BLOCKED = "blocked", "Stopped by the gate"
    WAITING = "waiting", "Waiting for a person"
    APPROVED = "approved", "Approved"
    ALLOWED = "allowed", "About to run"
    RUNNING = "running", "Running"
    DONE = "done", "Done"
    FAILED = "failed", "Failed"
    UNKNOWN = "unknown", "Outcome unknown"
    REFUSED = "refused", "Refused"
    EDITED = "edited", "Edited"
    EXPIRED = "expired", "Expired"
    SUPERSEDED = "superseded", "Superseded"


QUEUED = (State.APPROVED, State.ALLOWED)
UNSTARTED = (State.WAITING, *QUEUED)
UNSETTLED = (*UNSTARTED, State.RUNNING)


@often_null("freedom", "replaces")
class Request(models.Model):
    """One tool call, from the gate's answer to its outcome. What it asks for never changes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="requests", db_index=False)
    freedom = models.ForeignKey(Freedom, models.PROTECT, null=True, related_name="requests", db_index=False)
    term = models.PositiveIntegerField(default=0)
    fingerprint = models.CharField(max_length=64)
    work = models.UUIDField()
    key = models.CharField(max_length=100)  # proposing the same key twice makes one request
    task = models.CharField(max_length=100)  # run whenever the request can start, or has ended
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="replacement")

    tool = models.CharField(max_length=100)
    sentence = models.TextField()
    payload = models.TextField()  # the arguments as canonical JSON; jsonb would rewrite them
    salt = models.CharField(max_length=32)
    digest = models.CharField(max_length=64)  # salted, so that the ledger gives nothing away
    likeness = models.CharField(max_length=64)  # the same for the same agent, tool and payload
    stranger = models.BooleanField(default=False)
    caution = models.TextField(blank=True)  # why no freedom covers it, or why it is invalid

    state = models.CharField(max_length=20, choices=State)
    reason = models.CharField(max_length=20)
    made_at = models.DateTimeField(default=timezone.now)

    decided_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+", db_index=False)
    decided_at = models.DateTimeField(null=True)
    decided_on = models.DateField(null=True)
    batch = models.UUIDField(null=True)
    comment = models.TextField(blank=True)

    started_at = models.DateTimeField(null=True)
    result = models.TextField(blank=True)
    counts = models.BooleanField(default=False)
    ruled_wrong = models.BooleanField(default=False)
    needs_look = models.BooleanField(default=False)
    restored = models.BooleanField(default=False)  # it came back from a backup, and may have run since
    erased = models.BooleanField(default=False)  # it has lost its words and arguments, and can never run

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key"], name="one_request_per_key")]
        indexes = [
            models.Index(fields=["work", "state"]),
            models.Index(fields=["likeness", "state"]),
            models.Index(fields=["batch"], condition=models.Q(counts=True), name="counted_in_a_click"),
            models.Index(fields=["made_at"]),
            models.Index(fields=["state", "made_at"]),
            models.Index(fields=["employee", "made_at"]),
            models.Index(fields=["freedom", "made_at", "state", "ruled_wrong"]),  # all that its tally needs
            models.Index(fields=["freedom", "decided_at"], condition=models.Q(counts=True), name="counted"),
            models.Index(fields=["made_at"], condition=models.Q(needs_look=True), name="up_for_a_look"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("request", args=[self.pk])

    @cached_property
    def arguments(self) -> dict[str, Any]:
        arguments: dict[str, Any] = json.loads(self.payload)
        return arguments

    @property
    def expires_at(self) -> datetime:
        return self.made_at + LIFETIME

    @property
    def is_permanent(self) -> bool:
        return Reason(self.reason).is_permanent

    @property
    def is_unsettled(self) -> bool:
        return self.state in UNSETTLED


class Correction(models.Model):
    """A person's word that a request was unsafe."""

    request = models.ForeignKey(Request, models.PROTECT, related_name="corrections")
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    reason = models.TextField()
    at = models.DateTimeField(default=timezone.now)
