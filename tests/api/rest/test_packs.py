from io import BytesIO

import pytest

from audit.models import Pack
from audit.pack.verify import verify
from tests import cast
from tests.api.rest.calling import Program, problem


def test_an_accountant_asks_follows_and_downloads_a_pack_that_verifies(busy_office, accountant):
    asha = Program(accountant)
    asked = asha.post("packs/", {"first": "2026-07-01", "last": "2026-09-30"})
    pack = asha.read(asked["Location"])
    assert (asked.status_code, pack["state"], pack["last"]) == (202, "building", "2026-09-30")
    assert "still being made" in problem(asha.get(pack["download"]), 409)
    cast.settle()

    pack = asha.read(pack["url"])
    download = asha.client.get(pack["download"], headers={"Accept": "application/zip"})
    data = download.getvalue()
    assert (pack["state"], pack["size"], download["Content-Type"]) == ("ready", len(data), "application/zip")
    assert verify(BytesIO(data))


def test_a_pack_that_failed_says_why(olive):
    address = olive.post("packs/")["Location"]
    Pack.objects.update(problem="The key is missing.")
    assert olive.read(address)["state"] == "failed"
    assert problem(olive.get(address + "download/"), 409) == "The key is missing."


def test_only_four_are_made_at_once(olive):
    assert [olive.post("packs/").status_code for _ in range(5)] == [202, 202, 202, 202, 409]


@pytest.mark.parametrize(
    ("period", "status", "said"),
    [
        ({"first": "2026-02-01", "last": "2026-01-01"}, 409, "ends before it starts"),
        ({"last": "9999-12-31"}, 409, "1970 to 2099"),
        ({"last": "01/02/2026"}, 400, "YYYY-MM-DD"),
    ],
)
def test_a_period_that_cannot_be_one(olive, period, status, said):
    assert said in problem(olive.post("packs/", period), status)
