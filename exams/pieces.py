"""A person's part in the pieces: adding, marking and removing them."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db.models import QuerySet

from agents.documents import limits, problems
from agents.fields import Field, Values
from agents.llm import downloads
from agents.models import Item
from agents.skills.catalogue import SKILLS
from agents.skills.reading import worked_out
from agents.skills.skill import Line, Reading
from agents.work.surroundings import missing_needs, surroundings_of
from exams.drafts import editing
from exams.marking.marks import Response
from exams.models import MOST_EXTRA, PIECES, Exam, Piece
from office import files
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue
from office.wording import count
from probation.locking import enter
from probation.models import Employee


def room(exam: Exam) -> int:
    return PIECES - _usable(exam).filter(is_extra=False).count()


def room_for_extras(exam: Exam) -> int:
    return MOST_EXTRA - _usable(exam).filter(is_extra=True).count()


def add_pieces(exam: Exam, uploads: Sequence["File[Any]"], *, by: Person) -> None:
    """Each file stands alone: a bad one gets its own message, and a good one beside it is kept."""
    with editing(exam, by) as employee:
        if not (free := room(exam)):
            raise RefusedError("The exam already has its two documents. Remove one to use another.")
        if not 0 < len(uploads) <= free:
            raise RefusedError(f"Choose {'one file' if free == 1 else 'one or two files'}.")
        _add(exam, uploads, employee, by)


def add_real(exam: Exam, upload: "File[Any]", source: Item, *, by: Person) -> None:
    """A document from real work fills an empty place, or else is one more case."""
    with editing(exam, by) as employee:
        if not (room(exam) or room_for_extras(exam)):
            raise RefusedError(f"An exam can take {MOST_EXTRA} extra cases. Remove one to use another.")
        _add(exam, [upload], employee, by, source=source, is_extra=not room(exam))


def add_samples(exam: Exam, *, by: Person) -> None:
    """Fill the empty places with the skill's own made-up documents."""
    if not (samples := SKILLS[exam.agent.latest.job.skill].samples("exam")):
        raise RefusedError("There are no samples for this job. Choose two documents of your own.")
    taken = set(exam.pieces.values_list("name", flat=True))
    unused = [ContentFile(data, name) for name, data in samples if name not in taken]
    add_pieces(exam, unused[: room(exam)], by=by)


def mark_piece(
    piece: Piece,
    corrections: Values | None = None,
    *,
    lines: Sequence[Values] | None = None,
    left_out: bool | None = None,
    by: Person,
) -> None:
    """Say that the practice read is right, or right but for these canonical values and these lines."""
    with editing(piece.exam, by) as employee:
        job = piece.exam.agent.latest.job
        row = Piece.objects.filter(pk=piece.pk)
        if not (current := row.first()) or not current.can_be_marked_for(job):
            raise RefusedError("This document has no practice read to mark. Open the exam again.")
        practice = current.practice
        left_out = bool(practice.left_out) if left_out is None else left_out
        if left_out and not current.is_extra:
            raise RefusedError("An exam cannot be grown from a document that gives no row. Use another.")
        given = practice.lines if lines is None else tuple(Line(values=line) for line in lines)
        right = worked_out(job.fields, Reading(values=practice.values | (corrections or {}), lines=given))
        fixed = _differences(job.fields, right, practice) + (left_out != bool(practice.left_out))
        answer = {
            "answer": right.values,
            "lines": [line.values for line in right.lines],
            "left_out": left_out,
        }
        row.update(state=Piece.State.MARKED, marked_by=by, **answer)
        Exam.objects.filter(pk=piece.exam_id).update(confirmed={}, confirmed_by=None)
        ruling = f"wrong, and fixed {count(fixed, 'thing')}" if fixed else "right"
        enter(
            employee,
            "exam.piece_marked",
            by=by,
            subject=piece.exam_id,
            facts={"piece": piece.pk, "right": not fixed},
            details={"sentence": f"{by} marked the practice read of {piece.name} {ruling}.", **answer},
        )


def remove_piece(piece: Piece, *, by: Person) -> None:
    with editing(piece.exam, by) as employee:
        sentence = f"{by} took {piece.name} out of the exam for {employee}."
        enter(employee, "exam.piece_removed", by=by, subject=piece.exam_id, details={"sentence": sentence})
        Piece.objects.filter(pk=piece.pk).delete()


def practise_again(piece: Piece, *, by: Person) -> None:
    with editing(piece.exam, by):
        held = Piece.objects.filter(pk=piece.pk, state=Piece.State.HELD)
        if held.update(state=Piece.State.READING, problem=""):
            downloads.start(piece.exam.agent.latest.connection)
            enqueue("exams.practise", piece_id=str(piece.pk))


def _usable(exam: Exam) -> QuerySet[Piece]:
    return exam.pieces.exclude(state=Piece.State.UNUSABLE)


def _add(exam: Exam, uploads: Sequence["File[Any]"], employee: Employee, by: Person, **origin: Any) -> None:
    job = exam.agent.latest.job
    if missing := missing_needs(exam.agent, job):
        raise RefusedError(f"{employee} cannot practise yet. First give it this: {missing[0].label}.")
    exam.pieces.filter(state=Piece.State.UNUSABLE).delete()
    if not exam.pieces.exists():
        exam.surroundings_json = surroundings_of(exam.agent, job).model_dump_json()
        exam.save(update_fields=["surroundings_json"])
    for upload in uploads:
        piece = Piece(exam=exam, name=files.plain_name(upload.name or ""), added_by=by, **origin)
        if upload.size > limits.MAX_FILE_BYTES:
            piece.state, piece.problem = Piece.State.UNUSABLE, problems.FILE_TOO_LARGE
        else:
            piece.file = files.store(piece.name, upload.read())
            enqueue("exams.open", piece_id=str(piece.pk))
        piece.save()
    sentence = f"{by} added {count(len(uploads), 'document')} to the exam for {employee}."
    enter(employee, "exam.pieces_added", by=by, subject=exam.pk, details={"sentence": sentence})


def _differences(fields: Sequence[Field], right: Reading, practice: Response) -> int:
    """How many fields a person changed, in any line."""

    def column(field: Field, rows: Sequence[Reading | Line]) -> list[str | None]:
        return [field.essence(row.values.get(field.name)) for row in rows[: None if field.per_line else 1]]

    return sum(column(field, right.rows) != column(field, practice.rows) for field in fields)
