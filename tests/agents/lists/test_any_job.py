"""Lists, periods and requests for a job that is not about invoices."""

from datetime import date
from zipfile import ZipFile

import pytest

from agents.fields import Field
from agents.jobs.versions import revise
from agents.lists.findings import Heap
from agents.models import Row
from agents.periods import freezing
from agents.periods.exports import whole_list
from agents.periods.spans import Span
from agents.periods.strays import strays
from agents.rulings.effects import Kind, Terms
from agents.rulings.rules import make_rule
from agents.rulings.ruling import rule_on
from agents.skills.skill import Reading
from probation.decisions import refuse
from tests import cast
from tests.agents.deliveries import FIELDS, approved, note, read

DAY = Field(name="day", label="Day", type="date")
POSTAGE = Field(name="postage", label="Postage", type="money")
MARCH = Span(date(2026, 3, 1), date(2026, 3, 31))


def read_in_march(*given):
    reading = read(*given)
    return Reading(**dict(reading) | {"values": reading.values | {"day": "2026-03-02", "postage": "4.00"}})


@pytest.fixture
def dot(hire_dot):
    cost = Field(name="cost", label="Cost", type="money", per_line=True)
    return hire_dot(skill={"read": read_in_march}, fields=(*FIELDS, DAY, POSTAGE, cost), list_name="Goods in")


def freeze(by):
    period = freezing.period_of("Goods in", MARCH)
    freezing.freeze(period, freezing.digest_of(period), by=by)
    return period


def test_a_workbook_totals_only_what_adds_up_and_says_nothing_of_shares(dot, owner):
    approved(cast.give(dot, [note("3 of 5 hinges", "1 of 2 latches")], by=owner), by=owner)
    with whole_list("Goods in") as file, ZipFile(file) as book:
        rows, totals = (book.read(f"xl/worksheets/sheet{n}.xml").decode() for n in (1, 2))

    assert ("Postage" in rows, "Postage" in totals, "Cost" in totals) == (True, False, True)
    assert "share" not in rows


def test_a_period_says_nothing_of_tax(dot, owner, browse):
    approved(cast.give(dot, [note("3 of 5 hinges")], by=owner), by=owner)
    page = browse(owner).get(freeze(owner).get_absolute_url()).text

    assert [word for word in ("HMRC", "VAT", "Xero") if word in page] == []


def test_lines_held_by_a_frozen_period_are_counted_as_one_document(dot, owner):
    freeze(owner)
    work = cast.give(dot, [note("3 of 5 hinges", "1 of 2 latches")], by=owner)

    assert work.why == "It held back 1 document dated in a frozen period."


def test_each_unlisted_line_is_a_stray_however_alike_they_are(dot, owner):
    for _ in range(2):
        request = cast.waiting(cast.give(dot, [note("3 of 5 hinges", "3 of 5 hinges")], by=owner))
        refuse(request, request.digest, reason="Later.", by=owner)
        cast.settle()

    assert sorted(item.line for item in strays(freezing.period_of("Goods in", MARCH))) == [0, 1]


def test_a_frozen_period_does_not_offer_to_put_its_strays_back(dot, owner, browse):
    request = cast.waiting(cast.give(dot, [note("3 of 5 hinges")], by=owner))
    refuse(request, request.digest, reason="Later.", by=owner)
    cast.settle()
    address = freezing.period_of("Goods in", MARCH).get_absolute_url()
    assert "Open any of them to put it back" in browse(owner).get(address).text

    freeze(owner)
    assert "None can be put back unless an owner reopens" in browse(owner).get(address).text


def test_a_list_keeps_the_lines_of_a_document_in_order(dot, owner, browse):
    approved(cast.give(dot, [note(*(f"{n} of 20 hinges" for n in range(12)))], by=owner), by=owner)

    rows = browse(owner).get("/lists/").context["rows"]
    assert [row.values["delivered"] for row, _ in rows] == [str(n) for n in range(12)]


def test_a_list_opens_when_two_jobs_give_one_column_different_types(hire_dot, owner, browse):
    approved(cast.give(hire_dot(), [note("3 of 5 hinges")], by=owner), by=owner)
    fields = [Field(**dict(f) | {"type": "number"}) if f.name == "item" else f for f in FIELDS]
    approved(cast.give(hire_dot(name="Di", fields=fields), [note("3 of 5 7781")], by=owner), by=owner)
    client = browse(owner)

    assert all(item in client.get("/lists/").text for item in ("hinges", "7781"))
    assert client.get("/lists/workbook/", {"name": "Purchase list"}).status_code == 200


def test_a_listed_document_that_is_now_read_differently_goes_to_a_person(hire_dot, owner):
    def skipping(document, brief, model):
        reading = read(document, brief, model)
        return reading if brief.instructions else Reading(**dict(reading) | {"lines": reading.lines[1:]})

    dot, given = hire_dot(skill={"read": skipping}), note("3 of 5 hinges", "1 of 2 latches")
    approved(cast.give(dot, [given], by=owner), by=owner)
    revise(dot, dot.latest.job.changed(instructions=("Read the first line too.",)), by=owner)
    again = cast.give(cast.clear(dot), [given], by=owner)

    assert [item.heap for item in again.items.all()] == [Heap.DOUBTFUL] * 2
    assert (again.state, Row.objects.count()) == ("handed_back", 1)


def test_a_rule_about_dates_turns_every_line_of_a_later_document(hire_dot, owner):
    def dated(*given):
        reading = read(*given)
        return Reading(**dict(reading) | {"values": reading.values | {"day": "2026-03-02"}})

    dot = hire_dot(skill={"read": dated}, fields=(*FIELDS, DAY))
    first = cast.give(dot, [note("3 of 5 hinges", heading="02/03/2026")], by=owner)
    make_rule(rule_on(first.items.get(), Terms(kind=Kind.DATE_ORDER, day_first=False), by=owner), by=owner)
    later = cast.give(dot, [note("1 of 2 latches", "1 of 1 knobs", heading="02/03/2026")], by=owner)

    assert [item.reading.values["day"] for item in later.items.all()] == ["2026-02-03"] * 2


def test_a_long_request_is_paged_and_shows_its_document_once(hire_dot, owner, browse):
    lines = (f"{n} of 500 hinges{'?' * (n < 5)}" for n in range(205))
    work, client = cast.give(hire_dot(), [note(*lines, heading="Lorry 7")], by=owner), browse(owner)
    request, last = cast.waiting(work), work.items.last()
    first_page, edit_page = (client.get(f"/inbox/{request.pk}/{end}").text for end in ("", "edit/"))
    assert "hinges" not in client.get("/inbox/").text
    back = client.post(last.get_absolute_url(), {"ruling": "no_row"}, follow=True).text

    assert (first_page.count("Lorry 7"), edit_page.count("Lorry 7")) == (1, 1)
    assert (f"row-{last.pk}" in first_page, f"row-{last.pk}" in back) == (False, True)
