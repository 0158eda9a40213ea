import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from audit.exporting.orders import order_pack
from audit.models import Pack
from ledger.sealing import seal
from probation.decisions import approve
from tests import cast
from tests.api.rest.calling import ids, problem
from tests.api.rest.operations import address_of, operations
from tests.exams.sitting import pass_exam


@pytest.fixture
def tied(owner):
    """Seven packs, five of them asked for in the same instant. Oldest first."""
    now = timezone.now()
    times = [now - timedelta(microseconds=1), *[now] * 5, now + timedelta(microseconds=1)]
    packs = Pack.objects.bulk_create(Pack(id=uuid4(), asked_by=owner, asked_at=at) for at in times)
    return ids(sorted(packs, key=lambda pack: (pack.asked_at, pack.pk)))


@pytest.mark.parametrize("limit", [1, 2, 7])
def test_pages_hold_everything_once_in_either_order(olive, tied, limit):
    assert ids(olive.all("packs/", limit=limit, order="oldest")) == tied
    assert ids(olive.all("packs/", limit=limit)) == tied[::-1]


def test_what_comes_or_goes_meanwhile_shifts_nothing(olive, owner, tied):
    page = olive.read("packs/", limit=3)
    Pack.objects.filter(pk=page["results"][-1]["id"]).delete()
    Pack.objects.create(asked_by=owner)
    assert ids(page["results"] + olive.all(page["next"])) == tied[::-1]


def test_a_cursor_serves_only_its_own_list_and_order(olive, tied):
    onward = olive.read("packs/", limit=1)["next"]
    for address in (
        onward + "&order=oldest",
        onward.replace("packs", "work"),
        onward.replace("cursor=", "cursor=x"),
    ):
        assert "Start again" in problem(olive.get(address), 404)


def test_links_use_the_public_address(olive, tied, settings):
    settings.SITE_URL = "https://office.example"
    page = olive.read("packs/", limit=1)
    assert page["next"].startswith("https://office.example/api/v1/packs/?")
    assert page["results"][0]["url"].startswith("https://office.example/api/v1/packs/")


def test_no_list_counts_or_takes_more_queries_for_more_things(busy_office, olive, job, owner, reviewer):
    fay = cast.hire(job.changed(name="Fay", list_name="Fuel"), by=owner)
    pass_exam(fay, owner=owner, signer=reviewer)
    request = cast.waiting(cast.give(fay, cast.invoices(1), by=owner))
    approve(request, request.digest, by=owner)
    order_pack(None, None, by=reviewer)
    cast.settle()
    seal()
    olive.read("")

    for operation in (each for each in operations() if each.answer["is_page"]):
        address, costs = address_of(operation, busy_office.ids), []
        for limit in (1, 200):
            with CaptureQueriesContext(connection) as queries:
                found = olive.read(address, limit=limit)["results"]
            costs.append(len(queries))
            assert not re.search(r"COUNT\(|OFFSET", str(queries.captured_queries))
        assert len(found) > 1
        # A page of entries that tells of any rows looks up their lists' fields, once.
        assert costs[1] - costs[0] <= address.endswith("/entries/"), address
        assert olive.all(address, limit=len(found) // 2) == found
