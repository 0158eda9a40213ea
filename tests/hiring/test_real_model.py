"""A few of the benchmark's owners, answered by the built-in model."""

import pytest

from agents.llm import builtin, connections
from benchmarks.hiring import owners
from benchmarks.hiring.playing import play


@pytest.mark.real_model
def test_owners_reach_the_job_file_that_they_want(committed_db, owner):
    builtin.prepare()
    connections.choose_built_in(owner)
    played = [play(each, owner) for each in owners()["tuning"][::3]]
    assert sum(outcome.unconfirmed for outcome in played) == 0
    assert len(wrong := [outcome for outcome in played if outcome.faults]) <= 1, wrong
