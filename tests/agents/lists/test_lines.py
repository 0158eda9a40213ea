"""A document with lines gives a row for each."""

from agents.fields import Field, Formula
from agents.inbox import ruled_rows
from agents.jobs.conditions import Condition
from agents.jobs.versions import revise
from agents.lists.copies import TWIN
from agents.lists.findings import Heap
from agents.lists.rows import totals
from agents.models import Row
from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from ledger.models import Entry
from tests import cast
from tests.agents.deliveries import FIELDS, approved, note

SHORT = (Condition(field="delivered", test="below", other="ordered"),)


def listed():
    rows = Row.objects.current().order_by("source__work__given_at", "source__position", "source__line")
    return [(row.values["item"], row.values["short"]) for row in rows]


def test_each_line_is_a_row_with_its_sum_done_by_code(hire_dot, owner, browse):
    work = cast.give(hire_dot(), [note("3 of 5 hinges", "2 of 2 latches", "2 of 2 latches")], by=owner)
    page = browse(owner).get(cast.waiting(work).get_absolute_url()).text
    approved(work, by=owner)

    assert listed() == [("hinges", "2"), ("latches", "0"), ("latches", "0")]
    assert {row.values["supplier"] for row in Row.objects.all()} == {"Oakyard"}
    assert work.state == "done"
    assert "Short by: 2" in page
    assert "business expense" not in page


def test_only_the_lines_that_the_job_wants_are_listed(hire_dot, owner):
    work = cast.give(hire_dot(only=SHORT), [note("2 of 2 latches", "3 of 5 hinges")], by=owner)
    approved(work, by=owner)

    assert listed() == [("hinges", "2")]
    left_out = work.items.get(heap=Heap.NOT_WANTED).reading.left_out
    assert left_out == "The job lists only those where “Delivered” is less than “Ordered”."


def test_a_line_in_doubt_is_kept_for_a_person_whatever_the_condition(hire_dot, owner):
    work = cast.give(hire_dot(only=SHORT), [note("2 of 2 latches?")], by=owner)

    [row] = cast.waiting(work).arguments["rows"]
    assert row["unsure"] == ["delivered", "short"]


def test_the_same_file_again_adds_nothing(hire_dot, owner):
    dot, given = hire_dot(), note("3 of 5 hinges", "1 of 2 latches")
    approved(cast.give(dot, [given, given], by=owner), by=owner)
    again = cast.give(dot, [given], by=owner)

    assert len(listed()) == 2
    assert (again.state, [item.heap for item in again.items.all()]) == ("done", [Heap.DUPLICATE] * 2)


def test_the_same_facts_in_another_file_are_flagged_and_never_dropped(hire_dot, owner):
    dot = hire_dot()
    approved(cast.give(dot, [note("3 of 5 hinges")], by=owner), by=owner)
    request = approved(cast.give(dot, [note("3 of 5 hinges", heading="Tuesday")], by=owner), by=owner)

    assert request.arguments["rows"][0]["warning"] == TWIN
    assert listed() == [("hinges", "2")] * 2


def test_a_corrected_line_has_its_sum_done_again_and_its_neighbours_stay(hire_dot, owner):
    work = cast.give(hire_dot(), [note("3 of 5 hinges", "1 of 2 latches")], by=owner)
    rule_on(work.items.get(line=1), Terms(kind=Kind.WRONG_FIGURE, values={"ordered": "9"}), by=owner)
    request = cast.waiting(work)
    ruled_rows.approve(request, request.digest, ruled_rows.digest_of(ruled_rows.rows_now(request)), by=owner)
    cast.settle()

    assert listed() == [("hinges", "2"), ("latches", "8")]


def test_a_ruling_on_one_line_holds_for_that_line_alone_when_the_file_comes_again(hire_dot, owner):
    dot, given = hire_dot(), note("3 of 5 hinges", "1 of 2 latches")
    first = cast.give(dot, [given], by=owner)
    rule_on(first.items.get(line=1), Terms(kind=Kind.NO_ROW), by=owner)
    again = cast.give(dot, [given], by=owner)

    assert [item.heap for item in again.items.all()] == ["", Heap.RULED_OUT]


def test_a_new_version_reads_the_lines_again_into_the_same_items(hire_dot, owner):
    dot = hire_dot()
    work = cast.give(dot, [note("3 of 5 hinges", "2 of 2 latches")], by=owner)
    revise(dot, dot.latest.job.changed(only=SHORT), by=owner)
    cast.clear(dot)
    cast.settle()
    approved(work, by=owner)

    assert (listed(), work.items.count()) == ([("hinges", "2")], 2)


def test_a_row_that_no_longer_holds_is_held_back_with_the_reason(hire_dot, owner):
    def one_each(values, brief):
        return "That is taken." if values["item"] in [row["item"] for row in brief.listed] else ""

    dot = hire_dot(skill={"recheck": one_each, "keeps_a_diary": True})
    first, second = (cast.give(dot, [note(f"{n} of 5 hinges")], by=owner) for n in (3, 4))
    approved(first, by=owner)
    approved(second, by=owner)

    assert listed() == [("hinges", "2")]
    assert (second.state, second.items.get().reading.left_out) == ("handed_back", "That is taken.")


def test_a_row_with_a_personal_identifier_says_so_to_the_ledger(hire_dot, owner):
    dot = hire_dot(fields=(*FIELDS, Field(name="ni", label="NI number", type="ni_number")))
    approved(cast.give(dot, [note("3 of 5 hinges")], by=owner), by=owner)

    assert Entry.objects.get(kind="row.added").facts["personal"] is True


def test_prices_and_repeated_amounts_are_not_added_up():
    fields = [
        Field(name="postage", label="Postage", type="money"),
        Field(name="count", label="Quantity", type="number", per_line=True),
        Field(name="price", label="Price", type="money", per_line=True),
        Field(
            name="total",
            label="Total",
            type="money",
            per_line=True,
            formula=Formula(how="product", of=("count", "price")),
        ),
    ]
    rows = [{"postage": "4.00", "count": "2", "price": "1.50", "total": "3.00"}] * 2

    assert totals(fields, rows) == [{"": None, "total": "6.00"}]


def test_a_report_follows_the_rulings(hire_dot, owner, browse):
    dot = hire_dot(skill={"report": lambda name, rows, brief: " ".join(r["item"] for r in rows).encode()})
    work = cast.give(dot, [note("3 of 5 hinges", "1 of 2 latches", "1 of 1 knobs")], by=owner)
    rule_on(work.items.get(line=1), Terms(kind=Kind.NO_ROW), by=owner)
    link = f"/work/documents/{work.items.get(line=0).pk}/report/"

    assert link in browse(owner).get(work.get_absolute_url()).text
    assert browse(owner).get(link).getvalue() == b"hinges knobs"
