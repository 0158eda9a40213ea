import uuid
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding, Heap
from agents.lists.identity import dated, party, party_key
from agents.models.agent import Agent
from agents.models.mailbox import Mailbox
from agents.models.period import Period
from office.models import Person, StoredFile
from office.people.signatures import digest


class Work(models.Model):
    """Files and mail handed to one agent at one time."""

    class State(models.TextChoices):
        FETCHING = "fetching", "Fetching the mail"
        OPENING = "opening", "Opening the files"
        WAITING = "waiting", "Waiting"
        WORKING = "working", "In hand"
        ASKING = "asking", "Asking"
        STOPPED = "stopped", "Stopped"
        HANDED_BACK = "handed_back", "Needs you"
        DONE = "done", "Done"

    class Route(models.TextChoices):
        PAGE = "page", "Given by a person"
        OFFICE = "office", "Given to the office"
        MAIL = "mail", "New mail"
        HAND_OFF = "hand_off", "Passed on"
        CHECK = "check", "A check"
        OWN = "own", "Its own calls"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="work")
    title = models.CharField(max_length=300)
    note = models.TextField(blank=True)
    uploads = models.ManyToManyField(StoredFile, related_name="+")  # and mail, once it is fetched
    period = models.ForeignKey(Period, models.PROTECT, null=True, related_name="work")
    mailboxes = models.ManyToManyField(Mailbox, related_name="+")
    awaits_mail = models.BooleanField(default=False)
    is_errand = models.BooleanField(default=False)  # calls with no run around them
    route = models.CharField(max_length=20, choices=Route, default=Route.PAGE)
    # The work that this was passed on from, split off from, or checks.
    source = models.ForeignKey("self", models.PROTECT, null=True, related_name="offshoots")
    given_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    given_at = models.DateTimeField(default=timezone.now, db_index=True)
    state = models.CharField(max_length=20, choices=State, default=State.OPENING)
    why = models.TextField(blank=True)  # it was handed back
    done = models.PositiveIntegerField(default=0)  # of the emails to fetch, or the files to open
    to_do = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["agent", "given_at"]),
            models.Index(fields=["agent", "state", "given_at"]),
            models.Index(fields=["state", "given_at"]),
        ]

    def get_absolute_url(self) -> str:
        return reverse("work_detail", args=[self.pk])

    @property
    def is_check(self) -> bool:
        return self.route == self.Route.CHECK

    @property
    def chain(self) -> list["Work"]:
        """This, and all that it came from."""
        return [self, *self.source.chain] if self.source else [self]

    @property
    def mailboxes_behind(self) -> models.QuerySet[Mailbox]:
        """Those that its documents came from, through however many hands."""
        links = Work.mailboxes.through.objects.filter(work__in=self.chain)
        return Mailbox.objects.filter(pk__in=links.values("mailbox"))


class Item(models.Model):
    """One document found in a piece of work, and what was made of it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    work = models.ForeignKey(Work, models.PROTECT, related_name="items")
    position = models.PositiveIntegerField()
    # Each line of a document after its first is an item of its own, so that it can be ruled on as a row.
    line = models.PositiveIntegerField(default=0)
    first_line = models.ForeignKey("self", models.PROTECT, null=True, related_name="other_lines")
    name = models.CharField(max_length=255)
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="items")  # None if too large
    origin = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")  # the upload or email
    sender = models.CharField(max_length=320, blank=True)  # of the email that it is, or came in
    subject = models.TextField(blank=True)
    problem = models.TextField(blank=True)
    document_json = models.TextField()
    reading_json = models.TextField(blank=True)
    as_read = models.JSONField(default=dict)  # its values before any rule or ruling
    read_as = models.CharField(max_length=64, blank=True)  # the reader's fingerprint
    heap = models.CharField(max_length=20, choices=Heap, blank=True)  # if it was left out
    layout = models.CharField(max_length=64, blank=True, default="", db_index=True)  # as it was last read
    # What its reading would be found by, as a row.
    list_key = models.CharField(max_length=64, blank=True, default="")
    party_key = models.CharField(max_length=16, blank=True, default="")
    dated = models.DateField(null=True)

    class Meta:
        ordering = ["position", "line"]
        indexes = [models.Index(fields=["list_key", "dated"]), models.Index(fields=["list_key", "party_key"])]
        constraints = [
            models.UniqueConstraint(fields=["work", "position", "line"], name="items_are_numbered")
        ]

    def get_absolute_url(self) -> str:
        return reverse("item", args=[self.pk])

    @cached_property
    def document(self) -> Document:
        return (
            self.first_line.document if self.first_line else Document.model_validate_json(self.document_json)
        )

    @cached_property
    def reading(self) -> Finding | None:
        return Finding.model_validate_json(self.reading_json) if self.reading_json else None


def found(finding: Finding, job: JobFile | None) -> dict[str, Any]:
    """The columns in which an item keeps a finding. One that a person gave leaves the layout as it was."""
    fields = job.fields if job else ()
    return {
        "reading_json": finding.model_dump_json(),
        "heap": finding.heap or "",
        "list_key": digest(job.list_name) if job else "",
        "party_key": party_key(party(fields, finding.values)),
        "dated": dated(fields, finding.values),
        **({"layout": finding.layout.key} if finding.layout else {}),
    }


class KeptReading(models.Model):
    """What one reader made of one document, before any rule or period had a say."""

    reader = models.CharField(max_length=64)
    document = models.CharField(max_length=64)  # the file's SHA-256
    reading_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "reader"], name="one_reading_each")]


class SecondReading(models.Model):
    """What a checker made of one row, under the names that the first reader uses."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="second_reading")
    values = models.JSONField(default=dict)
    objection = models.TextField(blank=True)  # why the two cannot be compared value by value
