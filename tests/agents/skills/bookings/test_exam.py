from django.core.files.uploadedfile import SimpleUploadedFile

from agents.skills.bookings import SKILL
from agents.work.references import give_reference
from exams import drafts, pieces
from tests import cast
from tests.exams import sitting


def sit(connection, owner):
    job = cast.invoice_job(connection, signer=owner).changed(
        skill=SKILL.name, fields=SKILL.fields, priorities=("time", "date", "customer"), list_name="Bookings"
    )
    agent = cast.hire(job, by=owner)
    give_reference(agent, SKILL.needs[0], SKILL.sample_for(SKILL.needs[0]), by=owner)
    exam = drafts.put_in_order(agent, job.priorities, by=owner)
    pieces.add_pieces(exam, [SimpleUploadedFile(*sample) for sample in SKILL.samples("exam")], by=owner)
    cast.settle()
    for piece in exam.pieces.all():
        pieces.mark_piece(piece, by=owner)
    return sitting.finish(sitting.sign(exam, owner))


def test_its_samples_make_an_exam_that_can_be_passed(owner, model_connection):
    attempt = sit(model_connection, owner)

    assert attempt.state == "passed", attempt.sentence
