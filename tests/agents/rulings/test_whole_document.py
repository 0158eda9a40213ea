"""What belongs to a whole document is the same on each of its lines, whichever of them is ruled on."""

import pytest

from agents.fields import Field, Formula
from agents.inbox import ruled_rows
from agents.jobs.conditions import Condition
from agents.models import Item, Row, Ruling
from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from agents.skills.skill import Reading
from probation.models import Request
from tests import cast
from tests.agents.deliveries import FIELDS, approved, note, read

IN_ALL = Field(name="in_all", label="In all", type="number", formula=Formula(how="sum", of=("delivered",)))
NOTE = note("3 of 5 hinges", "1 of 2 latches", "2 of 2 knobs")
ELMS = Terms(kind=Kind.WRONG_NAME, values={"supplier": "Elms"})


@pytest.fixture
def dot(hire_dot):
    return hire_dot(fields=(*FIELDS, IN_ALL))


def listed(name):
    return [row.values[name] for row in Row.objects.current().order_by("source__position", "source__line")]


def approve_as_ruled(work, by):
    request = cast.waiting(work)
    ruled_rows.approve(request, request.digest, ruled_rows.digest_of(ruled_rows.rows_now(request)), by=by)
    cast.settle()


def edit_page(client, work, **changes):
    request = cast.waiting(work)
    typed = {
        f"row{n}-{name}": value
        for n, row in enumerate(request.arguments["rows"])
        for name, value in row["values"].items()
    }
    typed |= {name.replace("_", "-", 1): value for name, value in changes.items()}
    response = client.post(f"/inbox/{request.pk}/edit/", {**typed, "digest": request.digest})
    cast.settle()
    return response


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_corrected_name_reaches_every_line_of_that_document_alone(dot, owner, is_listed):
    work = cast.give(dot, [NOTE, note("1 of 1 bolts")], by=owner)
    if is_listed:
        approved(work, by=owner)
    rule_on(work.items.get(line=1), ELMS, by=owner)
    if not is_listed:
        approve_as_ruled(work, owner)

    assert sorted(listed("supplier")) == ["Elms", "Elms", "Elms", "Oakyard"]
    assert Ruling.objects.filter(misread=True).count() == 1


def test_it_holds_for_every_line_when_the_file_comes_again(dot, owner):
    rule_on(cast.give(dot, [NOTE], by=owner).items.get(line=1), ELMS, by=owner)
    again = cast.give(dot, [NOTE], by=owner)

    assert [item.reading.values["supplier"] for item in again.items.all()] == ["Elms"] * 3


@pytest.mark.parametrize(
    ("terms", "in_all"),
    [
        (Terms(kind=Kind.WRONG_FIGURE, values={"delivered": "2"}), ["7"] * 3),
        (Terms(kind=Kind.NO_ROW), ["5"] * 2),
    ],
)
def test_a_total_of_lines_is_worked_out_again(dot, owner, terms, in_all):
    work = cast.give(dot, [NOTE], by=owner)
    approved(work, by=owner)
    rule_on(work.items.get(line=1), terms, by=owner)

    assert listed("in_all") == in_all


def test_a_total_still_counts_the_lines_that_the_job_does_not_list(hire_dot, owner):
    short = Condition(field="delivered", test="below", other="ordered")
    work = cast.give(hire_dot(fields=(*FIELDS, IN_ALL), only=(short,)), [NOTE], by=owner)
    rule_on(work.items.get(line=1), Terms(kind=Kind.NO_ROW), by=owner)
    approve_as_ruled(work, owner)

    assert listed("in_all") == ["5"]


def test_lines_that_the_job_now_wants_are_listed(hire_dot, owner):
    work = cast.give(hire_dot(only=(Condition(field="supplier", test="is", value="Elms"),)), [NOTE], by=owner)
    rule_on(work.items.get(line=0), Terms(kind=Kind.PUT_BACK, values={"supplier": "Elms"}), by=owner)

    assert listed("item") == ["hinges", "latches", "knobs"]


def test_a_doubt_about_the_document_is_settled_once_and_a_line_keeps_its_own(hire_dot, owner):
    def doubting(*given):
        return Reading(**dict(read(*given)) | {"unsure": ("supplier",)})

    work = cast.give(hire_dot(skill={"read": doubting}), [note("3 of 5 hinges", "1 of 2 latches?")], by=owner)
    rule_on(work.items.get(line=0), Terms(kind=Kind.CONFIRM), by=owner)

    assert [row.unsure for row in ruled_rows.rows_now(cast.waiting(work))] == [(), ("delivered", "short")]


def test_an_edit_of_the_request_does_the_same(dot, owner, browse):
    work = cast.give(dot, [NOTE], by=owner)
    edit_page(browse(owner), work, row0_supplier="Elms", row1_delivered="2", row2_leave_out="on")

    assert (listed("supplier"), listed("in_all"), listed("short")) == (["Elms"] * 2, ["5"] * 2, ["2", "0"])


def test_an_edit_that_gives_one_document_two_names_is_refused(dot, owner, browse):
    work = cast.give(dot, [NOTE], by=owner)
    response = edit_page(browse(owner), work, row0_supplier="Elms", row1_supplier="Ash")

    assert "“Supplier” belongs to the whole document" in response.text
    assert not Ruling.objects.exists()


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_person_adds_a_line_that_was_missed(dot, owner, browse, is_listed):
    work = cast.give(dot, [NOTE], by=owner)
    if is_listed:
        approved(work, by=owner)
    typed = {"ruling": "add_line", "item": "bolts", "ordered": "9", "delivered": "4"}
    browse(owner).post(work.items.get(line=1).get_absolute_url(), typed)
    if not is_listed:
        approve_as_ruled(work, owner)

    assert (listed("item")[3:], listed("short")[3:]) == (["bolts"], ["5"])
    assert (listed("supplier"), listed("in_all")) == (["Oakyard"] * 4, ["10"] * 4)
    # The agent missed something, so the approval is no longer a clean one.
    assert not Request.objects.filter(
        tool="add_rows", state="done", replaces=None, ruled_wrong=False
    ).exists()


def test_an_empty_line_is_not_added(dot, owner, browse):
    work = cast.give(dot, [NOTE], by=owner)
    response = browse(owner).post(work.items.get(line=0).get_absolute_url(), {"ruling": "add_line"})

    assert "Type what the line says" in response.text
    assert Item.objects.count() == 3
