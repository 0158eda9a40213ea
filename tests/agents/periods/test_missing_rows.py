"""A period's page says what it lacks before anyone freezes it."""

from datetime import date, timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from agents.models import Period
from agents.periods import freezing
from agents.periods.regulars import missing_regulars
from agents.rulings.rules import make_rule
from agents.samples.mailbox import SampleFile
from agents.views import periods
from agents.work import routing
from office.errors import RefusedError
from probation.decisions import refuse
from probation.tasks import expire
from tests import cast
from tests.agents import quarter
from tests.agents.documents.files import pdf
from tests.agents.quarter import SPRING, bill

WARNING = "Something may be missing"


@pytest.fixture
def page(owner, browse):
    return lambda thing: browse(owner).get(thing.get_absolute_url()).text


def let_expire():
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        expire()
        cast.settle()


def test_a_refused_row_is_listed_with_the_reason_and_can_be_put_back(ivy, owner, page):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    request = cast.waiting(work)
    refuse(request, request.digest, reason="Not now.", by=owner)
    cast.settle()

    assert all(words in page(work.period) for words in (WARNING, "A-101.txt", "Not now."))
    assert work.items.get().heap == "ruled_out"
    quarter.rule(work, "A-101", "put_back", by=owner)
    assert (list(quarter.listed()), WARNING in page(work.period)) == (["A-101"], False)


def test_an_expired_row_is_listed_once_its_work_is_closed(ivy, owner, page):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    let_expire()
    routing.close(work, by=owner)

    assert (work.items.get().heap, "A-101.txt" in page(work.period)) == ("ruled_out", True)


def test_trying_again_heeds_a_rule_made_meanwhile(ivy, owner):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    let_expire()
    other = quarter.do(ivy, [bill("A-102")], by=owner)
    make_rule(quarter.rule(other, "A-102", "part_business", share="half", by=owner), by=owner)
    routing.try_again(work, by=owner)

    assert quarter.asked(quarter.settled(work))["A-101"].values["gross"] == "60.00"


def test_what_another_periods_work_found_is_listed_until_it_has_a_row(ivy, owner, page):
    spring = quarter.do(ivy, [bill("A-101", "1 July 2025")], span=SPRING, by=owner)
    summer = quarter.do(ivy, [bill("A-102")], by=owner)
    quarter.approve(summer, by=owner)
    assert (WARNING in page(summer.period), "A-101.txt" in page(summer.period)) == (True, True)
    assert WARNING not in page(spring.period)

    copy = SampleFile("copy.txt", bill("A-101", "1 July 2025").data + b"\nCopy")
    quarter.approve(quarter.do(ivy, [copy], by=owner), by=owner)
    assert WARNING not in page(summer.period)


def test_a_reopened_period_lists_what_was_held_in_work_with_no_period(ivy, owner, page):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    quarter.approve(work, by=owner)
    quarter.freeze(work.period, by=owner)
    routing.close(quarter.do(ivy, [bill("A-102")], span=None, by=owner), by=owner)
    freezing.reopen(work.period, reason="A late bill.", by=owner)

    assert "A-102.txt" in page(work.period)


def test_a_row_that_waits_in_other_work_comes_before_freezing(ivy, owner, page):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    quarter.approve(work, by=owner)
    other = quarter.do(ivy, [bill("A-102")], span=None, by=owner)

    assert cast.waiting(other).get_absolute_url() in page(work.period)
    with pytest.raises(RefusedError, match="waiting for your decision"):
        quarter.freeze(work.period, by=owner)


def test_a_period_is_opened_for_rows_that_were_given_with_none(ivy, owner, accountant, browse):
    locked = SampleFile("locked.pdf", pdf(password="secret"))
    quarter.approve(quarter.do(ivy, [bill("A-101"), locked], span=None, by=owner), by=owner)
    client, url = browse(owner), reverse("open_period") + "?name=Purchase%20list"
    assert url in client.get(reverse("lists")).text
    assert 'value="Q3"' in client.post(url, {"span": "Q3"}).text
    assert browse(accountant).post(url, {"span": "jul-sep 2025"}).status_code == 403
    assert client.post(url + "s", {"span": "jul-sep 2025"}).status_code == 404

    assert "locked.pdf" in client.post(url, {"span": "jul-sep 2025"}, follow=True).text
    period = quarter.freeze(Period.objects.get(), by=owner)
    assert b"A-101" in client.get(reverse("period_file", args=[period.pk, "xero"])).getvalue()


def test_older_work_that_is_not_shown_is_still_warned_of(ivy, owner, page, monkeypatch):
    period, torn = freezing.period_of(ivy.current.job.list_name, SPRING), SampleFile("torn.pdf", b"%PDF-1.4")
    quarter.do(ivy, [torn], span=None, by=owner)
    assert ("torn.pdf" in page(period), "Older work" in page(period)) == (True, False)

    monkeypatch.setattr(periods, "MOST_HANDED_BACK", 0)
    assert [words in page(period) for words in ("torn.pdf", "Older work", WARNING)] == [False, True, True]


def test_a_regular_had_rows_in_two_months_of_the_year_and_one_lately(ivy, owner):
    days = {
        "Ash Ltd": ["3 Feb 2025"],
        "ASH Limited": ["9 June 2025", "2 Nov 2025"],
        "Once Ltd": ["1 June 2025", "30 June 2025"],
        "Long Ago Ltd": ["5 May 2023", "5 June 2025"],
        "Lapsed Ltd": ["5 Dec 2024", "5 Jan 2025"],
        "Present Ltd": ["5 May 2025", "5 June 2025", "5 July 2025"],
    }
    each = [(name, day) for name in days for day in days[name]]
    bills = [bill(f"A-{100 + n}", day, supplier=name) for n, (name, day) in enumerate(each)]
    quarter.approve(quarter.do(ivy, bills, span=None, by=owner), by=owner)
    job = ivy.current.job

    assert len(quarter.listed()) == len(bills)
    summer = freezing.period_of(job.list_name, quarter.SUMMER)
    assert missing_regulars(summer, job.fields) == [("ASH Limited", date(2025, 6, 9))]
