"""Where an agent's exam stands, and the one next step."""

from dataclasses import dataclass
from enum import Enum
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.urls import reverse
from django.utils.functional import cached_property

from agents.models import Agent, JobVersion
from exams.models import UNFINISHED, Attempt, Exam, Piece, are_ready, basis_of


class Stage(Enum):
    """Each has a badge, its tone, a sentence and a button."""

    ORDER = "Needs an exam", "warn", "The job as it now stands needs a signed exam.", "Set the exam"
    PIECES = "Exam being set", "warn", "The exam needs two marked documents.", "Carry on setting the exam"
    SIGN = "Exam to sign", "warn", "The exam is ready to be read and signed.", "Read and sign the exam"
    SITTING = "Sitting the exam", "", "It is sitting the exam now.", "Watch the exam"
    HELD = "Exam interrupted", "bad", "The exam was interrupted, and has no verdict yet.", "See why"
    MARKING = "Exam to mark", "warn", "Its written answers need a person’s marks.", "Mark its answers"
    FAILED = "Failed the exam", "bad", "It failed. A retake needs a change.", "See what went wrong"
    RETAKE = "Ready to sit the exam", "warn", "It has changed, so it must pass again.", "Go to the retake"
    PASSED = "Revision passed", "good", "The revision passed, and waits to be put to work.", "See the result"
    AT_WORK = "Passed the exam", "good", "The job as it now stands has passed its exam.", "See the result"

    def __init__(self, badge: str, tone: str, sentence: str, button: str) -> None:
        self.badge, self.tone, self.sentence, self.button = badge, tone, sentence, button


@dataclass
class Standing:
    agent: Agent
    version: JobVersion  # the latest
    exams: list[Exam]

    @property
    def draft(self) -> Exam | None:
        return next((exam for exam in self.exams if not exam.signed_at), None)

    @property
    def signed(self) -> Exam | None:
        return next((exam for exam in reversed(self.exams) if exam.signed_at), None)

    @cached_property
    def attempts(self) -> list[Attempt]:
        """Newest first."""
        return [attempt for exam in self.exams for attempt in exam.attempts.all()][::-1]

    @property
    def attempt(self) -> Attempt | None:
        """The newest that speaks for the job as it now stands."""
        counted = (attempt for attempt in self.attempts if attempt.state != Attempt.State.SET_ASIDE)
        return next((a for a in counted if a.version.fingerprint == self.version.fingerprint), None)

    @property
    def can_be_retaken(self) -> bool:
        """Whether the signed exam suits the job as it now stands, and has unused cases left."""
        exam = self.signed
        if not exam or exam.basis != basis_of(self.version.job):
            return False
        return sum(attempt.has_verdict for attempt in exam.attempts.all()) < exam.attempts_allowed

    @cached_property
    def stage(self) -> Stage:
        if draft := self.draft:
            if draft.basis != basis_of(self.version.job):
                return Stage.ORDER
            return Stage.SIGN if are_ready(draft.pieces.all()) else Stage.PIECES
        attempt = self.attempt
        if attempt and attempt.state in UNFINISHED:
            return Stage[Attempt.State(attempt.state).name]
        if attempt and attempt.state == Attempt.State.FAILED and attempt.exam == self.signed:
            return Stage.FAILED
        if self.version.fingerprint == self.agent.employee.fingerprint:
            return Stage.AT_WORK
        if attempt and attempt.state == Attempt.State.PASSED:
            return Stage.PASSED
        return Stage.RETAKE if self.can_be_retaken else Stage.ORDER

    @property
    def badge(self) -> str:
        is_a_pass = self.stage in (Stage.PASSED, Stage.AT_WORK)
        is_elsewhere = is_a_pass and self.attempt and self.attempt.is_elsewhere
        return f"{self.stage.badge}, answered elsewhere" if is_elsewhere else self.stage.badge

    @property
    def url(self) -> str:
        pages = {
            Stage.ORDER: "exam_order",
            Stage.PIECES: "exam_pieces",
            Stage.SIGN: "exam_sign",
            Stage.RETAKE: "exam_retake",
        }
        if self.stage is Stage.MARKING and self.attempt:
            return reverse("exam_mark_prose", args=[self.attempt.pk])
        if self.stage not in pages and self.attempt:
            return self.attempt.get_absolute_url()
        return reverse(pages.get(self.stage, "exam_order"), args=[self.agent.pk])


def standings(agents: QuerySet[Agent]) -> dict[UUID, Standing]:
    """In the same number of queries however many agents there are."""
    attempts = Attempt.objects.select_related("version__connection").defer("responses_json", "marks_json")
    loaded = agents.select_related("employee__signer").prefetch_related(
        "versions",
        Prefetch("exams", Exam.objects.select_related("signed_by").defer("paper_json", "surroundings_json")),
        Prefetch("exams__pieces", Piece.objects.defer("contents")),
        Prefetch("exams__attempts", attempts),
    )
    return {agent.pk: Standing(agent, [*agent.versions.all()][-1], [*agent.exams.all()]) for agent in loaded}


def standing_of(agent: Agent) -> Standing:
    return standings(Agent.objects.filter(pk=agent.pk))[agent.pk]
