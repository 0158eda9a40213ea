from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from agents.jobs.job_file import HandOff
from agents.llm.scripted import Scripted
from agents.loop.rehearsal import rehearse
from agents.models import Arrival, Work
from agents.post import sorting
from agents.skills.skill import Surroundings
from agents.teamwork import arranging
from agents.teamwork.chains import MOST_HANDS
from office.errors import RefusedError
from probation import employment
from probation.decisions import refuse
from probation.models import Request
from tests import cast
from tests.agents.deliveries import FIELDS, REPLY, approved
from tests.agents.post.scene import ANSWERS, DOT, WATCHES, bill, delivery, letter, tick
from tests.agents.tools.scene import TOM, Clerk, invoice


@pytest.fixture
def passes(owner):
    def name(agent, colleague, when="not_its_work"):
        arranging.name_colleagues(agent, [HandOff(colleague=colleague.pk, when=when)], by=owner)
        return cast.clear(agent)

    return name


@pytest.fixture
def dot(hire_dot, ivy, passes):
    return passes(hire_dot(**DOT, **WATCHES), ivy)


@pytest.fixture
def trusted(dot, owner, script):
    approved(cast.give(dot, [invoice("FIRST-1")], by=owner), by=owner)
    Clerk(dot, script, owner).earns("hand_off")
    return dot


def test_a_colleague_gets_the_document_and_nothing_else(dot, ivy, owner, script):
    work = cast.give(dot, [bill(), letter("Lunch", "Friday?")], note="Zebra.", by=owner)
    assert (cast.waiting(work).sentence, ivy.work.count()) == ("Pass 1 document to Ivy", 0)
    script.prompts.clear()
    approved(work, by=owner)

    passed = ivy.work.get()
    assert (work.state, passed.source, passed.items.get().sender) == ("done", work, TOM)
    assert cast.waiting(passed).sentence == "Add 1 row to “Purchase list”"
    heard = " ".join(passed.runs.get().model_calls.values_list("question", flat=True))
    assert heard
    assert not any(words in heard for words in ("Zebra", "Dot", "hand_off", "deliver"))


def test_it_is_not_offered_without_cause(dot, owner, script):
    work = cast.give(dot, [letter("Lunch", "Friday?")], by=owner)
    assert work.state == "done"
    assert not any("hand_off" in prompt.question for prompt in script.prompts)


def test_a_refusal_is_the_end_of_it(dot, ivy, owner):
    request = cast.waiting(cast.give(dot, [bill()], by=owner))
    refuse(request, request.digest, reason="No.", by=owner)
    cast.settle()
    assert Work.objects.get().state == "done"


def test_it_can_be_earned_and_lends_no_freedom(trusted, ivy, owner):
    work = cast.give(trusted, [bill()], by=owner)
    assert work.state == "done"
    assert cast.waiting(work.offshoots.get()).reason == "on_probation"


def test_mail_goes_to_an_agent_that_may_not_read_it_only_on_approval(trusted, owner, account, mailbox):
    account.deliver(bill().data, at=timezone.now())
    with time_machine.travel(timezone.now() + timedelta(minutes=4)):
        tick()
    sorting.assign(Arrival.objects.get(), trusted, by=owner)
    cast.settle()
    work = trusted.work.get(route="mail")
    assert (
        cast.waiting(work).caution
        == "This came from a mailbox, and Ivy’s job file does not let it read mail."
    )

    approved(work, by=owner)
    assert cast.waiting(work.offshoots.get()).tool == "add_rows"


def test_a_machines_mail_is_not_passed_unasked_to_an_agent_that_replies(ivy, hire_dot, passes, owner, script):
    dot = hire_dot(**DOT, **ANSWERS, fields=(*FIELDS, REPLY))
    passes(ivy, dot)
    approved(cast.give(ivy, [delivery(1), delivery(2)], by=owner), by=owner)
    assert dot.work.count() == 2
    Clerk(ivy, script, owner).earns("hand_off")

    work = cast.give(ivy, [delivery(3, Auto_Submitted="auto-replied")], by=owner)
    assert cast.waiting(work).caution == "A machine sent this, and Dot would answer it."


@pytest.mark.parametrize(("agents", "reached"), [(2, 2), (3, 3), (MOST_HANDS + 1, MOST_HANDS)])
def test_a_ring_of_agents_cannot_loop(job, owner, passes, agents, reached):
    ring = [cast.hire(job.changed(name=f"A{n}", list_name=f"List {n}"), by=owner) for n in range(agents)]
    for agent, colleague in zip(ring, [*ring[1:], ring[0]], strict=True):
        passes(agent, colleague, "done")
    cast.give(ring[0], [bill()], by=owner)
    for _ in range(4 * agents):
        if asking := Work.objects.filter(state="asking").first():
            approved(asking, by=owner)

    assert [(w.agent, w.state) for w in Work.objects.order_by("given_at")] == [
        (a, "done") for a in ring[:reached]
    ]


def test_the_gate_looks_again_if_the_colleague_has_left(dot, ivy, owner):
    work = cast.give(dot, [bill()], by=owner)
    employment.dismiss(ivy.pk, reason="No more.", by=owner)
    approved(work, by=owner)
    assert Request.objects.get(tool="hand_off").state == "blocked"
    assert not ivy.work.exists()


def test_naming_a_colleague_holds_only_after_a_pass(hire_dot, ivy, owner, browse):
    dot = hire_dot(**DOT)
    chosen = {"schedule": "as_work_arrives", str(ivy.pk): "not_its_work"}
    page = browse(owner).post(f"/agents/{dot.pk}/teamwork/", chosen, follow=True)

    assert "once it has passed an exam" in page.text
    assert dot.latest.fingerprint != dot.working.fingerprint
    assert cast.give(dot, [bill()], by=owner).state == "done"


def test_a_refused_page_saves_nothing(ivy, job, owner, browse):
    ada = cast.hire(job.changed(name="Ada"), by=owner)
    page = browse(owner).post(f"/agents/{ivy.pk}/teamwork/", {"schedule": "daily", "checker": ada.pk})
    ivy.refresh_from_db()
    assert "Change what it reads first." in page.text
    assert ivy.checker is None


def test_an_agent_cannot_be_its_own_colleague(ivy, passes):
    with pytest.raises(RefusedError, match="only other agents"):
        passes(ivy, ivy)


def test_a_rehearsal_passes_nothing_on(dot, owner, django_assert_num_queries):
    document, job = cast.give(dot, [bill()], by=owner).items.get().document, dot.current.job
    with django_assert_num_queries(0):
        rehearsal = rehearse(job, document, surroundings=Surroundings(), model=Scripted())
    assert [proposal.tool for proposal, _ in rehearsal.calls] == ["read_documents"]
