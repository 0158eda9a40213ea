"""Reading a draft back, and signing it."""

from django.utils import timezone
from django.utils.formats import date_format

from agents.jobs.job_file import JobFile
from agents.models import JobVersion
from agents.skills.catalogue import SKILLS
from agents.skills.lessons import knowing
from agents.skills.skill import Brief, Surroundings
from exams.attempts import start_attempt
from exams.cases.advice import why_no_exam
from exams.cases.case import ADDED_BY_A_RETAKE, Kind, Paper
from exams.cases.growing import grow, untouched
from exams.cases.sharpness import is_sharp
from exams.cases.variant import Variant
from exams.confirming import as_confirmed, is_confirmed
from exams.drafts import editing
from exams.models import Attempt, Exam, Piece, are_ready, basis_of, fields_of
from exams.wording import spoken
from office import business
from office.errors import RefusedError
from office.models import Person
from office.people.signatures import Signature
from probation.locking import enter

EDITED_IT = "You helped to set this exam, and this office has someone else sign. Ask an owner or a reviewer."


class UnconfirmedError(RefusedError):
    """The exam cannot be read back until a person has checked its proposed answers."""


def grown(exam: Exam) -> Paper:
    """The paper with the answers that code gives or proposes."""
    version, around = exam.agent.latest, exam.surroundings
    job = version.job
    pieces = _marked(exam, version)
    seeds = [as_variant(piece, job, around) for piece in pieces if not piece.is_extra]
    cases, reserve = grow(seeds, exam.number, SKILLS[job.skill], Brief.of(job, around))
    real = [untouched(as_variant(piece, job, around), Kind.REAL) for piece in pieces if piece.is_extra]
    return Paper(
        job=job.job,
        fingerprint=version.fingerprint,
        what_matters=tuple(job.what_matters),
        cases=(*cases, *real),
        reserve=reserve,
        history=_history(exam, job),
        surroundings=around,
    )


def read_back(exam: Exam) -> Paper:
    """The paper as it would be frozen now."""
    exam.refresh_from_db()
    paper = grown(exam)
    if not is_confirmed(exam, paper.every_case):
        raise UnconfirmedError("Some answers are judgements that Staffroom cannot make. Check those first.")
    cases, reserve = as_confirmed(paper.cases, exam.confirmed), as_confirmed(paper.reserve, exam.confirmed)
    if cases != paper.cases and not is_sharp(cases, paper.what_matters):
        job, around = exam.agent.latest.job, exam.surroundings
        raise RefusedError(
            why_no_exam([as_variant(p, job, around) for p in exam.pieces.filter(is_extra=False)])
        )
    return paper.model_copy(update={"cases": cases, "reserve": reserve})


def sign(exam: Exam, signature: Signature) -> Attempt:
    """Freeze the exam, and start the first attempt at it."""
    signer = signature.person
    # Growing is too slow to do under the lock, so what it was grown from is checked again there.
    grown_from = _sources(exam)
    paper = read_back(exam)
    signature.must_cover(paper.digest)
    with editing(exam, signer) as employee:
        if _sources(exam) != grown_from:
            raise RefusedError("This changed while you were signing. Read it again.")
        signer.refresh_from_db()
        if not can_sign(signer, exam.agent.latest, exam, business.current().separate_signers):
            raise RefusedError(EDITED_IT)
        exam.pieces.filter(state=Piece.State.UNUSABLE).delete()
        exam.paper_json, exam.digest = paper.model_dump_json(), paper.digest
        exam.attempts_allowed = 1 + len(paper.reserve) // ADDED_BY_A_RETAKE
        exam.signed_by, exam.signed_at = signer, timezone.now()
        exam.save()
        enter(
            employee,
            "exam.signed",
            by=signer,
            subject=exam.pk,
            facts={
                "digest": exam.digest,
                "role": signer.role,
                "cases": len(paper.cases),
                "reserve": len(paper.reserve),
            },
            details={"sentence": f"{signer} signed an exam of {len(paper.cases)} cases for {employee}."},
        )
        return start_attempt(exam.agent, by=signer)


def can_sign(person: Person, version: JobVersion, exam: Exam, separate_signers: bool) -> bool:
    """Any owner or reviewer can, unless the office bars whoever wrote the job or chose the answers."""
    marked = [piece for piece in exam.pieces.all() if piece.is_marked]
    editors = {version.written_by_id, exam.confirmed_by_id}
    editors |= {person_id for piece in marked for person_id in (piece.added_by_id, piece.marked_by_id)}
    return person.is_active and person.is_judge and not (separate_signers and person.pk in editors)


def as_variant(piece: Piece, job: JobFile, around: Surroundings) -> Variant:
    """With a person's answer, or until there is one, with the agent's."""
    practice = piece.practice
    read = practice.values, [line.values for line in practice.lines]
    values, lines = (piece.answer, piece.lines) if piece.is_marked else read
    left_out = piece.left_out if piece.is_marked else practice.left_out
    return Variant(
        piece.document,
        job.fields,
        tuple(job.what_matters),
        values,
        around.company,
        lines=tuple(lines),
        points=practice.points if (values, lines) == read else (),
        left_out=(practice.left_out or "It should not be listed.") if left_out else "",
        is_worked_out=bool(SKILLS[job.skill].vary),
    )


def _marked(exam: Exam, version: JobVersion) -> list[Piece]:
    pieces = list(exam.pieces.exclude(state=Piece.State.UNUSABLE))
    if exam.basis != basis_of(version.job):
        raise RefusedError("The job has changed since this exam was begun. Put what matters in order again.")
    if not are_ready(pieces) or any(piece.read_for != fields_of(version.job) for piece in pieces):
        raise RefusedError("Mark two documents first, and any others that you added.")
    return pieces


def _sources(exam: Exam) -> object:
    failures = Attempt.objects.filter(exam__agent=exam.agent, state=Attempt.State.FAILED).count()
    pieces = list(exam.pieces.values_list("pk", "state", "answer", "lines", "left_out"))
    draft = list(Exam.objects.filter(pk=exam.pk).values_list("surroundings_json", "confirmed"))
    return exam.agent.latest.pk, failures, pieces, draft


def _history(exam: Exam, job: JobFile) -> tuple[str, ...]:
    """A new exam must not be a quiet way round an old one."""
    failures = Attempt.objects.filter(exam__agent=exam.agent, state=Attempt.State.FAILED)
    zone = business.current().zone
    history = [
        f"{exam.agent} failed exam {number} on {date_format(at.astimezone(zone), 'j F Y')}. {sentence}"
        for number, at, sentence in failures.values_list("exam__number", "started_at", "sentence")
    ]
    if earlier := exam.agent.exams.exclude(signed_at=None).last():
        was, now = earlier.paper.what_matters[0], job.what_matters[0]
        if knowing([was], ()) != knowing([now], ()):
            history.append(
                f"The veto has changed. One mistake on {spoken(was)} used to fail the exam. "
                f"Now that is true of {spoken(now)} instead."
            )
    return tuple(history)
