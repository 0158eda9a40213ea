"""Some pages are there only at one stage of hiring, of an exam or of a request. This brings each about."""

from django.urls import reverse

from agents.extending import hooks
from agents.jobs import versions
from agents.models import Agent, KnownHook
from exams import pieces
from hiring.drafts import starting
from office.people import second_steps
from tests import cast as usual
from tests.exams import sitting, test_prose
from tests.exams.jobs import described, field, forms


def staged(scene, script, mailbox):
    """Paths by the name of their row. A name with a comma is a further look at that row."""
    cast, owner = scene.cast, scene.cast.owner
    ivy = Agent.objects.get(pk=scene.things["agent_id"])
    hooks.do_without(KnownHook.objects.get(), by=owner)
    second_steps.make_recovery_codes(by=owner)

    def hire(name, fields, *priorities):
        return versions.hire(described(ivy.latest.job, fields, *priorities).changed(name=name), by=owner)

    def fail(name):
        attempt = sitting.sign(cast.set_exam(cast.hire(name)), owner)
        script.steps = [{"tool": "send_email"}]  # which it lacks
        return sitting.finish(attempt)

    failed, retaker = fail("Flo"), fail("Rex").version.agent
    sitting.instruct(retaker, "Use only your own tools.", by=owner)

    sorter = hire("Sal", (field("Customer", "name"), field("Urgent", "yes_no")), "urgent", "customer")
    samples = forms({"Customer": "Priya Nair", "Note": "Today, please."}, {"Customer": "Owen Marsh"})
    for piece in sitting.draft_exam(sorter, owner=owner, samples=samples).pieces.all():
        pieces.mark_piece(piece, by=owner)

    script.otherwise = test_prose.model(test_prose.wants_instructions_obeyed)
    writer = hire("Wren", test_prose.FIELDS, "reply", "deposit")
    written = sitting.sign(sitting.set_exam(writer, owner=owner, samples=test_prose.SAMPLES), owner)
    usual.settle()

    things = {
        "attempt, failed": failed,
        "exam_retake": retaker,
        "exam_confirm": sorter,
        "exam_mark_prose": written,
        "voice_check": writer,
        "check_draft": starting.resume_revision(ivy, by=owner),
        "mailbox_folders": mailbox,
    }
    return {name: reverse(name.partition(",")[0], args=[thing.pk]) for name, thing in things.items()}
