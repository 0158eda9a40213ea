import pytest

from agents.imported import sandbox
from agents.imported.importing import give_skills, import_skill
from audit.rebuild import rebuild
from probation.decisions import approve
from probation.models import Request
from tests import cast
from tests.agents.imported.skills import classify, word_count
from tests.exams.sitting import pass_exam

pytestmark = pytest.mark.skipif(not sandbox.is_available(), reason=sandbox.NO_SANDBOX)

SOCKET = "import socket; socket.socket(); print('I have a socket.')"


def approved(work, by):
    request = cast.waiting(work)
    approve(request, request.digest, by=by)
    cast.settle()
    request.refresh_from_db()
    return request


def with_script(agent, source, *yeses, by):
    skill = import_skill(word_count(source), by=by)
    if yeses:
        classify(skill.scripts.get(), *yeses, by=by)
    give_skills(agent, [skill], skill.scripts.all(), by=by)
    cast.clear(agent)
    return skill.scripts.get()


def test_unclassified_it_waits_and_then_only_its_output_is_shown(counter, count, owner, reviewer, script):
    pass_exam(counter, owner=owner, signer=reviewer)
    run = {"tool": count.tool, "document": "document 1", "options": ["--loud"]}
    script.steps = [{"tool": "read_documents"}, {"tool": "open_skill", "skill": "word-count"}, run]
    work = cast.give(counter, cast.invoices(1), by=owner)
    assert cast.waiting(work).reason == "unclassified"

    request = approved(work, reviewer)
    assert (request.state, request.result) == ("done", "The script printed: “Wordy. --loud”")
    assert not request.counts
    assert "Wordy." in script.prompts[-1].question
    assert not any("TRADE SECRET" in prompt.question for prompt in script.prompts)
    assert cast.waiting(work).tool == "add_rows"
    assert rebuild().kinds["call.finished"] == 3


def test_one_that_only_reads_runs_at_once_but_never_in_an_exam(counter, count, owner, reviewer, script):
    classify(count, by=owner)
    pass_exam(counter, owner=owner, signer=reviewer)
    assert any(f"{count.tool}: Done." in prompt.question for prompt in script.prompts)
    assert not any("Wordy." in prompt.question for prompt in script.prompts)

    work = cast.give(counter, cast.invoices(2), by=owner)
    ran = Request.objects.filter(work=work.pk, tool=count.tool)
    assert list(ran.values_list("state", "reason")) == [("done", "harmless")] * 2
    assert cast.waiting(work).tool == "add_rows"
    assert rebuild().kinds["tool.classified"] == 1


def test_one_that_fails_shows_no_source_and_is_not_tried_again(counter, owner):
    with_script(counter, "raise ValueError  # TRADE SECRET", by=owner)
    work = cast.give(counter, cast.invoices(1), by=owner)
    request = approved(work, owner)
    assert (request.state, "TRADE SECRET" in request.result) == ("failed", False)
    assert cast.waiting(work).tool == "add_rows"


def test_its_output_is_bounded(counter, owner):
    with_script(counter, "print('la\\n\\0' * 10_000)", by=owner)
    result = approved(cast.give(counter, cast.invoices(1), by=owner), owner).result
    assert len(result) < 1100
    assert result.isprintable()


def test_the_network_comes_with_a_pass_and_goes_at_once(counter, owner):
    def state():
        return approved(cast.give(counter, cast.invoices(1), by=owner), owner).state

    script = with_script(counter, SOCKET, by=owner)
    classify(script, "sends_out", by=owner)
    assert state() == "failed"
    cast.clear(counter)
    assert state() == "done"
    classify(script, "changes", by=owner)
    assert state() == "failed"


def test_failing_with_a_network_leaves_the_outcome_unknown(counter, owner):
    with_script(counter, "raise ValueError", "sends_out", by=owner)
    assert approved(cast.give(counter, cast.invoices(1), by=owner), owner).state == "unknown"
