"""What a person does with a signed exam: start an attempt, carry one on, and act on a pass."""

from django.db import transaction

from agents.jobs.versions import put_to_work, revise
from agents.llm import downloads
from agents.models import Agent, Connection
from agents.work.routing import route_waiting
from exams.cases.case import ADDED_BY_A_RETAKE
from exams.models import UNFINISHED, VERDICTS, Attempt, basis_of
from office.access import JUDGES, OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue
from probation.locking import enter, locked


def start_attempt(agent: Agent, *, by: Person) -> Attempt:
    """The latest version sits the latest signed exam. Each retake adds cases that no version has seen."""
    with locked(agent.pk) as employee:
        require(by, JUDGES)
        version, exam = agent.latest, agent.exams.exclude(signed_at=None).last()
        if employee.dismissed:
            raise RefusedError(f"{employee} has been dismissed.")
        if not exam or exam.basis != basis_of(version.job):
            raise RefusedError(f"{employee} has no signed exam for the job as it now stands.")
        if exam.erased:
            raise RefusedError(
                "An owner erased this exam’s cases, so it cannot be sat again. Set a new exam."
            )
        same = exam.attempts.filter(version__fingerprint=version.fingerprint)
        if same.filter(state__in=VERDICTS).exists():
            raise RefusedError(f"{employee} has sat this exam already. A retake needs a change to the agent.")
        if under_way := same.filter(state__in=UNFINISHED).first():
            return under_way
        retakes = exam.attempts.filter(state__in=VERDICTS).count()
        if retakes >= exam.attempts_allowed:
            raise RefusedError("This exam has no unused cases left for a retake. Set a new exam.")

        for earlier in Attempt.objects.filter(exam__agent=agent, state__in=UNFINISHED):
            earlier.state, earlier.sentence = Attempt.State.SET_ASIDE, "A newer attempt took its place."
            earlier.save(update_fields=["state", "sentence"])
            details = {"sentence": f"An attempt by {employee} was set aside unfinished, with no verdict."}
            enter(employee, "exam.attempt_set_aside", by=by, subject=earlier.pk, details=details)
        cases = len(exam.paper.cases) + retakes * ADDED_BY_A_RETAKE
        attempt = exam.attempts.create(version=version, cases=cases)
        enter(
            employee,
            "exam.attempt_started",
            by=by,
            subject=attempt.pk,
            facts={"exam": exam.pk, "fingerprint": version.fingerprint, "cases": cases},
            details={"sentence": f"{employee} began an attempt of {cases} cases."},
        )
        carry_on(attempt)
        return attempt


@transaction.atomic
def try_model(agent: Agent, connection: Connection, *, by: Person) -> Attempt:
    """The same job on another model sits the same exam."""
    require(by, OWNERS)
    revise(agent, agent.latest.job.changed(model=connection.pk), by=by)
    return start_attempt(agent, by=by)


def resume(attempt: Attempt, *, by: Person) -> None:
    """Carry on from the case that was interrupted. Answers already given stand."""
    with locked(attempt.version.agent_id) as employee:
        require(by, JUDGES)
        held = Attempt.objects.filter(pk=attempt.pk, state=Attempt.State.HELD)
        if held.update(state=Attempt.State.SITTING, sentence=""):
            details = {"sentence": f"{employee} carried on with an interrupted attempt."}
            enter(employee, "exam.attempt_resumed", by=by, subject=attempt.pk, details=details)
            attempt.refresh_from_db()
            carry_on(attempt)


def start_work(attempt: Attempt, *, by: Person | None) -> None:
    """Put the version that passed to work. Only an agent's first pass does this with nobody's click."""
    agent, fingerprint = attempt.version.agent, attempt.version.fingerprint
    with locked(agent.pk):
        verdicts = Attempt.objects.filter(
            exam__agent=agent, version__fingerprint=fingerprint, state__in=VERDICTS
        )
        newest = verdicts.last()
        if not newest or newest != attempt or newest.state != Attempt.State.PASSED:
            raise RefusedError("Only a version that passed its last exam can be put to work.")
        # A later version may differ in name or budget, which no exam covers.
        put_to_work(
            agent.versions.filter(fingerprint=fingerprint).latest("number"), attempt=attempt.pk, by=by
        )
        route_waiting()


def carry_on(attempt: Attempt) -> None:
    downloads.start(attempt.version.connection)
    enqueue("exams.sit", attempt_id=str(attempt.pk), case=attempt.done)
