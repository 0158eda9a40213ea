"""Run by test_tutorial.py, in a process that has the example installed."""

from pathlib import Path

from django.urls import reverse

from agents.models import Agent, Row
from agents.samples.mailbox import SampleFile
from audit.rebuild import rebuild
from hiring.drafts import starting
from probation.models import Request
from tests import cast
from tests.exams.sitting import pass_exam
from tests.hiring.conftest import Chat


def test_vic_is_hired_examined_and_approved(owner, model_connection, browse, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    client, badges = browse(owner), Path("badges.txt")
    assert client.get(reverse("skills")).text.count(">Working<") == 4

    chat = Chat(starting.start_hire(by=owner))
    chat.tap("Keep my visitor book")
    chat.agree()
    check = reverse("check_draft", args=[chat.draft.pk])
    client.post(check, {"step": chat.draft.step})
    vic = Agent.objects.get(employee__name="Vic")
    pass_exam(vic, owner=owner, signer=owner)

    client.post(reverse("give_sample_mailbox", args=[vic.pk]))
    cast.settle()
    assert Request.objects.get(tool="find_room").result == "They are in the workshop."
    assert not badges.exists()
    for tool in ("print_badge", "add_rows"):
        request = Request.objects.get(tool=tool, state="waiting")
        assert "Priya Raman" in client.get(request.get_absolute_url()).text
        client.post(reverse("approve", args=[request.pk]), {"digest": request.digest})
        cast.settle()
    assert badges.read_text() == "Priya Raman, 18 May 2027\n"
    assert Row.objects.get().values["visitor"] == "Priya Raman"
    assert rebuild().counters(vic.pk, "print_badge").approvals == 1

    notice = b"Visit notice\nVisitor: Sam Reed\nHost: Ravi Shah\nDate of visit: 16 May 2027"
    work = cast.give(vic, [SampleFile("sunday.txt", notice)], by=owner)
    assert "closed on Sundays" in Request.objects.get(work=work.pk, tool="print_badge").caution
