import pytest
from django.urls import reverse

from agents.models import KnownHook, Row
from agents.tools.add_rows import NewRows
from agents.work.actions import edit
from agents.work.routing import try_again
from audit.rebuild import rebuild
from office.errors import RefusedError
from probation.decisions import approve
from probation.models import Request
from tests import cast
from tests.exams.sitting import pass_exam

WATCHER = """
class guard(Hook):
    def before(self, call):
        seen.append(f"before {call.tool}")
    def after(self, call, state, result):
        seen.append(f"{state} {call.tool}")
        raise ValueError
    def at_end(self, run):
        seen.append(f"{run.agent} {run.exit}")
"""


def guard(packages, statement):
    source = (
        f"class guard(Hook):\n  def before(self, call):\n    if call.tool == 'add_rows':\n      {statement}"
    )
    packages.install(source, hooks=["guard"])


def approved(work, by):
    request = cast.waiting(work)
    approve(request, request.digest, by=by)
    cast.settle()
    request.refresh_from_db()
    work.refresh_from_db()
    return request


def test_hooks_run_at_the_proposal_the_last_look_the_outcome_and_the_end(
    packages, ivy, owner, django_capture_on_commit_callbacks
):
    packages.install(WATCHER, hooks=["guard"])
    with django_capture_on_commit_callbacks(execute=True):
        approved(work := cast.give(ivy, cast.invoices(1), by=owner), owner)
    calls = [
        f"{when} {tool}" for tool in ("read_documents", "add_rows") for when in ("before", "before", "done")
    ]
    assert packages.seen == [*calls, "Ivy answered"]
    assert work.state == "done"


def test_the_agent_and_the_owner_are_told_why_a_call_was_stopped(packages, new_hire, owner, reviewer, script):
    guard(packages, "return 'The books are shut.'")
    pass_exam(new_hire, owner=owner, signer=reviewer)
    work = cast.give(new_hire, cast.invoices(1), by=owner)
    said = "The hook “guard” said no. The books are shut."
    assert said in script.prompts[-1].question
    assert (work.state, work.why) == ("handed_back", f"Stopped by a hook. {said}")
    assert [request.state for request in Request.objects.filter(tool="add_rows")] == ["blocked"] * 2
    assert rebuild().kinds["hook.found"] == 1


@pytest.mark.parametrize(
    "statement", ["return True", "return False", "return ''", "1 / 0", "raise SystemExit"]
)
def test_any_answer_but_silence_stops_the_call(packages, ivy, owner, statement):
    guard(packages, statement)
    cast.give(ivy, cast.invoices(1), by=owner)
    assert set(Request.objects.filter(tool="add_rows").values_list("state", flat=True)) == {"blocked"}


def test_a_hook_can_neither_allow_a_call_nor_change_it(packages, ivy, owner):
    guard(packages, "call.arguments['rows'][0]['values']['gross'] = '1.00'")
    work = cast.give(ivy, cast.invoices(1), by=owner)
    assert cast.waiting(work).reason == "on_probation"
    approved(work, owner)
    assert Row.objects.get().values == work.items.get().reading.values


def test_the_last_look_stops_what_a_person_has_approved(packages, ivy, owner):
    work = cast.give(ivy, cast.invoices(1), by=owner)
    guard(packages, "return 'Too late.'")
    request = approved(work, owner)
    assert (request.state, request.caution) == ("blocked", "The hook “guard” said no. Too late.")
    assert not Row.objects.exists()


def test_an_edit_meets_the_hooks_too(packages, ivy, owner):
    guard(
        packages, "return 'Not from us.' if call.arguments['rows'][0]['values']['supplier'] == 'Us' else None"
    )
    request = cast.waiting(work := cast.give(ivy, cast.invoices(1), by=owner))
    request.arguments["rows"][0]["values"]["supplier"] = "Us"
    edited = NewRows(**request.arguments)
    with pytest.raises(RefusedError, match="Not from us"):
        edit(cast.waiting(work), request.digest, edited, by=owner)


def test_one_that_will_not_load_stops_everything(packages, ivy, owner, browse):
    work = cast.give(ivy, cast.invoices(1), by=owner)
    packages.install("import no_such_library", hooks=["guard"])
    assert approved(work, owner).state == "blocked"
    assert "no agent may act" in work.why
    assert "no_such_library" in browse(owner).get(reverse("skills")).text


def test_one_that_is_uninstalled_stops_everything_until_an_owner_lets_it_go(packages, ivy, owner, browse):
    guard(packages, "pass")
    cast.give(ivy, cast.invoices(1), by=owner)
    url = reverse("do_without_hook", args=[KnownHook.objects.get().pk])
    browse(owner).post(url)
    assert KnownHook.objects.exists()

    packages.uninstall()
    work = cast.give(ivy, cast.invoices(1, seed=2), by=owner)
    assert "no longer installed" in work.why
    assert url in browse(owner).get(reverse("skills")).text
    browse(owner).post(url)
    try_again(work, by=owner)
    cast.settle()
    assert cast.waiting(work).tool == "add_rows"
