import pytest
from django.core.exceptions import PermissionDenied

from ledger.models import Entry
from office.errors import RefusedError
from office.people import second_steps
from tests.api.sign_in.devices import ACCOUNT, App, after_password, is_in

SETTING = "/settings/people/second-step/"


@pytest.fixture
def owners(owner):
    client = after_password(owner)
    App.added_in(client)
    return client


def test_someone_without_one_can_only_add_one(owners, reviewer):
    already_in = after_password(reviewer)
    owners.post(SETTING, {"required": ""})

    for client in (already_in, after_password(reviewer)):
        assert client.get("/inbox/").url == client.post(f"{ACCOUNT}password/").url == ACCOUNT
    assert already_in.get("/inbox/", headers={"HX-Request": "true"})["HX-Redirect"] == ACCOUNT
    assert "requires a second step" in already_in.get(ACCOUNT).text

    assert len(App.added_in(already_in).recovery_codes) == 10
    assert is_in(already_in)


def test_each_change_is_one_entry(owners, reviewer):
    for data in ({"required": ""}, {"required": ""}, {}):
        owners.post(SETTING, data)

    kinds = Entry.objects.filter(kind__endswith="second_step").order_by("pk").values_list("kind", flat=True)
    assert list(kinds) == ["business.required_second_step", "business.waived_second_step"]
    assert is_in(after_password(reviewer))


def test_the_last_step_cannot_be_removed(owner, owners):
    second_steps.require_of_everyone(True, by=owner)
    with pytest.raises(RefusedError, match="Add another"):
        second_steps.remove(second_steps.of(owner).get().pk, by=owner)
    assert second_steps.of(owner).exists()


def test_it_takes_an_owner_who_has_one(owner, reviewer):
    with pytest.raises(RefusedError, match="your own account first"):
        second_steps.require_of_everyone(True, by=owner)
    with pytest.raises(PermissionDenied):
        second_steps.require_of_everyone(False, by=reviewer)
