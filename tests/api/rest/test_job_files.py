import pytest
from django.core.files.base import ContentFile

from agents.models import Agent
from hiring.drafts import transfer
from hiring.models import Draft
from tests.api.rest.calling import problem
from tests.exams.sitting import instruct


def test_every_version_is_listed_and_exports_as_on_the_site(olive, ivy, owner, browse):
    instruct(ivy, "Skip the fuel.", by=owner)
    second, first = olive.all("job-files/", agent=ivy.pk)

    assert [(each["number"], each["is_at_work"]) for each in (first, second)] == [(1, True), (2, False)]
    assert second["job"]["instructions"] == ["Skip the fuel."]
    assert (
        olive.get(first["url"] + "text/").text == browse(owner).get(f"/hiring/agents/{ivy.pk}/export/").text
    )


@pytest.mark.parametrize("as_file", [True, False])
def test_an_import_is_a_draft_with_no_tool_granted(olive, ivy, owner, browse, as_file):
    text = transfer.as_text(ivy.latest.job.changed(tools=("add_rows", "send_mail"), sources=("mailboxes",)))
    if as_file:
        answer = olive.upload("job-files/import/", {"file": ContentFile(text.encode("utf-8-sig"), "ivy.txt")})
    else:
        answer = olive.post("job-files/import/", {"text": text})

    sketch = Draft.objects.get().sketch
    assert (answer.status_code, answer.json()["proposed_tools"]) == (201, ["add_rows", "send_mail"])
    assert (sketch.tools, sketch.sources, Agent.objects.count()) == ((), ("uploads",), 1)
    assert browse(owner).get(answer["Location"]).status_code == 200


def test_what_is_no_job_file_leaves_no_draft(olive, ivy):
    assert "not a job file" in problem(olive.post("job-files/import/", {"text": "Dear Olive"}), 409)
    assert "100 kB" in problem(olive.post("job-files/import/", {"text": "#" * 100_001}), 409)
    assert not Draft.objects.exists()


def test_a_null_character_written_as_an_escape_is_refused(olive, ivy):
    text = transfer.as_text(ivy.latest.job).replace("Purchase list", "Purchase\\u0000list")
    assert "not a job file" in problem(olive.post("job-files/import/", {"text": text}), 409)
