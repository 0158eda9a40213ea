from datetime import UTC, datetime
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.models import Item, Run
from audit.telling.masking import mask
from ledger.entries import record
from ledger.models import Entry
from ledger.sealing import seal
from office.models import Role
from office.people.roles import change_role
from probation.corrections import rule_wrong
from probation.decisions import refuse
from tests import cast
from tests.audit.test_replay import freedom  # noqa: F401


def sentences(client, **query):
    return [line.sentence for line in client.get("/ledger/", query).context["lines"]]


def story(client, entry):
    return unescape(client.get(f"/ledger/{entry.pk}/").text)


def test_it_filters_and_searches(approved, ivy, owner, reviewer, browse):
    client, approval = browse(owner), "Ravi Shah approved Ivy’s request: Add 2 rows to “Purchase list”."

    assert sentences(client, kind="decisions") == [approval]
    assert sentences(client, q="ravi purchase approved") == [approval]
    assert sentences(client, person=reviewer.pk, agent=ivy.pk)[0] == approval
    assert len(sentences(client, person=reviewer.pk)) > len(
        sentences(client, person=reviewer.pk, agent=ivy.pk)
    )
    assert approval in sentences(client, first="2026-10-05", last="5 October 2026")
    for nothing in ({"first": "2026-10-06"}, {"last": "soon"}, {"agent": "x"}, {"q": "100%_\\"}, {"q": "\0"}):
        assert sentences(client, **nothing) == []


def test_what_a_sentence_shows_can_be_searched_for(approved, owner, browse):
    row = {"list": "Purchase list", "values": {"supplier": "Żuraw", "gross": "1204.50"}}
    record("row.added", details=row)
    client, size = browse(owner), seal().size

    for query in ("żuraw", "£1,204.50", "“Żuraw”,", f"Entry {size}"):
        assert sentences(client, q=query) == [
            "An agent added a row to “Purchase list”: Żuraw, Total 1,204.50."
        ]
    for query, words in (("Ivy’s request approved", "approved Ivy’s"), ("asked a person", "asked a person")):
        assert [words in sentence for sentence in sentences(client, q=query)] == [True]
    assert any("Ivy passed its exam" in sentence for sentence in sentences(client, q="passed"))
    assert sentences(client, q="{who}") == sentences(client, q="did not pass its exam Ivy") == []


def test_a_person_is_found_in_what_was_done_to_them(owner, accountant, browse):
    change_role(accountant, Role.REVIEWER, by=owner)
    for query in ({"person": accountant.pk}, {"q": "asha"}):
        assert sentences(browse(owner), **query)[0] == "Olive Hartley made Asha Lind a reviewer."


def test_dates_and_times_are_the_businesss_own(owner, browse):
    record("holiday.booked", at=datetime(2026, 7, 31, 23, 30, tzinfo=UTC))
    client = browse(owner)

    assert (
        "1 August 2026, 00:30" in client.get("/ledger/", {"first": "2026-08-01", "last": "2026-08-01"}).text
    )
    assert sentences(client, last="2026-07-31") == []
    assert client.get("/ledger/", {"first": "0001-01-01", "last": "9999-12-31"}).status_code == 200


def test_a_story_gives_the_cost_of_its_work(approved, owner, browse):
    def cost(stated):
        record("run.stopped", subject=Run.objects.get(work=approved.work).pk, facts={"cost": stated})
        return story(browse(owner), Entry.objects.get(kind="request.approved"))

    assert "cost $0.42 for" in cost("0.4200")
    assert "less than one US cent" in cost("0.0004")
    assert "is not known" in cost(None)


def test_a_longer_page_takes_no_more_queries(approved, owner, browse):
    client, counts = browse(owner), []
    for query in ({"kind": "decisions"}, {}):
        with CaptureQueriesContext(connection) as queries:
            client.get("/ledger/", query)
        counts.append(len(queries))
    assert counts[1] == counts[0] + 1  # only the longer one shows rows, so it looks up their fields


def test_a_row_opens_as_the_story_of_its_request(approved, accountant, browse):
    page = story(browse(accountant), Entry.objects.filter(kind="row.added").first())
    for words in (
        cast.invoices(2)[0].name,
        "Add 2 rows to “Purchase list”",
        "has not yet earned the freedom",
        "Ravi Shah approved",
        "Ravi Shah signed an exam",
        "Done. Added 2 rows.",
        cast.invoices(2)[1].answers[0].number,
    ):
        assert words in page


@pytest.mark.usefixtures("freedom")
def test_the_story_of_work_done_alone_names_who_granted_the_freedom(accountant, browse):
    page = story(browse(accountant), Entry.objects.filter(kind="row.added").latest("pk"))
    for words in ("Nobody needed to.", "Ravi Shah granted Ivy the freedom", "Ivy passed its exam"):
        assert words in page


def test_an_accountant_sees_approved_work_only(approved, ivy, owner, accountant, browse):
    [private] = cast.invoices(1, seed=5)
    request = cast.waiting(cast.give(ivy, [private], by=owner, note="divorce"))
    refuse(request, request.digest, reason="divorce", by=owner)
    asha, olive = browse(accountant), browse(owner)

    pages = [asha.get("/ledger/").text, *(story(asha, entry) for entry in Entry.objects.all())]
    assert not [page for page in pages if private.name in page or "divorce" in page]
    assert private.name in olive.get("/ledger/").text
    assert (len(sentences(asha, q="divorce")), len(sentences(olive, q="divorce"))) == (0, 2)
    for work, status in ((request.work, 404), (approved.work, 200)):
        answer = asha.get(f"/ledger/documents/{Item.objects.filter(work=work).first().pk}/")
        assert (answer.status_code, bool(answer.getvalue())) == (status, True)


def test_personal_identifiers_are_masked_for_an_accountant(owner, accountant, browse):
    record("mail.sent", details={"sentence": "Email “AB123456C” to jo@home.example"})
    record("row.added", facts={"personal": True}, details={"list": "Pay", "values": {"ni": "AB123456C"}})
    asha = browse(accountant)

    assert sentences(asha)[:2] == [
        "An agent added a row to “Pay”: [hidden].",
        "An agent sent an email: Email “[hidden]” to [hidden].",
    ]
    assert (len(sentences(asha, q="AB123456C")), len(sentences(browse(owner), q="AB123456C"))) == (0, 2)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("NI qq 12 34 56 a.", "NI [hidden]."),
        ("£9.00 to Elm Ltd (20-41-77 40183726), reference A1", "£9.00 to Elm Ltd ([hidden]), reference A1"),
        ("Sort code: 204177, account no. 4018 3726", "Sort code: [hidden], account no. [hidden]"),
        ("to GB29 NWBK 6016 1331 9268 19 today", "to [hidden] today"),
        ("at 14 Mill Lane, Hebden Bridge HX7 8AB now", "at [hidden] now"),
        ("at 3a Kiln Road on Monday", "at [hidden] on Monday"),
        *((same, same) for same in ("Invoice 40183726 of 03-07-26", "GB123456789", "2026-07-03, 1204.50")),
    ],
)
def test_masking(text, masked):
    assert mask(text) == masked


def test_an_unknown_kind_still_reads_and_is_withheld_from_an_accountant(owner, accountant, browse):
    record("holiday.day_booked", actor=owner.pk, details={"sentence": "<b>Friday</b> off"})

    assert sentences(browse(owner))[0] == "Olive Hartley: holiday day booked: <b>Friday</b> off."
    assert sentences(browse(accountant))[0] == "Olive Hartley: holiday day booked."
    assert "<b>" not in browse(owner).get("/ledger/").text


def test_routine_steps_are_left_out_until_asked_for(approved, owner, browse):
    client = browse(owner)
    usual, every = " ".join(sentences(client)), " ".join(sentences(client, every=1))
    for routine in ("began a step", "finished a step", "The gate let", "stopped work"):
        assert (routine in usual, routine in every) == (False, True)
    for news in ("asked a person", "approved Ivy’s request", "added a row", "passed its exam"):
        assert news in usual


def test_a_story_ends_with_a_ruling_that_the_work_was_wrong(approved, owner, accountant, browse):
    rule_wrong(approved, reason="a quote", by=owner)
    summary = browse(accountant).get(f"/ledger/{Entry.objects.latest('pk').pk}/").context["summary"]
    for words in ("ruled that Ivy’s work was wrong", cast.invoices(2)[0].answers[0].number, "“a quote”"):
        assert words in dict(summary)["Outcome"]


def test_a_story_says_why_it_withholds_a_proposal(ivy, owner, accountant, browse):
    request = cast.waiting(cast.give(ivy, cast.invoices(1), by=owner))
    page = story(browse(accountant), Entry.objects.filter(subject=request.pk).first())
    assert ("only owners and reviewers see" in page, "erased" in page) == (True, False)
