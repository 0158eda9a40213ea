import pytest

from agents.llm.scripted import Scripted
from benchmarks.roles.first_reading import read_post


@pytest.mark.parametrize(("role", "least_right"), [("orders", 92), ("bookings", 86)])
def test_no_email_that_a_reader_was_corrected_on_is_wrong_without_a_flag(role, least_right):
    figures = {name: figure for name, figure, _ in read_post(role, "tuning", Scripted())}

    assert figures["tuning_wrong_without_a_flag"] == 0
    assert figures["tuning_right"] >= least_right
