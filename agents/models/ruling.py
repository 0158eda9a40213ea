import uuid

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from agents.models.work import Item
from agents.rulings.effects import Terms
from office.models import Person


class Said(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    list_name = models.CharField(max_length=100)
    terms_json = models.TextField()
    sentence = models.TextField()
    name = models.CharField(max_length=300, blank=True)  # whose row it was, such as the supplier
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["at"]

    @cached_property
    def terms(self) -> Terms:
        return Terms.model_validate_json(self.terms_json)


class Ruling(Said):
    """A person's word on one document. It holds whenever that document, or a copy of it, comes again."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="rulings")
    document = models.CharField(max_length=64, blank=True, db_index=True)  # the file's SHA-256
    read_as = models.CharField(max_length=64, blank=True, db_index=True)  # the identity of its reading
    misread = models.BooleanField(default=False)
    corrected = models.JSONField(default=dict)  # the document's values, as they stood afterwards


class Rule(Said):
    """A ruling that stands for every row with the same name. It is no part of any job's fingerprint."""

    party = models.CharField(max_length=300)
    retired_at = models.DateTimeField(null=True)

    class Meta(Said.Meta):
        indexes = [models.Index(fields=["list_name", "party"])]
