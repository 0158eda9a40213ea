from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.models import Work
from agents.periods import freezing
from agents.periods.spans import Span
from agents.periods.strays import waiting_for
from office.errors import RefusedError
from probation import decisions
from tests import cast
from tests.agents import quarter
from tests.agents.quarter import bill
from tests.audit.packs import check, export_files
from tests.exams.sitting import pass_exam


@pytest.fixture
def work(ivy, owner):
    work = quarter.do(ivy, [bill("A-101"), bill("A-102", "1 October 2025")], by=owner)
    quarter.approve(work, by=owner)
    return work


def test_a_frozen_period_takes_no_change_until_an_owner_reopens_it(work, owner, reviewer):
    period = quarter.freeze(work.period, by=reviewer)
    for number, kind, terms in (
        ("A-101", "not_business", {}),
        ("A-101", "wrong_figure", {"values": {"date": "2025-10-02"}}),
        ("A-102", "put_back", {"values": {"date": "2025-09-30"}}),
    ):
        with pytest.raises(RefusedError, match="July to September 2025 is frozen"):
            quarter.rule(work, number, kind, **terms, by=owner)
    with pytest.raises(PermissionDenied):
        freezing.reopen(period, reason="A late bill.", by=reviewer)

    freezing.reopen(period, reason="A late bill.", by=owner)
    quarter.rule(work, "A-101", "not_business", by=owner)
    assert quarter.listed() == {}


def test_later_rows_are_held_whether_read_before_or_after_the_freeze(ivy, work, owner):
    before = quarter.do(ivy, [bill("A-103")], span=None, by=owner)
    request = cast.waiting(before)
    decisions.approve(request, request.digest, by=owner)
    quarter.freeze(work.period, by=owner)  # before a worker has added the row
    quarter.settled(before)
    after = quarter.do(ivy, [bill("A-104")], by=owner)
    elsewhere = quarter.do(ivy, [bill("A-105")], span=quarter.SPRING, by=owner)

    assert list(quarter.listed()) == ["A-101"]
    for held in (before, after, elsewhere):
        assert (held.state, held.items.get().heap) == (Work.State.HANDED_BACK, "held")


def test_it_freezes_only_the_rows_that_were_shown(work, owner):
    shown = freezing.digest_of(work.period)
    quarter.rule(work, "A-101", "part_business", share="half", by=owner)
    with pytest.raises(RefusedError, match="have changed"):
        freezing.freeze(work.period, shown, by=owner)


def test_waiting_and_undated_rows_come_first(ivy, owner):
    work = quarter.do(ivy, [bill("A-101", dated="")], by=owner)
    with pytest.raises(RefusedError, match="waiting for your decision"):
        quarter.freeze(work.period, by=owner)
    quarter.approve(work, by=owner)
    with pytest.raises(RefusedError, match="1 row with no date"):
        quarter.freeze(work.period, by=owner)


def test_work_that_did_not_finish_comes_first(ivy, owner, script):
    script.otherwise = lambda prompt: "certainly!"
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    with pytest.raises(RefusedError, match="did not finish"):
        quarter.freeze(work.period, by=owner)


def test_a_pack_verifies_after_rulings_and_freezing_and_lists_the_rows_as_ruled(new_hire, owner, reviewer):
    pass_exam(new_hire, owner=owner, signer=reviewer)
    post = [*(bill(f"A-10{n}") for n in range(4)), bill("A-104", "1 October 2025")]
    work = quarter.do(new_hire, post, by=owner)
    quarter.rule(work, "A-100", "not_business", by=owner)
    quarter.approve(work, by=owner)
    quarter.rule(work, "A-101", "part_business", share="half", by=owner)
    quarter.rule(work, "A-102", "wrong_name", values={"supplier": "Oaks"}, by=reviewer)
    quarter.rule(work, "A-103", "no_row", by=owner)
    quarter.rule(work, "A-104", "put_back", values={"date": "2025-09-30"}, by=owner)
    freezing.reopen(quarter.freeze(work.period, by=owner), reason="A late bill.", by=owner)
    quarter.freeze(work.period, by=owner)

    pack = export_files(quarter.SUMMER.first, quarter.SUMMER.last)
    check(pack)
    lines = [line.split(",") for line in pack["lists/1-purchase-list.csv"].decode().splitlines()[1:]]
    assert [(cells[1], cells[2], cells[7], cells[10]) for cells in lines] == [
        ("Oakyard Timber Ltd", "A-101", "60.00", "Olive Hartley"),
        ("Oaks", "A-102", "120.00", "Ravi Shah"),
        ("Oakyard Timber Ltd", "A-104", "120.00", "Olive Hartley"),
    ]
    assert not any(b"A-100" in data for data in pack.values())


def test_requests_that_wait_for_other_days_cost_no_query(ivy, owner):
    period = freezing.period_of(ivy.current.job.list_name, Span(date(2025, 8, 1), date(2025, 8, 13)))

    def queries_with_another(number):
        quarter.do(ivy, [bill(number, "14 August 2025")], span=None, by=owner)
        with CaptureQueriesContext(connection) as queries:
            assert waiting_for(period) == []
        return len(queries)

    assert queries_with_another("A-101") == queries_with_another("A-102")
    within = quarter.do(ivy, [bill("A-103", "13 August 2025")], span=None, by=owner)
    assert waiting_for(period) == [cast.waiting(within)]
