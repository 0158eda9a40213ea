"""Starting an exam by putting what matters in order, and giving a draft up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import uuid4

from pydantic import ValidationError

from agents.jobs.job_file import MOST_PRIORITIES, JobFile
from agents.jobs.versions import revise
from agents.models import Agent
from agents.work.surroundings import surroundings_of
from exams.models import Exam, Piece, basis_of, fields_of
from exams.wording import listed
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue
from probation.locking import enter, locked
from probation.models import Employee


def put_in_order(agent: Agent, priorities: Sequence[str], *, by: Person) -> Exam:
    """Revise the job, and return the draft. One that replaces a signed exam starts with the same pieces."""
    with locked(agent.pk):
        require(by, JUDGES)
        try:
            job = agent.latest.job.changed(priorities=tuple(priorities))
        except ValidationError:
            raise RefusedError(f"Choose from one to {MOST_PRIORITIES} things, each of them once.") from None
        revise(agent, job, by=by)
        last = agent.exams.last()
        exam, is_new = Exam.objects.update_or_create(
            agent=agent,
            signed_at=None,
            defaults={"basis": basis_of(job)},
            create_defaults={"basis": basis_of(job), "number": last.number + 1 if last else 1},
        )
        if is_new and last:
            exam.surroundings_json = last.surroundings.model_dump_json()
            for piece in last.pieces.filter(state=Piece.State.MARKED):
                piece.pk, piece.exam = uuid4(), exam
                piece.save(force_insert=True)
        read = exam.pieces.filter(state__in=(Piece.State.READ, Piece.State.MARKED))
        if works_from_other_files(exam, job):
            exam.surroundings_json = surroundings_of(agent, job).model_dump_json()
        else:
            read = read.exclude(read_for=fields_of(job))
        for piece in read:
            read.filter(pk=piece.pk).update(state=Piece.State.READING, answer={}, marked_by=None)
            enqueue("exams.practise", piece_id=str(piece.pk))
        exam.confirmed, exam.confirmed_by = {}, None
        exam.save()
        with editing(exam, by) as employee:
            sentence = f"{by} put what matters in order: {listed(job.what_matters)}."
            enter(employee, "exam.ordered", by=by, subject=exam.pk, details={"sentence": sentence})
    return exam


def works_from_other_files(exam: Exam, job: JobFile) -> bool:
    """Whether a price list or the like has been replaced since the pieces were practised."""
    return exam.surroundings.references != surroundings_of(exam.agent, job).references


def discard(exam: Exam, *, by: Person) -> None:
    with editing(exam, by) as employee:
        sentence = f"{by} gave up a draft exam for {employee}."
        enter(employee, "exam.discarded", by=by, subject=exam.pk, details={"sentence": sentence})
        exam.delete()


@contextmanager
def editing(exam: Exam, by: Person) -> Iterator[Employee]:
    """Hold the agent's lock, so that nobody signs the draft while it changes."""
    with locked(exam.agent_id) as employee:
        require(by, JUDGES)
        if employee.dismissed:
            raise RefusedError(f"{employee} has been dismissed.")
        if not Exam.objects.filter(pk=exam.pk, signed_at=None).exists():
            raise RefusedError("This exam is no longer a draft, so it cannot be changed or signed.")
        yield employee
