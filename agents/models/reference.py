import uuid

from django.db import models
from django.utils import timezone

from agents.models.agent import Agent
from office.models import Person, StoredFile


class ReferenceFile(models.Model):
    """A file that an agent works from, such as a price list. A new one ends it, and it is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="references")
    need = models.CharField(max_length=100)
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    summary = models.TextField()  # what the skill found in it
    given_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["agent", "need"], condition=models.Q(ended_at=None), name="one_file_for_each_need"
            )
        ]
