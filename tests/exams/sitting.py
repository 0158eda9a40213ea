"""Taking an agent through its exam, by the same functions that the pages call."""

from agents.jobs import versions
from exams import confirming, drafts, pieces, signing, written_answers
from ledger.entry_format import parse
from ledger.models import Entry
from office.people.signatures import Signature
from tests import cast


def draft_exam(agent, *, owner, samples=None):
    """An exam whose two practice reads are done and not yet marked."""
    exam = drafts.put_in_order(agent, agent.latest.job.priorities, by=owner)
    if pieces.room(exam) and not samples and agent.latest.job.skill != "invoices":
        pieces.add_samples(exam, by=owner)
    elif pieces.room(exam):
        pieces.add_pieces(exam, [cast.upload(s) for s in samples or cast.invoices(2, seed=7)], by=owner)
    cast.settle()
    return exam


def set_exam(agent, *, owner, samples=None):
    """An exam that is ready to sign, with each practice read and each proposed answer taken as right."""
    exam = draft_exam(agent, owner=owner, samples=samples)
    for piece in exam.pieces.all():
        pieces.mark_piece(piece, by=owner)
    if any(field.options for field in agent.latest.job.what_matters):
        exam.refresh_from_db()
        cases = signing.grown(exam).every_case
        if proposed := confirming.proposals(cases):
            confirming.confirm(exam, cases, proposed, by=owner)
    return exam


def sign(exam, signer):
    return signing.sign(exam, Signature(signer, signing.read_back(exam).digest))


def finish(attempt):
    cast.settle()
    attempt.refresh_from_db()
    return attempt


def mark_writing_right(attempt, by):
    keys = [answer.key for answer in written_answers.left_for_a_person(attempt)]
    written_answers.mark_written_answers(attempt, dict.fromkeys(keys, True), by=by)
    return finish(attempt)


def pass_exam(agent, *, owner, signer, samples=None):
    """Set, sign and sit an exam. A first pass puts the agent to work. Returns the attempt."""
    attempt = finish(sign(set_exam(agent, owner=owner, samples=samples), signer))
    if attempt.state == "marking":
        mark_writing_right(attempt, signer)
    assert attempt.state == "passed", attempt.sentence
    agent.refresh_from_db()
    agent.employee.refresh_from_db()
    return attempt


def instruct(agent, sentence, *, by):
    """Change the agent's fingerprint."""
    job = agent.latest.job
    return versions.revise(agent, job.changed(instructions=(*job.instructions, sentence)), by=by)


def entries(kind):
    return [parse(bytes(entry.body)) for entry in Entry.objects.filter(kind=kind).order_by("pk")]
