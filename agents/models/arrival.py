import uuid
from secrets import token_hex

from django.db import models
from django.utils import timezone

from agents.models.agent import Agent
from agents.models.mailbox import Mailbox
from agents.models.work import Work
from office.models import Person, StoredFile


class Arrival(models.Model):
    """One email or file that came for the office, and whose it turned out to be."""

    class State(models.TextChoices):
        NEW = "new", "Being sorted"
        UNCLEAR = "unclear", "Whose is this?"
        SORTED = "sorted", "Waiting for its agent"
        DELIVERED = "delivered", "Delivered"
        NOBODYS = "nobodys", "Nobody’s"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    key = models.CharField(max_length=64, unique=True, default=token_hex)  # no email is taken in twice
    name = models.CharField(max_length=255)
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")  # None if never kept
    mailbox = models.ForeignKey(Mailbox, models.PROTECT, null=True, related_name="+")
    given_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    sender = models.CharField(max_length=320, blank=True, db_index=True)
    opening = models.TextField(blank=True)  # its first words, for a person to know it by

    state = models.CharField(max_length=20, choices=State, default=State.NEW)
    why = models.TextField(blank=True)
    agent = models.ForeignKey(Agent, models.PROTECT, null=True, related_name="arrivals")
    chosen_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    work = models.ForeignKey(Work, models.PROTECT, null=True, related_name="arrivals")

    class Meta:
        ordering = ["at", "name"]
        indexes = [models.Index(fields=["state", "at"]), models.Index(fields=["at"])]
