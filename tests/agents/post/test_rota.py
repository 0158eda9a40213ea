from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from agents.post.rota import next_round


@pytest.mark.parametrize(
    ("schedule", "after", "then"),
    [
        ("daily", "2026-01-05T06:59Z", "2026-01-05T07:00Z"),
        ("daily", "2026-01-05T07:00Z", "2026-01-06T07:00Z"),
        ("daily", "2026-03-28T07:00Z", "2026-03-29T06:00Z"),  # the clocks go forward
        ("daily", "2026-10-24T06:00Z", "2026-10-25T07:00Z"),  # and back
        ("weekly", "2026-01-05T07:00Z", "2026-01-12T07:00Z"),
        ("monthly", "2026-01-31T12:00Z", "2026-02-01T07:00Z"),
        ("monthly", "2026-12-01T07:01Z", "2027-01-01T07:00Z"),
        ("as_mail_arrives", "2026-01-05T06:59Z", "2026-01-05T07:02Z"),
    ],
)
def test_the_next_round_is_at_seven_by_the_businesss_clock(schedule, after, then):
    found = next_round(schedule, datetime.fromisoformat(after), ZoneInfo("Europe/London"))
    assert found == datetime.fromisoformat(then)
