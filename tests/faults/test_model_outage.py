"""A model's bad hour costs nobody a click."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from agents.llm.hosted import RETRIES, Hosted
from agents.llm.prompt import OutageError, UnreachableError
from agents.llm.providers import Provider
from agents.models import Work
from agents.work import outages, routing
from office.models import Task
from probation import employment
from tests import cast
from tests.agents.llm.questions import PLAN
from tests.model_server import ModelServer, failure


def busy(prompt):
    raise OutageError("It is busy.")


@pytest.fixture
def work(ivy, owner, script):
    script.otherwise = busy
    return cast.give(ivy, cast.invoices(1), by=owner)


@pytest.fixture
def wait(work):
    with time_machine.travel(timezone.now()) as clock:

        def wait(time):
            clock.shift(time + timedelta(seconds=1))
            cast.settle()
            work.refresh_from_db()

        yield wait


def test_the_same_run_carries_on_once_the_model_is_back(work, script, wait):
    assert work.why == f"The model was unreachable. It is busy. {outages.PROMISE}"
    wait(outages.WAITS[0])
    script.otherwise = lambda prompt: None

    wait(outages.WAITS[0])
    assert work.state == Work.State.HANDED_BACK, "the second wait is longer"
    wait(outages.WAITS[1])

    assert (cast.waiting(work).tool, work.why, work.runs.count()) == ("add_rows", "", 1)


def test_in_the_end_it_is_left_to_a_person(work, script, wait):
    for time in outages.WAITS:
        wait(time)

    assert (work.state, work.why) == (Work.State.HANDED_BACK, "The model was unreachable. It is busy.")
    assert (len(script.prompts), Task.objects.count()) == (1 + len(outages.WAITS), 0)


def test_work_that_a_person_closed_stays_closed(work, owner, wait):
    routing.close(work, by=owner)
    wait(outages.WAITS[0])

    assert work.state == Work.State.DONE


def test_only_the_latest_run_carries_on(work, owner, script, wait):
    routing.try_again(work, by=owner)
    cast.settle()
    script.otherwise = lambda prompt: None
    wait(outages.WAITS[0])

    assert [run.is_over for run in work.runs.all()] == [True, False]


def test_a_paused_agent_is_given_nothing(work, ivy, owner, script, wait):
    employment.pause(ivy.pk, by=owner)
    wait(outages.WAITS[0])

    assert (work.state, len(script.prompts)) == (Work.State.WAITING, 1)


@pytest.mark.parametrize(
    ("status", "may_pass"), [(429, True), (500, True), (529, True), (400, False), (401, False), (402, False)]
)
def test_only_what_may_pass_is_an_outage(status, may_pass):
    with ModelServer() as server:
        server.upcoming = [failure(status)] * (1 + RETRIES)
        with pytest.raises(UnreachableError) as raised:
            Hosted(Provider.COMPATIBLE, server.model, server.url, server.key).complete(PLAN)

    assert isinstance(raised.value, OutageError) == may_pass
