import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from hiring.drafts import transfer
from hiring.models import Draft
from office.errors import RefusedError
from tests import cast


def test_an_exported_job_comes_back_as_a_draft_with_no_tool_confirmed(job, owner):
    job = job.changed(instructions=['Say "hello"\nto Zoë'], reports_to=["someone@else.example"])
    draft = transfer.import_job(transfer.as_text(job).encode(), by=owner)
    assert draft.sketch.finished() == job.changed(tools=(), reports_to=())
    assert (draft.sketch.proposed, draft.base, draft.accepted_as) == (job.tools, None, None)


def test_a_reviewer_can_print_and_export_and_an_owner_can_import(ivy, owner, reviewer, browse):
    assert "Add rows to its list" in browse(reviewer).get(reverse("job_file", args=[ivy.pk])).text
    text = browse(reviewer).get(reverse("export_job_file", args=[ivy.pk])).text
    assert 'name = "Ivy"' in text
    upload = {"file": ContentFile(text.encode(), "ivy.txt")}
    assert (
        "May Ivy do these things?" in browse(owner).post(reverse("import_job_file"), upload, follow=True).text
    )


def test_a_tool_that_this_office_lacks_is_left_out(job, owner):
    draft = transfer.import_job(transfer.as_text(job.changed(tools=["add_rows", "fly"])).encode(), by=owner)
    assert draft.sketch.proposed == ("add_rows",)
    assert "left those out" in draft.turns.get().remarks[-1]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: "Dear Olive,", "not a job file"),
        (lambda text: "a = " + "[" * 5000, "not a job file"),
        (lambda text: "earned = true\n" + text, "not a job file"),
        (lambda text: text + "#" * 100_000, "up to 100 kB"),
        (lambda text: text.replace('"Ivy"', '""'), "“name” cannot be used"),
        (lambda text: text.replace('skill = "invoices"', 'skill = "rotas"'), "does not have"),
        (lambda text: text.replace('"Currency"', '"Colour"'), "cannot read"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_no_draft(job, owner, spoil, reason):
    with pytest.raises(RefusedError, match=reason):
        transfer.import_job(spoil(transfer.as_text(job)).encode(), by=owner)
    assert not Draft.objects.exists()


def test_every_line_of_a_described_job_travels_and_prints(chat, owner, browse):
    chat.say("read delivery notes, list what arrived short and reply to them")
    chat.say("yes")
    chat.say("detailed and bold")
    chat.agree()
    job = chat.sketch.finished()
    assert job.only and job.fallback and job.voice.stance == "bold"  # noqa: PT018
    draft = transfer.import_job(transfer.as_text(job).encode(), by=owner)
    assert draft.sketch.finished() == job.changed(tools=())

    page = browse(owner).get(reverse("job_file", args=[cast.hire(job, by=owner).pk])).text
    said = ("Ordered minus Delivered", "one for each line", "is more than 0", "Detailed, formal and bold")
    assert [words for words in (*said, "free to vary", job.fallback) if words not in page] == []
