"""Otto checks Dot. He reads as she does, except that he takes a 7 for a 1 and can miss a line."""

from pathlib import Path

import pytest

from agents.models import Row, Work
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Reading, Skill
from agents.teamwork import arranging
from agents.work import giving, routing
from ledger.models import Entry
from office import tasks
from office.errors import RefusedError
from probation import employment
from probation.decisions import approve
from probation.models import Request
from tests import cast
from tests.agents.deliveries import FIELDS, approved, note, read
from tests.agents.post.scene import DOT
from tests.agents.tools.scene import Clerk


def misread(document, brief, model):
    if "smudged" in document.text:
        raise RuntimeError
    if "draft" in document.text:
        return Reading(values={}, left_out="It is only a draft.")
    return read(
        document.rewritten(lambda text: "" if "faint" in text else text.replace("7", "1")), brief, model
    )


@pytest.fixture
def dot(hire_dot):
    return hire_dot(**DOT)


@pytest.fixture
def otto(dot, owner, monkeypatch):
    monkeypatch.setitem(SKILLS, "second", Skill(folder=Path("second"), read=misread))
    otto = cast.clear(cast.hire(dot.current.job.changed(name="Otto", skill="second"), by=owner))
    arranging.set_checker(dot, otto, by=owner)
    return otto


@pytest.fixture
def trusted(dot, otto, owner, script):
    approved(cast.give(dot, [note("1 of 1 nails")], by=owner), by=owner)
    Clerk(dot, script, owner).earns("add_rows")
    return dot


def test_agreement_is_shown_and_approves_nothing(dot, otto, owner, browse):
    request = cast.waiting(cast.give(dot, [note("3 of 5 hinges")], by=owner))

    assert "Otto checked this and agrees." in browse(owner).get(request.get_absolute_url()).text
    assert "Checker agrees" in browse(owner).get("/inbox/").text
    assert not Row.objects.exists()
    assert list(otto.employee.requests.values_list("tool", flat=True)) == ["read_documents"]
    assert otto.work.get().state == "done"


def test_each_difference_is_beside_its_row(dot, otto, owner, browse):
    work = cast.give(dot, [note("3 of 5 hinges", "7 of 9 latches")], by=owner)
    page = browse(owner).get(cast.waiting(work).get_absolute_url()).text

    rows = {row[:36]: row for row in page.split('<details id="row-')[1:]}
    hinges, latches = (rows[str(item.pk)] for item in work.items.all())
    assert "Otto read “Delivered” as 1, not 7." in latches
    assert "Otto" not in hinges


def test_an_earned_freedom_runs_once_the_checker_agrees(trusted, owner):
    work = cast.give(trusted, [note("3 of 5 hinges")], by=owner)
    assert (work.state, Request.objects.get(work=work.pk, tool="add_rows").reason) == ("done", "earned")


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["7 of 9 latches"], "Otto checked this, and disagrees about 1 row."),
        (["3 of 5 hinges", "2 of 2 bolts, faint"], "Otto checked this, and disagrees about 2 rows."),
        (["3 of 5 hinges", "draft"], "Otto checked this, and disagrees about 1 row."),
        (["3 of 5 hinges", "smudged"], "Otto has not checked this. Staffroom hit a fault"),
    ],
)
def test_anything_short_of_agreement_brings_in_a_person(trusted, owner, lines, why):
    work = cast.give(trusted, [note(*lines)], by=owner)
    assert cast.waiting(work).caution.startswith(why)
    approved(work, by=owner)
    assert work.state == "done"


@pytest.mark.parametrize(
    "change", [employment.pause, lambda pk, by: employment.dismiss(pk, reason="No.", by=by)]
)
def test_an_absent_checker_brings_in_a_person(trusted, otto, owner, change):
    change(otto.pk, by=owner)
    work = cast.give(trusted, [note("3 of 5 hinges")], by=owner)
    assert cast.waiting(work).caution.startswith("Otto has not checked this.")


def test_a_stopped_check_brings_in_a_person(trusted, otto, owner):
    work = giving.give_work(trusted, [cast.upload(note("3 of 5 hinges"))], by=owner)
    while not work.offshoots.exists():
        tasks.run(tasks.due().first())
    routing.stop(work.offshoots.get(), by=owner)
    cast.settle()
    assert cast.waiting(work).reason == "not_covered"


def test_a_checker_named_while_a_call_is_queued_still_stops_it(trusted, otto, owner):
    arranging.set_checker(trusted, None, by=owner)
    work = giving.give_work(trusted, [cast.upload(note("3 of 5 hinges"))], by=owner)
    while not Request.objects.filter(state="allowed").exists():
        tasks.run(tasks.due().first())
    arranging.set_checker(trusted, otto, by=owner)
    cast.settle()
    assert cast.waiting(work).reason == "not_covered"


def test_a_person_need_not_wait_and_hears_of_a_late_disagreement(dot, otto, owner, browse):
    work = giving.give_work(dot, [cast.upload(note("7 of 9 latches"))], by=owner)
    while not Request.objects.filter(state="waiting").exists():
        tasks.run(tasks.due().first())
    request = cast.waiting(work)
    assert "Otto is still checking this." in browse(owner).get(request.get_absolute_url()).text
    approve(request, request.digest, by=owner)
    cast.settle()

    assert Row.objects.count() == 1
    assert "It had already been approved." in otto.work.get(state="handed_back").why


def test_a_check_sets_off_no_other(dot, otto, owner):
    arranging.set_checker(otto, dot, by=owner)
    cast.give(dot, [note("3 of 5 hinges")], by=owner)
    assert Work.objects.count() == 2


def test_a_twin_does_not_copy_the_first_reading(hire_dot, owner):
    reads = []
    counted = {"read": lambda *given: reads.append(1) or read(*given)}
    dot, twin = hire_dot(counted), hire_dot(counted, name="Twin")
    arranging.set_checker(dot, twin, by=owner)
    cast.give(dot, [note("3 of 5 hinges")], by=owner)
    assert len(reads) == 2


def test_the_ledgers_story_shows_the_check(dot, otto, owner, browse):
    approved(cast.give(dot, [note("7 of 9 latches")], by=owner), by=owner)
    entry = Entry.objects.get(kind="request.approved")
    assert "Otto checked Dot’s work, and disagreed" in browse(owner).get(f"/ledger/{entry.pk}/").text


def test_who_cannot_check(dot, hire_dot, owner):
    other = hire_dot(
        name="Ada", fields=(FIELDS[0].model_copy(update={"name": "x", "label": "X"}),), priorities=("x",)
    )
    for checker, why in ((dot, "its own work"), (other, "nothing to compare")):
        with pytest.raises(RefusedError, match=why):
            arranging.set_checker(dot, checker, by=owner)
