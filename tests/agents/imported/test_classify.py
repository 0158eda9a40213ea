import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from agents.imported import classifying
from agents.imported.importing import import_skill
from agents.jobs import versions
from agents.tools.catalogue import TOOLS
from office.errors import RefusedError
from office.people.signatures import Signature
from probation.decisions import approve
from tests import cast
from tests.agents.imported.skills import classify, saying, word_count
from tests.exams.sitting import entries


@pytest.mark.parametrize(
    ("yeses", "reason"),
    [
        (["deletes"], "deletes"),
        (["publishes", "sends_out"], "publishes"),
        (["spends", "changes"], "spends"),
        (["messages"], "stranger"),
        (["changes"], "on_probation"),
        (["sends_out"], "on_probation"),
    ],
)
def test_the_answers_decide_what_the_gate_does(counter, count, owner, yeses, reason):
    classify(count, *yeses, by=owner)
    work = cast.give(cast.clear(counter), cast.invoices(1), by=owner)
    assert (cast.waiting(work).tool, cast.waiting(work).reason) == (count.tool, reason)


def test_loosening_needs_a_new_pass(counter, count, owner):
    cast.clear(counter)
    classify(count, by=owner)
    assert counter.latest.fingerprint != counter.working.fingerprint
    assert cast.waiting(cast.give(counter, cast.invoices(1), by=owner)).reason == "unclassified"


def test_a_pass_clears_the_kind_that_was_examined(counter, count, owner):
    examined = counter.latest
    classify(count, by=owner)
    versions.put_to_work(examined, attempt=examined.pk, by=None)
    counter.employee.refresh_from_db()
    assert counter.employee.tools[count.tool] == "unclassified"


def test_tightening_stops_the_agent_at_once_even_after_an_approval(counter, count, owner):
    classify(count, "changes", by=owner)
    request = cast.waiting(cast.give(cast.clear(counter), cast.invoices(1), by=owner))
    approve(request, request.digest, by=owner)
    assert classifying.would_stop(TOOLS[count.tool], saying("spends")) == [counter]
    classify(count, "spends", by=owner)

    work = cast.give(counter, cast.invoices(1, seed=2), by=owner)
    request.refresh_from_db()
    assert (request.state, work.state) == ("blocked", "waiting")
    assert "needs a new pass" in counter.hindrance
    cast.clear(counter)
    cast.settle()
    assert cast.waiting(work).reason == "spends"


def test_a_changed_script_is_unclassified_again(count, owner):
    classify(count, by=owner)
    changed = import_skill(word_count("print('something else')"), by=owner).scripts.get()
    assert (TOOLS[count.tool].kind, TOOLS[changed.tool].kind) == ("read", "unclassified")


def test_a_job_file_cannot_choose_a_kind(counter, owner):
    [terms] = (job := counter.latest.job).terms
    forged = job.changed(terms=(terms.model_copy(update={"kind": "read"}),))
    assert versions.revise(counter, forged, by=owner).job == job


def test_it_takes_an_owners_signature_on_those_very_answers(count, owner, reviewer):
    with pytest.raises(PermissionDenied):
        classify(count, by=reviewer)
    tool = TOOLS[count.tool]
    with pytest.raises(RefusedError, match="changed after you opened it"):
        classifying.classify(tool, saying(), Signature(owner, classifying.shown(tool, saying("spends"))))
    assert not entries("tool.classified")


def test_the_questions_come_one_by_one_and_then_a_signature(count, owner, browse):
    client, url, given = browse(owner), reverse("classify", args=[count.tool]), {}
    for question in ("deletes", "publishes", "spends", "messages", "changes", "sends_out"):
        assert client.get(url, given).context["asking"] == question
        given[question] = "yes" if question == "changes" else "no"
    shown = client.get(url, given).context["form"].now_shown
    client.post(url, {"shown": shown, "password": "a guess"}, query_params=given)
    assert TOOLS[count.tool].kind == "unclassified"
    client.post(url, {"shown": shown, "password": cast.PASSWORD}, query_params=given)
    assert TOOLS[count.tool].kind == "change"
    assert entries("tool.classified")[0].facts["digest"] == shown


def test_a_built_in_tool_cannot_be_classified(owner, browse):
    assert browse(owner).get(reverse("classify", args=["order_payment"])).status_code == 404
