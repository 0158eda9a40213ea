"""Teaching an agent the labels that its documents use, from the answers that people have given."""

from collections.abc import Sequence
from uuid import uuid4

from agents.jobs.job_file import JobFile
from agents.jobs.versions import revise
from agents.models import Agent
from agents.skills.catalogue import SKILLS
from agents.skills.grading import Grade, NoModel, grades
from agents.skills.lessons import Lesson, knowing, lessons_in
from agents.skills.skill import Brief, Example, Line, Reading
from agents.work.surroundings import surroundings_of
from exams import real_work
from exams.drafts import editing, put_in_order
from exams.models import Exam, Piece, basis_of, fields_of
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue
from office.wording import listed
from probation.locking import enter, locked

NOT_ON_OFFER = "That is no longer on offer. Look again at what it can learn."


def offered_by_pieces(exam: Exam) -> list[Lesson]:
    """None for an agent that runs elsewhere, as it does its own reading."""
    version = exam.agent.latest
    if not (learn := SKILLS[version.job.skill].learn) or version.connection.runs_elsewhere:
        return []
    return learn(Brief.of(version.job, exam.surroundings), _marked(exam, version.job, teaches=True))


def offered_by_work(agent: Agent) -> list[Lesson]:
    """From documents that it got wrong or asked about. None may spoil the exam's pieces or its other work."""
    job = agent.latest.job
    if not (learn := SKILLS[job.skill].learn) or not (examples := real_work.examples_for(agent)):
        return []
    if exam := agent.exams.last():
        examples += _marked(exam, job, teaches=False)
    return _unless_undone(agent, learn(Brief.of(job, surroundings_of(agent, job)), examples))


def learnt(agent: Agent) -> list[Lesson]:
    """Since it was hired or, once it is at work, since it was put to work."""
    before = lessons_in((agent.working or agent.versions.all()[0]).job.fields)
    return [lesson for lesson in lessons_in(agent.latest.job.fields) if lesson not in before]


def settled(piece: Piece, job: JobFile) -> set[str]:
    """The fields of a marked piece that it would now get right by code alone, whatever it did in practice."""
    skill = SKILLS[job.skill]
    if not (skill.learn and piece.is_marked):
        return set()
    reading = skill.read(piece.document, Brief.of(job, piece.exam.surroundings), NoModel())
    return {
        name for name, grade in grades(job.fields, reading, _answer(piece)).items() if grade is Grade.RIGHT
    }


def learn_from_pieces(exam: Exam, *, by: Person) -> list[Lesson]:
    """All that the marked pieces teach, but for what somebody has undone before."""
    if lessons := _unless_undone(exam.agent, offered_by_pieces(exam)):
        _relabel(exam, by, add=lessons)
    return lessons


def teach(exam: Exam, lesson: Lesson, *, by: Person) -> None:
    if lesson not in offered_by_pieces(exam):
        raise RefusedError(NOT_ON_OFFER)
    _relabel(exam, by, add=[lesson])


def undo(exam: Exam, lesson: Lesson, *, by: Person) -> None:
    if lesson in learnt(exam.agent):
        _relabel(exam, by, drop=[lesson])


def learn_from_work(agent: Agent, lessons: Sequence[Lesson], *, by: Person) -> Exam:
    """Revise the job, and return a draft exam for it. The agent works on as it was until it has passed."""
    require(by, OWNERS)
    if not lessons:
        raise RefusedError("Tick at least one thing for it to learn.")
    if not set(lessons) <= set(offered_by_work(agent)):
        raise RefusedError(NOT_ON_OFFER)
    with locked(agent.pk):
        exam = put_in_order(agent, agent.latest.job.priorities, by=by)
        _relabel(exam, by, add=lessons)
    return exam


def _relabel(exam: Exam, by: Person, *, add: Sequence[Lesson] = (), drop: Sequence[Lesson] = ()) -> None:
    """A label changes no answer, so the draft and its marks carry over to the revised job."""
    with locked(exam.agent_id):
        require(by, OWNERS)
        was, draft = exam.agent.latest.job, Exam.objects.filter(pk=exam.pk, signed_at=None)
        kept = [lesson for lesson in (*lessons_in(was.fields), *add) if lesson not in drop]
        job = revise(exam.agent, was.changed(fields=knowing(was.fields, kept)), by=by).job
        if not draft.filter(basis=basis_of(was)).update(basis=basis_of(job)):
            raise RefusedError("The job or its exam has changed meanwhile. Open the exam again.")
        exam.refresh_from_db(fields=["basis"])
        exam.pieces.filter(read_for=fields_of(was)).update(read_for=fields_of(job))
        _practise_afresh(exam)
        with editing(exam, by) as employee:
            said = listed([lesson.said(job.fields) for lesson in add or drop])
            sentence = f"{by} taught {employee} {'to' if add else 'no longer to'} {said}."
            enter(employee, "exam.pieces_taught", by=by, subject=exam.pk, details={"sentence": sentence})


def _practise_afresh(exam: Exam) -> None:
    unmarked = Piece.objects.filter(exam=exam, state__in=(Piece.State.READ, Piece.State.READING))
    for piece in unmarked.select_for_update():
        if piece.state == Piece.State.READING:
            # It becomes a new piece, so that the read which is under way comes to nothing.
            Piece.objects.filter(pk=piece.pk).delete()
            piece.pk = uuid4()
        piece.state = Piece.State.READING
        piece.save()
        enqueue("exams.practise", piece_id=str(piece.pk))


def _unless_undone(agent: Agent, lessons: Sequence[Lesson]) -> list[Lesson]:
    """A lesson that is on offer, and that an earlier version had, was taken away by a person."""
    versions = agent.versions.filter(erased=False) if lessons else ()
    undone = {lesson for version in versions for lesson in lessons_in(version.job.fields)}
    return [lesson for lesson in lessons if lesson not in undone]


def _marked(exam: Exam, job: JobFile, *, teaches: bool) -> list[Example]:
    pieces = Piece.objects.filter(
        exam=exam, state=Piece.State.MARKED, left_out=False, read_for=fields_of(job)
    )
    return [Example(piece.document, _answer(piece), teaches, _missed(piece, job)) for piece in pieces]


def _missed(piece: Piece, job: JobFile) -> frozenset[str]:
    practice = Reading(values=piece.practice.values, lines=piece.practice.lines, unsure=piece.practice.unsure)
    marks = grades(job.fields, practice, _answer(piece))
    return frozenset(name for name, grade in marks.items() if grade < Grade.RIGHT)


def _answer(piece: Piece) -> Reading:
    return Reading(values=piece.answer, lines=tuple(Line(values=line) for line in piece.lines))
