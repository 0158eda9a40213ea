"""One role's first day, lived through the product's own functions."""

import sys
import time
from collections import Counter
from collections.abc import Generator, Iterator
from pathlib import Path
from tempfile import mkdtemp

import time_machine
from django.core.files.base import ContentFile

from agents.fields import Values
from agents.jobs.versions import hire
from agents.llm import builtin, connections
from agents.models import Agent, Row, Work
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Reference
from agents.tools.add_rows import AddRows
from agents.tools.send_mail import SendMail
from agents.work.giving import give_work
from agents.work.references import give_reference
from benchmarks.roles.cases import TODAY, Cases, Figure, File, agrees, all_agree
from exams import confirming, drafts, pieces, signing, written_answers
from exams.models import Attempt, Exam, Piece
from hiring.roles import ROLES, replies
from office.models import Person
from office.people.signatures import Signature
from probation.decisions import approve
from probation.models import Request, State
from tests import cast

OUTCOMES = RIGHT, FLAGGED, WRONG = "right", "flagged", "wrong_without_a_flag"


def employ(role: str, *, is_scripted: bool) -> Iterator[Figure]:
    if role not in ROLES:
        _tell(f"There is no {role} role, so it is skipped.")
        return
    if not is_scripted:
        builtin.prepare()
    cases, skill = Cases.of(role), SKILLS[role]
    with time_machine.travel(TODAY):
        owner = cast.found_office()
        model = cast.connect_script(by=owner) if is_scripted else connections.choose_built_in(owner)
        agent = hire(ROLES[role].job_file(model=model.pk, signer=owner.pk), by=owner)
        _tell(f"Hired {agent} for {role}, on {model.label}.")
        for need in skill.needs:
            if sample := skill.sample_for(need):
                give_reference(agent, need, sample, by=owner)
        attempt = yield from _sit(_set_exam(agent, cases, owner), owner)
        if attempt.state != Attempt.State.PASSED:
            _tell("It did not pass, so it is given no work.")
            return

        agent = Agent.objects.get(pk=agent.pk)
        for need in skill.needs:
            own = cases.references[need.name]
            give_reference(agent, need, Reference(name=own.name, data=own.text.encode()), by=owner)
        outcomes = Counter(_do(agent, file, cases, owner) for file in cases.work)
        yield from ((f"work_{each}", outcomes[each], f"of {len(cases.work)} documents") for each in OUTCOMES)
        if replies(agent.current.job):
            owed = sum(bool(file.rows) for file in cases.work)
            yield "replies_at_the_gate", Request.objects.filter(tool=SendMail.name).count(), f"of {owed} owed"


def _set_exam(agent: Agent, cases: Cases, owner: Person) -> Exam:
    exam = drafts.put_in_order(agent, agent.latest.job.priorities, by=owner)
    pieces.add_samples(exam, by=owner)
    cast.settle()
    for (name, _), rows in zip(SKILLS[agent.latest.job.skill].samples("exam"), cases.samples, strict=True):
        _mark(exam.pieces.get(name=name), cases.answers(rows), owner)
    exam.refresh_from_db()
    if confirming.proposals(signing.grown(exam).every_case):
        raise SystemExit("This exam proposes answers of its own, and cases/ has none to check them against.")
    return exam


def _mark(piece: Piece, right: list[Values], owner: Person) -> None:
    """The true answers stand. Only a field that they leave out keeps what the practice read made of it."""
    fields, read = piece.exam.agent.latest.job.fields, [row.values for row in piece.practice.rows]
    was_right = all_agree(fields, right, read)
    _tell(f"Practice read of {piece.name}: {'right' if was_right else f'wrong, as it gave {read}'}.")
    rows = [
        next((given for given in read if agrees(fields, row, given)), read[min(n, len(read) - 1)] | row)
        for n, row in enumerate(right)
    ]
    lines = rows if piece.practice.lines or len(rows) > 1 else None
    pieces.mark_piece(piece, rows[0], lines=lines, left_out=False, by=owner)


def _sit(exam: Exam, owner: Person) -> Generator[Figure, None, Attempt]:
    signature = Signature(owner, signing.read_back(exam).digest)
    _tell("Sitting the exam.")
    began = time.perf_counter()
    attempt = signing.sign(exam, signature)
    cast.settle()
    seconds = time.perf_counter() - began
    attempt.refresh_from_db()
    if attempt.state == Attempt.State.MARKING:
        answers = written_answers.left_for_a_person(attempt)
        file = Path(mkdtemp(prefix="staffroom-roles-")) / "written-answers.txt"
        file.write_text("\n\n".join(str(answer.script) for answer in answers), "utf-8")
        _tell(
            f"{attempt.sentence} Code found no fault in them, so they are marked right. Read them in {file}"
        )
        written_answers.mark_written_answers(attempt, {answer.key: True for answer in answers}, by=owner)
        cast.settle()
        attempt.refresh_from_db()
        yield "prose_marked_by_code_alone", len(answers), "answers that no person has read"
    _tell(f"{attempt.get_state_display()}. {attempt.sentence}")
    yield "passed", int(attempt.state == Attempt.State.PASSED), f"({attempt.get_state_display().lower()})"
    yield "cases_right", attempt.score.right, f"of {attempt.cases} cases"
    yield "exam_seconds", round(seconds), "s"
    return attempt


def _do(agent: Agent, file: File, cases: Cases, owner: Person) -> str:
    work = give_work(agent, [ContentFile(file.text.encode(), file.name)], by=owner)
    cast.settle()
    for request in Request.objects.filter(work=work.pk, tool=AddRows.name, state=State.WAITING):
        approve(request, request.digest, by=owner)
    cast.settle()
    listed = [row.values for row in Row.objects.current().filter(source__work=work)]
    if _was_flagged(work):
        outcome = FLAGGED
    else:
        outcome = RIGHT if all_agree(agent.current.job.fields, cases.answers(file.rows), listed) else WRONG
    _tell(
        f"{file.name}: {outcome.replace('_', ' ')}." + ("" if outcome == RIGHT else f" It listed {listed}.")
    )
    return outcome


def _was_flagged(work: Work) -> bool:
    return any(item.problem or (item.reading and item.reading.unsure) for item in work.items.all())


def _tell(news: str) -> None:
    print(f"  {news}", file=sys.stderr, flush=True)
