import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from office.models import Person, StoredFile


class ImportedSkill(models.Model):
    """A skill that an owner brought in. It is never changed: other contents are another skill."""

    digest = models.CharField(max_length=64, primary_key=True)
    name = models.CharField(max_length=200)
    description = models.TextField()
    body = models.TextField()
    archive = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    imported_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    imported_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "-imported_at"]

    def get_absolute_url(self) -> str:
        return reverse("skill", args=[self.pk])

    @property
    def version(self) -> str:
        """Enough of its digest to tell two of the same name apart."""
        return self.digest[:6]


class Script(models.Model):
    tool = models.CharField(max_length=100, primary_key=True)
    skill = models.ForeignKey(ImportedSkill, models.PROTECT, related_name="scripts")
    path = models.CharField(max_length=200)

    class Meta:
        ordering = ["path"]


class Classification(models.Model):
    """An owner's signed word on what an outside tool does. The newest holds, while the tool is unchanged."""

    tool = models.CharField(max_length=100, db_index=True)
    identity = models.CharField(max_length=64)
    answers = models.JSONField()
    recipients = models.JSONField(default=list)  # the arguments that say who a message goes to
    signed_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField(default=timezone.now)


class KnownHook(models.Model):
    """A hook that has guarded this office. If it goes, calls stop until an owner lets it go."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=200, unique=True)
    package = models.CharField(max_length=200)
