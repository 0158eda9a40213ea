"""Some pages are there only at one stage of hiring or of an exam. This brings each stage about."""

from django.core.files.base import ContentFile

from agents.fields import Field, FieldType
from agents.jobs import versions
from agents.models import Agent
from agents.skills.catalogue import SKILLS
from agents.work.references import give_reference
from benchmarks.growth.cast import Cast
from benchmarks.growth.specimens import Things
from exams import drafts, pieces, signing
from exams.models import Exam
from hiring.drafts import starting
from hiring.roles import ROLES
from office import tasks
from office.people import second_steps
from office.people.signatures import Signature

CUSTOMER = Field(name="customer", label="Customer", type=FieldType.NAME)
FORMS = ("Customer: Priya Nair\nNote: Today, please.", "Customer: Owen Marsh")


def stage(cast: Cast) -> Things:
    second_steps.make_recovery_codes(by=cast.owner)
    revised = cast.examine(cast.hire("Rex", list_name="Retakes"))
    job = revised.latest.job
    versions.revise(revised, job.changed(instructions=(*job.instructions, "Be brief.")), by=cast.owner)
    written = _exam_on_forms(cast, "Wren", Field(name="reply", label="Reply", type=FieldType.REPLY))
    judged = _exam_on_forms(cast, "Sal", Field(name="urgent", label="Urgent", type=FieldType.YES_NO))
    attempt = signing.sign(written, Signature(cast.owner, signing.read_back(written).digest))
    reporter = _reporter(cast)
    name, data = SKILLS["variances"].samples("work")[0]
    things = {
        "exam_retake agent_id": revised.pk,
        "exam_confirm agent_id": judged.agent_id,
        "exam_mark_prose attempt_id": attempt.pk,
        "check_draft draft_id": starting.resume_revision(revised, by=cast.owner).pk,
        "item_report item_id": cast.give(reporter, ContentFile(data, name)).items.filter(line=0)[0].pk,
    }
    return {key: str(pk) for key, pk in things.items()}


def _exam_on_forms(cast: Cast, name: str, field: Field) -> Exam:
    priorities = (field.name, CUSTOMER.name)
    agent = cast.hire(
        name, skill="described", fields=(CUSTOMER, field), priorities=priorities, list_name=name
    )
    exam = drafts.put_in_order(agent, priorities, by=cast.owner)
    forms = [ContentFile(text.encode(), f"form-{number}.txt") for number, text in enumerate(FORMS)]
    pieces.add_pieces(exam, forms, by=cast.owner)
    tasks.run_due()
    for piece in exam.pieces.all():
        pieces.mark_piece(piece, by=cast.owner)
    return exam


def _reporter(cast: Cast) -> Agent:
    job = ROLES["variances"].job_file(model=cast.model.pk, signer=cast.owner.pk)
    agent, skill = versions.hire(job, by=cast.owner), SKILLS["variances"]
    for need in skill.needs:
        give_reference(agent, need, skill.sample_for(need), by=cast.owner)
    return cast.put_to_work(agent)
