from uuid import uuid4

import pytest
from django.core.files.base import ContentFile

from agents.models import Work
from api.rest.scopes import Scope
from probation.decisions import approve
from tests import cast
from tests.api.rest.calling import Program, ids, problem


def test_from_files_to_a_request_to_rows(olive, ivy, reviewer):
    samples = cast.invoices(2)
    files = [*map(cast.upload, samples), ContentFile(b"", "empty.pdf")]
    given = olive.upload("work/", {"agent": ivy.pk, "files": files, "note": "For July"})
    assert (given.status_code, given.json()["state"]) == (202, "opening")
    cast.settle()

    work = olive.read(given["Location"])
    assert (work["state"], work["documents"], work["documents_read"]) == ("asking", 2, 2)
    assert (work["note"], work["given_by"]["name"]) == ("For July", "Olive Hartley")
    *read, empty = olive.all(work["results"], limit=1)
    assert [(r["reading"]["values"]["number"], r["row"]) for r in read] == [
        (sample.answers[0].number, None) for sample in samples
    ]
    assert (empty["heap"], "empty" in empty["left_out"]) == ("unreadable", True)

    [asked] = olive.all("requests/", work=work["id"], state="waiting")
    request = cast.waiting(Work.objects.get())
    assert olive.read(asked["url"])["arguments"] == request.arguments
    assert request.digest not in olive.get(asked["url"]).text
    approve(request, request.digest, by=reviewer)
    cast.settle()

    assert olive.read(asked["url"])["outcome"] == "Ravi Shah approved it. Added 2 rows."
    rows = [result["row"] for result in olive.all(work["results"])[:2]]
    assert sorted(rows) == sorted(ids(olive.all("rows/", work=work["id"])))


def test_text_is_read_as_a_document(olive, ivy):
    text = "Elm Timber Ltd\nInvoice number: 1042\nDate: 3 July 2026\nNet £100.00\nVAT £20.00\nTotal £120.00"
    given = olive.post("work/", {"agent": ivy.pk, "text": text, "title": "Elm", "period": "July 2026"})
    cast.settle()

    [result] = olive.all(given["Location"] + "results/")
    assert result["reading"]["values"]["gross"] == "120.00"
    assert (Work.objects.get().title, str(Work.objects.get().period.first)) == ("Elm", "2026-07-01")


def test_work_for_an_agent_with_no_pass_waits_and_says_why(olive, new_hire, script):
    given = olive.post("work/", {"agent": new_hire.pk, "text": "Invoice 1"})
    cast.settle()
    problem(olive.post(given["Location"] + "resume/"), 409)
    olive.post(given["Location"] + "retry/")
    cast.settle()

    work = olive.read(given["Location"])
    assert (work["state"], script.prompts) == ("waiting", [])
    assert "has not passed a signed exam" in work["why"]


def test_it_can_be_stopped_and_carried_on(olive, ivy):
    address = olive.upload("work/", {"agent": ivy.pk, "files": cast.upload(cast.invoices(1)[0])})["Location"]
    assert olive.post(address + "stop/").json()["state"] == "stopped"
    problem(olive.post(address + "stop/"), 409)
    assert olive.post(address + "resume/").json()["state"] == "opening"
    cast.settle()
    assert (len(olive.all("work/", state="asking", agent=ivy.pk)), olive.all("work/", state="done")) == (
        1,
        [],
    )


def test_trying_again_decides_nothing(olive, ivy, owner):
    work = cast.give(ivy, cast.invoices(1), by=owner)
    problem(olive.post(f"work/{work.pk}/retry/"), 409)
    assert cast.waiting(work)


def test_a_token_that_only_gives_work_learns_nothing(owner, ivy):
    scanner = Program(owner, [Scope.WORK_GIVE])
    given = scanner.post("work/", {"agent": ivy.pk, "text": "Invoice 1"})
    assert given.json().keys() == {"id", "state", "url"}
    problem(scanner.get(given["Location"]), 403)


@pytest.mark.parametrize(
    ("form", "status", "said"),
    [
        ({}, 409, "at least one file"),
        ({"text": ""}, 400, "text: Give this a value"),
        ({"text": "x", "file": ContentFile(b"x", "a.pdf")}, 400, "file: This is not known here"),
        ({"files": "invoice.pdf"}, 400, "not a file"),
        ({"text": "x", "period": "Q3"}, 409, "Quarters and years"),
        ({"text": "x", "agent": uuid4()}, 404, "each id"),
    ],
)
def test_what_cannot_be_taken_is_refused_whole(olive, ivy, form, status, said):
    assert said in problem(olive.upload("work/", {"agent": ivy.pk} | form), status)
    assert not Work.objects.exists()
