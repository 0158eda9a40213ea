import pytest

from audit.telling import stretches
from ledger.entries import record
from ledger.models import Detail, Entry
from ledger.sealing import seal
from probation.decisions import refuse
from tests import cast
from tests.api.rest.calling import Program, problem


def test_each_role_is_told_what_its_ledger_page_tells_it(approved, ivy, owner, accountant, browse):
    request = cast.waiting(cast.give(ivy, cast.invoices(1, seed=5), by=owner))
    refuse(request, request.digest, reason="Not ours", by=owner)
    record("mail.sent", details={"sentence": "Email “AB123456C” to jo@home.example"})
    programs = {person: Program(person) for person in (owner, accountant)}
    seal()

    for person, program in programs.items():
        page = browse(person).get("/ledger/", {"every": 1}).context["lines"]
        told = program.get("entries/", order="newest", limit=len(page))
        assert [entry["sentence"] for entry in told.json()["results"]] == [line.sentence for line in page]
        for private in ("AB123456C", "jo@home.example", cast.invoices(1, seed=5)[0].name):
            assert (private in told.text) == (person == owner)


def test_a_follower_misses_no_entry_that_commits_late(olive):
    early = Entry.objects.latest("pk")
    body = bytes(early.body)
    Entry.objects.create(pk=early.pk + 100, body=body, kind="quick.one", at=early.at)
    seal()
    seen = olive.all("entries/", limit=2)
    assert [entry["number"] for entry in seen] == list(range(1, Entry.objects.count() + 1))

    Entry.objects.create(pk=early.pk + 50, body=body, kind="slow.one", at=early.at)
    assert olive.all("entries/", after=len(seen)) == []  # until it is sealed
    seal()
    [late] = olive.all("entries/", after=len(seen))
    assert (late["kind"], late["number"]) == ("slow.one", len(seen) + 1)
    assert olive.read(f"entries/{late['number']}/") == late


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_filters_give_the_same_however_much_is_summarised(approved, ivy, olive, reviewer, monkeypatch, size):
    monkeypatch.setattr(stretches, "SIZE", size)
    last = Entry.objects.latest("pk")
    for ahead in (90, 30, 60, 10):  # as slow transactions would commit them
        Entry.objects.create(pk=last.pk + ahead, body=bytes(last.body), kind="row.added", at=last.at)
        seal()
    stretches.summarise()
    every = olive.all("entries/")

    for filters in (
        {"kind": "row.added"},
        {"subject": str(approved.pk)},
        {"agent": str(ivy.pk), "actor": str(reviewer.pk)},
    ):
        expected = [entry for entry in every if filters.items() <= entry.items()]
        assert olive.all("entries/", limit=1, **filters) == expected != []
        assert olive.all("entries/", limit=1, order="newest", **filters) == expected[::-1]
        later = olive.all("entries/", limit=2, order="newest", after=expected[0]["number"], **filters)
        assert later == expected[:0:-1]
    assert olive.all("entries/", kind="run.stopped", actor=str(reviewer.pk)) == []


def test_erased_details_are_gone(olive):
    record("mail.sent", details={"sentence": "Email to Jo"})
    Detail.objects.filter(entry__kind="mail.sent").delete()
    seal()
    [told] = olive.all("entries/", kind="mail.sent")
    assert (told["erased"], "Jo" in told["sentence"]) == (True, False)


def test_numbers_too_large_for_the_database(olive):
    problem(olive.get(f"entries/{10**30}/"), 404)
    problem(olive.get("entries/", after=10**30), 400)
