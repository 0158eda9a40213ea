"""The voice check: the real agent does one of the exam's documents in each of the eight voices."""

from agents.jobs.job_file import OUTSIDE_FINGERPRINT
from agents.jobs.versions import revise
from agents.jobs.voice import VOICES, Voice
from agents.llm.prompt import UnreachableError
from agents.models import Agent, JobVersion
from agents.skills.skill import Surroundings
from exams.marking.responding import respond
from exams.models import ONE_EACH, PIECES, Piece, VoiceCheck
from exams.readiness import LOOK_AGAIN, model_if_ready
from exams.traits import conclusion, has_written
from office.access import JUDGES, OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue
from probation.locking import enter, locked


def start_check(agent: Agent, *, by: Person) -> VoiceCheck:
    """One that was interrupted carries on from where it stopped."""
    with locked(agent.pk) as employee:
        require(by, JUDGES)
        version = agent.latest
        if employee.dismissed:
            raise RefusedError(f"{employee} has been dismissed.")
        if not version.job.writes:
            raise RefusedError(f"{employee} writes nothing, so it has no voice to check.")
        if version.connection.runs_elsewhere:
            raise RefusedError(f"{employee} runs elsewhere, so Staffroom cannot make it try other voices.")
        check = version.voice_checks.filter(done__lt=len(VOICES)).first() or _new_check(version)
        check.problem = ""
        check.save()
        sentence = f"{by} asked {employee} to try all eight voices."
        enter(employee, "exam.voice_check_started", by=by, subject=check.pk, details={"sentence": sentence})
        enqueue("exams.try_voice", check_id=str(check.pk), voice=check.done)
        return check


def try_next(check: VoiceCheck) -> None:
    """One voice to a task. Only the run that finds the check where it left it may write."""
    unmoved, job = VoiceCheck.objects.filter(pk=check.pk, done=check.done), check.version.job
    around = Surroundings.model_validate_json(check.surroundings_json)
    try:
        if not (model := model_if_ready(check.version)):
            enqueue("exams.try_voice", delay=LOOK_AGAIN, check_id=str(check.pk), voice=check.done)
            return
        response = respond(
            job.changed(voice=VOICES[check.done]), check.document, surroundings=around, model=model
        )
    except UnreachableError as error:
        unmoved.update(problem=str(error))
        return
    responses = [*check.responses, response]
    with locked(check.version.agent_id) as employee:
        if not unmoved.update(responses_json=ONE_EACH.dump_json(responses).decode(), done=len(responses)):
            return
        if len(responses) < len(VOICES):
            enqueue("exams.try_voice", check_id=str(check.pk), voice=len(responses))
            return
        enter(
            employee,
            "exam.voice_checked",
            subject=check.pk,
            facts={"fingerprint": check.version.fingerprint},
            details={"sentence": conclusion(job.fields, responses)},
        )


def take_voice(agent: Agent, voice: Voice, *, by: Person) -> JobVersion:
    """A voice is part of the fingerprint, so the revision must pass the exam before it works."""
    require(by, OWNERS)
    if not agent.latest.job.writes:
        raise RefusedError(f"{agent} writes nothing, so it has no voice.")
    return revise(agent, agent.latest.job.changed(voice=voice), by=by)


def check_for(version: JobVersion) -> VoiceCheck | None:
    """The latest check of this job. It tried every voice, so it holds whichever one was then taken."""

    def covered(other: JobVersion) -> object:
        return other.job.model_dump(exclude={"voice", "priorities", *OUTSIDE_FINGERPRINT})

    checks = VoiceCheck.objects.filter(version__agent=version.agent_id).select_related("version").reverse()
    return next(
        (c for c in checks.defer("surroundings_json") if covered(c.version) == covered(version)), None
    )


def _new_check(version: JobVersion) -> VoiceCheck:
    read = Piece.objects.filter(
        exam__agent=version.agent_id, is_extra=False, state__in=(Piece.State.READ, Piece.State.MARKED)
    )
    pieces = list(read.order_by("-exam__number", "added_at", "name")[:PIECES])
    if not pieces:
        raise RefusedError("The voice check uses a document from the exam. Add one to the exam first.")
    piece = next((p for p in pieces if has_written(version.job.fields, p.practice)), pieces[0])
    return VoiceCheck(
        version=version,
        document_json=piece.document.model_dump_json(),
        surroundings_json=piece.exam.surroundings.model_dump_json(),
    )
