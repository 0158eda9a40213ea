import pytest
from allauth.mfa.models import Authenticator
from pydantic import ValidationError

from office.models import Person
from office.people import invitations
from office.people.roles import change_role
from staffroom.settings import sign_in
from tests.api.sign_in.devices import (
    ACCOUNT,
    SECOND_STEP,
    App,
    Passkey,
    after_password,
    browser,
    history,
    is_in,
)
from tests.api.sign_in.servers import Provider
from tests.audit.erasing.scene import erase


@pytest.fixture
def use(settings, monkeypatch):
    def configure(provider, **changes):
        for name, value in (provider.environment | changes).items():
            monkeypatch.setenv(name, value)
        settings.SOCIALACCOUNT_PROVIDERS = sign_in.Provider().for_allauth()

    return configure


@pytest.fixture
def provider(use):
    with Provider().running() as provider:
        use(provider)
        yield provider


@pytest.fixture
def linked(reviewer, provider):
    assert "can now sign in with Oak ID" in link(reviewer, provider).text
    return reviewer


def way_back(client, provider, start="/sign-in/provider/", **data):
    return provider.grant(client.post(start, data)["Refresh"].partition("url=")[2])


def link(person, provider):
    client = after_password(person)
    return client.get(way_back(client, provider, f"{ACCOUNT}provider/"), follow=True)


def come_in(provider):
    client = browser()
    client.page = client.get(way_back(client, provider), follow=True)
    return client


def test_a_linked_account_signs_in_as_that_person(linked, provider):
    provider.claims |= {"email": "olive@hartleyfinch.example", "email_verified": True, "role": "owner"}
    client = browser()

    assert client.get(way_back(client, provider, next="/lists/")).url == "/lists/"
    person = client.get(ACCOUNT).context["user"]
    assert (person, person.role, person.has_usable_password()) == (linked, "reviewer", True)
    assert history(linked) == ["linked_provider"]


@pytest.mark.parametrize("email", ["olive@hartleyfinch.example", "new@hartleyfinch.example"])
def test_an_address_lets_nobody_in_and_creates_nobody(owner, provider, email):
    provider.claims |= {"email": email, "email_verified": True}
    client = come_in(provider)
    assert "Nobody here has linked" in client.page.text
    assert (is_in(client), Person.objects.count()) == (False, 1)


@pytest.mark.parametrize("claim", [{"aud": "other"}, {"iss": "https://other.example"}, {"exp": 1}])
def test_a_token_that_is_not_for_us_is_refused(linked, provider, claim):
    provider.claims |= claim
    client = come_in(provider)
    assert ("did not finish" in client.page.text, is_in(client)) == (True, False)


def test_the_way_back_works_only_in_the_browser_that_left(owner, provider):
    owners = after_password(owner)
    page = owners.get(way_back(browser(), provider, process="connect"), follow=True)
    assert ("did not finish" in page.text, history(owner)) == (True, [])


def test_the_sign_in_button_cannot_be_made_to_link(owner, provider):
    client = after_password(owner)
    client.get(way_back(client, provider, process="connect"))
    assert history(owner) == []


def test_it_leads_on_to_no_other_site(linked, provider):
    client = browser()
    assert client.get(way_back(client, provider, next="https://other.example/")).url == "/"


def test_a_second_step_is_still_asked_for(linked, provider):
    app, client = App.added_in(after_password(linked)), come_in(provider)
    assert not is_in(client)
    client.post(SECOND_STEP, {"code": app.next_code()})
    assert is_in(client)


def test_one_account_is_one_person(owner, linked, provider):
    assert "already linked to someone else" in link(owner, provider).text
    assert come_in(provider).get(ACCOUNT).context["user"] == linked


def test_someone_removed_is_turned_away(owner, linked, provider):
    change_role(linked, None, by=owner)
    assert "no longer have access" in come_in(provider).page.text


def test_unlinking_ends_what_came_in_that_way(linked, provider):
    elsewhere = come_in(provider)
    after_password(linked).post(f"{ACCOUNT}provider/unlink/")
    assert (is_in(elsewhere), is_in(come_in(provider))) == (False, False)


def test_a_lost_phone_unlinks_it_too(linked, provider):
    way_in = invitations.path(invitations.invite_back(linked, lost_phone=True))
    client = browser()
    client.post(way_in, {"password": "tongue and groove"})
    assert (is_in(client), is_in(come_in(provider))) == (True, False)


def test_another_providers_person_of_the_same_number_is_a_stranger(linked, use):
    with Provider().running() as another:
        use(another)
        assert not is_in(come_in(another))


def test_a_provider_that_is_down_or_refuses_us_gives_a_message(linked, provider, use, caplog):
    use(provider, STAFFROOM_OIDC_CLIENT_SECRET="mistyped")
    assert "did not finish" in come_in(provider).page.text

    client = browser()
    back = way_back(client, provider)
    use(provider, STAFFROOM_OIDC_ISSUER=f"{provider.url}/gone")
    assert "did not finish" in client.get(back, follow=True).text
    assert "did not finish" in client.post("/sign-in/provider/", follow=True).text
    assert ("invalid_grant" in caplog.text, "mistyped" in caplog.text) == (True, False)


def test_with_no_provider_there_is_nothing_there(owner):
    client = after_password(owner)
    answers = [client.post("/sign-in/provider/"), client.get("/sign-in/provider/back/")]
    assert {answer.status_code for answer in (*answers, client.get(f"{ACCOUNT}provider/"))} == {404}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"issuer": "http://id.example"}, "https://"),
        ({"issuer": "https://id.example", "client_id": ""}, "all of"),
    ],
)
def test_settings_that_are_unsafe_or_incomplete_are_refused(given, said):
    with pytest.raises(ValidationError, match=said) as refusal:
        sign_in.Provider(**{"client_id": "staffroom", "client_secret": "s3cret"} | given)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.usefixtures("committed_db")
def test_erasing_a_former_colleague_takes_their_ways_in(owner, linked):
    Passkey.added_in(after_password(linked), "Ravi’s phone")
    change_role(linked, None, by=owner)

    erase("Ravi Shah", by=owner)

    assert (Authenticator.objects.count(), Person.objects.get(pk=linked.pk).provider_account) == (0, None)
