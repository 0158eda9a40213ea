"""Some pages are there only at one stage of hiring, of an exam or of a request. This brings each about."""

import json
from urllib.parse import urlencode

from django.urls import reverse

from agents.extending import hooks
from agents.imported.outside import Answers
from agents.jobs import versions
from agents.models import Agent, KnownHook, ToolServer
from audit.models import Erasure
from exams import pieces
from hiring.drafts import starting
from office.people import second_steps
from tests import cast as usual
from tests.exams import sitting, test_prose
from tests.exams.jobs import described, field, forms

TEXTS_SOMEONE = json.dumps(
    {"name": "text", "inputSchema": {"type": "object", "properties": {"to": {"type": "string"}}}}
)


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
        "erasure, done": Erasure.objects.create(by=owner, state=Erasure.State.DONE, outcome="1 document"),
    }
    paths = {name: reverse(name.partition(",")[0], args=[thing.pk]) for name, thing in things.items()}

    tool = ToolServer.objects.get().tools.create(
        name="mcp_text_abc123", label="Text", definition=TEXTS_SOMEONE, identity="1" * 64
    )
    answers = urlencode(dict.fromkeys(Answers.model_fields, "no") | {"messages": "yes"})
    classified = f"{reverse('classify', args=[tool.name])}?{answers}"
    torn = reverse("work_detail", args=[scene.things["retry_work work_id"]])
    return paths | {
        "classify, recipients": classified,
        "classify, signing": f"{classified}&recipients=chosen&recipient=0",
        "work_detail, left out": f"{torn}?heap=unreadable",
        "change_line, fields": reverse("change_line", args=[things["check_draft"].pk, "fields"]),
    }
