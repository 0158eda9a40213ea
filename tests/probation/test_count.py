"""What counts as a clean approval, and what opens a sitting."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from office.errors import RefusedError
from probation.cards import ready_for
from probation.models import State
from probation.rules import counters
from tests.probation.tools import PAY, PERMANENT, STRANGER, WRITE


def days(scene):
    return counters.days(scene.freedom().counters, timezone.now())


def approve_at(scene, *times):
    for time in times:
        scene.clock.move_to(datetime.fromisoformat(time).replace(tzinfo=UTC))
        scene.approved()


def test_an_approval_counts_only_once_it_has_been_carried_out(scene):
    request = scene.approve(scene.ask())
    assert scene.tally() == (0, 0)
    scene.run(request)
    assert scene.tally() == (1, 1)


@pytest.mark.parametrize("ending", ["no effect", "fails", "cut off"])
def test_a_call_that_achieved_nothing_counts_for_nothing(scene, ending):
    scene.approved(ending=ending)
    assert scene.freedom().counters == counters.Counters()


def test_a_repeat_counts_for_nothing(scene):
    scene.approved(text="same")
    scene.wait(days=1)
    assert scene.approved(text="same").state == State.DONE
    assert scene.tally() == (1, 1)


def test_a_call_that_ran_alone_counts_for_nothing(scene):
    scene.earn()
    scene.alone()
    assert scene.tally() == (10, 5)


@pytest.mark.parametrize(
    ("tool", "details"), [*((tool, {}) for tool in PERMANENT), (WRITE, {"to": STRANGER})]
)
def test_a_permanent_kind_counts_for_nothing(scene, tool, details):
    assert scene.approved(tool, **details).state == State.DONE
    assert scene.tally(tool) == (0, 0)


def test_a_permanent_kind_still_asks_after_a_thousand_clean_approvals(scene):
    scene.set_numbers(approvals=1, sittings=1, days=1)
    scene.sittings(*[20] * 50, tool=PAY)
    assert scene.freedom(PAY).requests.filter(state=State.DONE).count() == 1000

    assert list(ready_for(scene.signer)) == []
    with pytest.raises(RefusedError, match="not ready"):
        scene.sign(PAY)
    assert scene.alone(PAY).state == State.WAITING


@pytest.mark.parametrize(
    ("first", "second", "sittings"),
    [
        ("2027-02-01 00:00", "2027-02-01 23:59", 1),  # a long day is one sitting
        ("2027-02-01 23:00", "2027-02-02 02:59", 1),  # and so is a late night
        ("2027-02-01 23:00", "2027-02-02 03:00", 2),
        ("2027-07-01 12:00", "2027-07-01 23:00", 2),  # past midnight in London, though not in UTC
        ("2027-06-30 23:00", "2027-07-01 12:00", 1),
        ("2027-03-27 23:30", "2027-03-28 03:29", 1),  # the clocks go forward: five hours on the wall
        ("2027-10-30 22:30", "2027-10-31 02:30", 2),  # the clocks go back: three hours on the wall
    ],
)
def test_a_sitting_needs_a_later_date_and_four_hours(scene, first, second, sittings):
    approve_at(scene, first, second)
    assert scene.tally() == (2, sittings)


def test_the_four_hours_run_from_when_the_last_sitting_opened(scene):
    approve_at(scene, "2027-02-01 20:00", "2027-02-01 23:59", "2027-02-02 00:00")
    assert scene.tally() == (3, 2)


def test_calls_that_finish_out_of_turn_count_as_they_were_approved(scene):
    slow = scene.approve(scene.ask())
    scene.wait(days=1)
    scene.approved()
    scene.run(slow)
    assert (scene.tally(), days(scene)) == ((2, 2), 1)


def test_days_run_from_the_first_clean_approval_and_not_from_hiring(scene):
    scene.approved(ending="fails")
    scene.wait(days=30)
    scene.approved()
    assert days(scene) == 0


def test_summer_time_shortens_no_day(scene):
    approve_at(scene, "2027-03-20 09:00")
    scene.wait(days=14, hours=-1)  # nine o'clock in London again
    assert days(scene) == 13


def test_moving_to_a_later_time_zone_opens_no_sitting_inside_four_hours(scene):
    approve_at(scene, "2027-02-01 11:00")
    scene.move_to("Pacific/Kiritimati")
    approve_at(scene, "2027-02-01 14:59")
    assert (scene.tally(), days(scene)) == ((2, 1), 0)


def test_moving_to_an_earlier_time_zone_opens_no_sitting_and_redates_none(scene):
    approve_at(scene, "2027-02-01 20:00", "2027-02-02 01:00")
    scene.move_to("Pacific/Honolulu")
    approve_at(scene, "2027-02-02 06:00")
    assert scene.tally() == (3, 2)


def test_setting_the_system_clock_back_gains_no_day_and_no_sitting(scene):
    approve_at(scene, "2027-02-20 09:00", *(f"2027-02-0{day} 09:00" for day in range(1, 10)))
    assert days(scene) == 0

    approve_at(scene, "2027-02-20 10:00")
    assert (scene.tally(), days(scene)) == ((11, 1), 0)
    scene.audit()
