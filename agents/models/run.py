import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from agents.loop.exits import Exit
from agents.models.agent import JobVersion
from agents.models.work import Item, Work


class Runs(models.QuerySet["Run"]):
    def taken(self) -> "Runs":
        """By agents that run elsewhere, which have neither finished them nor been stopped."""
        return self.filter(is_over=False, taken_at__isnull=False, work__state=Work.State.WORKING)

    def in_hand(self) -> "Runs":
        at_work = models.F("work__agent__employee__fingerprint")
        return self.taken().filter(version__fingerprint=at_work, work__agent__employee__dismissed=False)


class Run(models.Model):
    """One version's go at a piece of work. It carries on after each decision."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    work = models.ForeignKey(Work, models.PROTECT, related_name="runs")
    version = models.ForeignKey(JobVersion, models.PROTECT, related_name="runs")
    started_at = models.DateTimeField(default=timezone.now)
    exit = models.CharField(max_length=20, blank=True)  # its latest way out; empty while it is going
    detail = models.TextField(blank=True)
    is_over = models.BooleanField(default=False)
    taken_at = models.DateTimeField(null=True)  # set while an agent that runs elsewhere has it in hand

    objects = Runs.as_manager()

    class Meta:
        ordering = ["started_at"]
        constraints = [
            models.UniqueConstraint(fields=["work"], condition=models.Q(is_over=False), name="one_open_run")
        ]

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def way_out(self) -> Exit | None:
        return Exit(self.exit) if self.exit else None


class ModelCall(models.Model):
    run = models.ForeignKey(Run, models.PROTECT, related_name="model_calls")
    at = models.DateTimeField(default=timezone.now)
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="model_calls")  # being read
    purpose = models.CharField(max_length=200)
    instructions = models.TextField()
    examples = models.JSONField(default=list)  # pairs of a question and its answer
    question = models.TextField()
    answer_form = models.TextField(blank=True)  # the JSON schema that the reply had to fit
    reply = models.TextField()
    tokens_in = models.PositiveIntegerField()
    tokens_out = models.PositiveIntegerField()
    cost = models.DecimalField(max_digits=14, decimal_places=8, null=True)  # US dollars; None if unknown
    seconds = models.FloatField()

    class Meta:
        ordering = ["pk"]
