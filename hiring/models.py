import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from agents.models import Agent, JobVersion
from hiring.drafts.sketch import Sketch
from office.models import Person


class Draft(models.Model):
    """One owner's unfinished hire or revision. It grants nothing until it is accepted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(Person, models.PROTECT, related_name="drafts")
    base = models.ForeignKey(JobVersion, models.PROTECT, null=True, related_name="+")  # when revising
    text = models.TextField()
    step = models.PositiveIntegerField(default=0)  # counts changes, so that a stale page is noticed
    accepted_as = models.ForeignKey(Agent, models.PROTECT, null=True, related_name="+")
    split_from = models.ForeignKey("Turn", models.SET_NULL, null=True, related_name="separate_hires")
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-touched_at"]

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.pk])

    @property
    def sketch(self) -> Sketch:
        return Sketch.model_validate_json(self.text)

    @property
    def is_stale(self) -> bool:
        """Someone has written a newer version of the job file since this revision began."""
        return self.base is not None and self.base != self.base.agent.latest


class Turn(models.Model):
    """Something that the owner typed, tapped or edited, and what came of it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        FAILED = "failed"
        ANSWERED = "answered"
        UNDONE = "undone"

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="turns")
    said = models.TextField(blank=True)
    answering = models.TextField(blank=True)  # the key of the question that was on the owner's screen
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    remarks = models.JSONField(default=list)
    changes = models.JSONField(default=list)
    before = models.TextField(blank=True)  # the sketch that undoing this goes back to
    step = models.PositiveIntegerField(null=True)  # the draft's step after this; null if it changed nothing

    class Meta:
        ordering = ["pk"]
