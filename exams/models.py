import json
import math
import uuid
from collections.abc import Iterable

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.jobs.voice import VOICES
from agents.models import Agent, Connection, Item, JobVersion
from agents.skills.skill import Surroundings
from exams.cases.case import Paper
from exams.marking.marks import Mark, Response, Score
from office import business
from office.models import Person, StoredFile
from office.people.signatures import digest

PIECES = 2
MOST_LINES = 100  # in one piece
MOST_EXTRA = 6  # cases from real work; each is one more run of the model

RESPONSES = TypeAdapter(list[list[Response]])
ONE_EACH = TypeAdapter(list[Response])
MARKS = TypeAdapter(list[list[Mark]])


def fields_of(job: JobFile) -> str:
    return digest(job.model_dump(mode="json", include={"fields"}))


def basis_of(job: JobFile) -> str:
    """Any version with the same fields and priorities can sit the same exam."""
    return digest(job.model_dump(mode="json", include={"fields", "priorities"}))


class Exam(models.Model):
    """A draft until it is signed. After that its paper never changes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="exams")
    number = models.PositiveIntegerField()
    basis = models.CharField(max_length=64)
    surroundings_json = models.TextField(blank=True, default="")  # what its pieces are practised with
    confirmed = models.JSONField(default=dict)  # a person's word on the answers that code could only propose
    confirmed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")

    paper_json = models.TextField(blank=True)
    digest = models.CharField(max_length=64, blank=True)
    attempts_allowed = models.PositiveIntegerField(default=0)  # the first, and as many as the reserve feeds
    signed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    signed_at = models.DateTimeField(null=True, db_index=True)
    erased = models.BooleanField(default=False)  # it has lost its cases; its verdicts stand

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["agent", "number"], name="exams_are_numbered"),
            models.UniqueConstraint(
                fields=["agent"], condition=models.Q(signed_at=None), name="one_draft_exam"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("exam_paper", args=[self.pk])

    @cached_property
    def paper(self) -> Paper:
        return Paper.model_validate_json(self.paper_json)

    @property
    def surroundings(self) -> Surroundings:
        """The office as it was when the answers were given. An exam that froze none needs only its name."""
        if self.signed_at and self.paper.surroundings:
            return self.paper.surroundings
        if self.surroundings_json:
            return Surroundings.model_validate_json(self.surroundings_json)
        return Surroundings(company=business.current().name)


class Piece(models.Model):
    """One of the owner's documents, the agent's practice read of it, and the answer that a person gave."""

    class State(models.TextChoices):
        OPENING = "opening"
        READING = "reading"
        HELD = "held"  # the model could not be reached
        READ = "read"
        MARKED = "marked"
        UNUSABLE = "unusable"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    exam = models.ForeignKey(Exam, models.CASCADE, related_name="pieces")
    name = models.CharField(max_length=255)
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")  # None if too large
    added_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    added_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=20, choices=State, default=State.OPENING)
    problem = models.TextField(blank=True)
    source = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")  # if it is from real work
    is_extra = models.BooleanField(default=False)  # one case as it stands: none is grown from it

    # The documents found in the file, each beside its own stored file's id. The practice read keeps one.
    contents = models.JSONField(default=list)
    read_for = models.CharField(max_length=64, blank=True)  # the job's fields at the time
    practice_json = models.TextField(blank=True)
    answer = models.JSONField(default=dict)
    lines = models.JSONField(default=list)
    left_out = models.BooleanField(default=False)  # the right answer is to give no row
    marked_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["added_at", "name"]

    @cached_property
    def document(self) -> Document:
        return Document.model_validate(self.contents[0]["document"])

    @cached_property
    def practice(self) -> Response:
        return Response.model_validate_json(self.practice_json)

    def can_be_marked_for(self, job: JobFile) -> bool:
        return self.state in (self.State.READ, self.State.MARKED) and self.read_for == fields_of(job)

    @property
    def is_marked(self) -> bool:
        return self.state == self.State.MARKED

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.OPENING, self.State.READING)


def are_ready(pieces: Iterable[Piece]) -> bool:
    """Whether there are two to grow an exam from, and nothing is left to mark."""
    usable = [piece for piece in pieces if piece.state != Piece.State.UNUSABLE]
    return all(piece.is_marked for piece in usable) and sum(not piece.is_extra for piece in usable) == PIECES


class Attempt(models.Model):
    """One version's go at a signed exam."""

    class State(models.TextChoices):
        SITTING = "sitting", "Sitting it now"
        HELD = "held", "Interrupted"
        MARKING = "marking", "To be marked"
        SET_ASIDE = "set_aside", "Not finished"
        PASSED = "passed", "Passed"
        FAILED = "failed", "Failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    exam = models.ForeignKey(Exam, models.PROTECT, related_name="attempts")
    version = models.ForeignKey(JobVersion, models.PROTECT, related_name="attempts")
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    state = models.CharField(max_length=20, choices=State, default=State.SITTING)
    cases = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    responses_json = models.TextField(default="[]")
    marks_json = models.TextField(default="[]")
    prose_json = models.TextField(default="{}")
    prose_marked_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    sentence = models.TextField(blank=True)  # the verdict, or why there is none

    class Meta:
        ordering = ["started_at"]

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @property
    def responses(self) -> list[list[Response]]:
        return RESPONSES.validate_json(self.responses_json)

    @property
    def marks(self) -> list[list[Mark]]:
        return MARKS.validate_json(self.marks_json)

    @property
    def prose_marks(self) -> dict[str, bool | None]:
        """Whether each written answer is right. None where the model gave no usable mark."""
        marks: dict[str, bool | None] = json.loads(self.prose_json)
        return marks

    @property
    def score(self) -> Score:
        return Score.of(self.marks)

    @property
    def minutes_left(self) -> int | None:
        """At its pace so far. None before the first answer."""
        if not self.done:
            return None
        spent = sum(response.seconds for case in self.responses for response in case)
        return max(1, math.ceil(spent / self.done * (self.cases - self.done) / 60))

    @property
    def is_elsewhere(self) -> bool:
        """Whether the answers came from outside, where Staffroom could not see who or what gave them."""
        return self.version.connection.runs_elsewhere

    @property
    def has_verdict(self) -> bool:
        return self.state in VERDICTS


class ExaminerCheck(models.Model):
    """How one model did on the specimens of prose."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="+")
    edition = models.CharField(max_length=64)
    mismarked = models.CharField(max_length=200, blank=True)  # the specimen that suspended it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["connection", "edition"], name="one_check_per_model")]

    @property
    def sentence(self) -> str:
        if self.mismarked:
            return f"{self.connection.label} may not mark writing, as it mismarked {self.mismarked}."
        return f"{self.connection.label} passed its own check, and may mark writing."


class VoiceCheck(models.Model):
    """One version doing one document in each of the eight voices."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.ForeignKey(JobVersion, models.PROTECT, related_name="voice_checks")
    started_at = models.DateTimeField(default=timezone.now)
    document_json = models.TextField()
    surroundings_json = models.TextField()
    responses_json = models.TextField(default="[]")  # in the order of VOICES
    done = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)  # why it stopped short

    class Meta:
        ordering = ["started_at"]

    @cached_property
    def document(self) -> Document:
        return Document.model_validate_json(self.document_json)

    @property
    def responses(self) -> list[Response]:
        return ONE_EACH.validate_json(self.responses_json)

    @property
    def is_finished(self) -> bool:
        return self.done == len(VOICES)

    @property
    def is_running(self) -> bool:
        return not (self.is_finished or self.problem)


UNFINISHED = (Attempt.State.SITTING, Attempt.State.HELD, Attempt.State.MARKING)
VERDICTS = (Attempt.State.PASSED, Attempt.State.FAILED)
