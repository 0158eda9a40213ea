"""The files that an agent works from."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.documents.document import UnreadableError
from agents.skills.skill import Need, Reading
from agents.work.surroundings import missing_needs
from ledger.models import Entry
from tests import cast
from tests.agents.deliveries import note


def describe(reference):
    if not reference.data:
        raise UnreadableError("It names no supplier.")
    return f"It names {reference.data.decode()}."


def read(document, brief, model):
    return Reading(values={"supplier": brief.references["supplier"].data.decode()})


@pytest.fixture
def dot(hire_dot):
    return hire_dot(skill={"needs": (Need("supplier", "Supplier list", "", describe),), "read": read})


def give(client, dot, data):
    upload = {"file": SimpleUploadedFile("suppliers.txt", data)}
    page = f"/agents/{dot.pk}/works-from/"
    return client.post(f"{page}supplier/", upload, follow=True, headers={"Referer": page})


def supplier_read(dot, owner):
    return cast.give(dot, [note()], by=owner).items.get().reading.values["supplier"]


def test_a_new_file_is_used_at_once_and_needs_no_new_pass(dot, owner, browse):
    assert "Dot needs your supplier list" in browse(owner).get(dot.get_absolute_url()).text
    assert "It names Oakyard." in give(browse(owner), dot, b"Oakyard").text
    assert (missing_needs(dot, dot.latest.job), supplier_read(dot, owner)) == ([], "Oakyard")

    give(browse(owner), dot, b"Elmyard")

    assert supplier_read(dot, owner) == "Elmyard"
    assert Entry.objects.filter(kind="reference.given").count() == 2


def test_a_file_that_will_not_do_is_refused_and_the_last_one_stays(dot, owner, browse):
    give(browse(owner), dot, b"Oakyard")

    assert "It names no supplier." in give(browse(owner), dot, b"").text
    assert supplier_read(dot, owner) == "Oakyard"


def test_only_an_owner_changes_it(dot, reviewer, browse):
    assert give(browse(reviewer), dot, b"Oakyard").status_code == 403
