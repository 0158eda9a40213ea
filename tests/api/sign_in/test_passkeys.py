import pytest

from office.people import second_steps
from office.people.roles import change_role
from tests.api.sign_in.devices import (
    ACCOUNT,
    SECOND_STEP,
    Passkey,
    after_password,
    browser,
    history,
    is_in,
    options_on,
)
from tests.cast import PASSWORD


@pytest.fixture
def passkey(reviewer):
    return Passkey.added_in(after_password(reviewer))


def gets_in(passkey):
    client = browser()
    passkey.sign_in(client)
    return is_in(client)


def test_it_signs_in_alone(reviewer, passkey):
    client = browser()
    assert passkey.sign_in(client, next="/lists/").url == "/lists/"
    assert "Passkey: Work phone" in client.get(ACCOUNT).text
    assert (len(passkey.recovery_codes), history(reviewer)) == (10, ["added_passkey"])


def test_it_is_the_second_step_after_a_password(reviewer, passkey):
    client = after_password(reviewer)
    assert not is_in(client)
    client.post(SECOND_STEP, {"credential": passkey.answer(options_on(client.get(SECOND_STEP)))})
    assert is_in(client)


def test_a_colleagues_is_no_second_step(owner, reviewer, passkey):
    theirs, client = Passkey.added_in(after_password(owner)), after_password(reviewer)
    page = client.post(SECOND_STEP, {"credential": theirs.answer(options_on(client.get(SECOND_STEP)))})
    assert ("did not work" in page.text, is_in(client)) == (True, False)


@pytest.mark.parametrize("fault", [{"origin": "https://staffroom.example"}, {"is_unlocked": False}])
def test_it_is_refused_from_another_site_or_without_its_pin(owner, passkey, fault):
    vars(passkey).update(fault)
    assert not gets_in(passkey)
    assert "could not be checked" in passkey.add(after_password(owner)).text


def test_an_answer_works_once(passkey):
    assert gets_in(passkey)
    client = browser()
    client.get("/sign-in/passkey/", headers={"Accept": "application/json"})
    client.post("/sign-in/passkey/", {"credential": passkey.last_answer})
    assert not is_in(client)


@pytest.mark.parametrize("credential", ["", "{", "[]", "7", '"a"', '{"response": 1}', '{"id": "é"}'])
def test_nonsense_is_refused_plainly(owner, reviewer, passkey, credential):
    sent = {"credential": credential}
    assert "did not work" in browser().post("/sign-in/passkey/", sent, follow=True).text
    assert "did not work" in after_password(reviewer).post(SECOND_STEP, sent).text
    assert "could not be" in after_password(owner).post(f"{ACCOUNT}passkey/", sent).text


def test_it_stops_when_it_or_its_person_is_removed(owner, reviewer, passkey):
    change_role(reviewer, None, by=owner)
    assert not gets_in(passkey)
    change_role(reviewer, "reviewer", by=owner)
    assert gets_in(passkey)
    second_steps.remove(second_steps.of(reviewer).get().pk, by=reviewer)
    assert not gets_in(passkey)


def test_someone_who_came_in_by_passkey_signs_with_their_password(owner):
    client = browser()
    Passkey.added_in(after_password(owner)).sign_in(client)
    shown = client.get("/settings/signing-key/").context["form"].now_shown

    assert client.post("/settings/signing-key/", {"shown": shown, "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize(
    ("site", "host", "instead"),
    [
        (None, "localhost:8000", ""),
        (None, "127.0.0.1:8123", "http://localhost:8123"),
        (None, "[::1]:8000", "http://localhost:8000"),
        ("https://office.example", "office.example", ""),
        ("https://office.example", "localhost:8000", "https://office.example"),
        ("http://office.example:8000", "office.example:8000", "http://localhost:8000"),
    ],
)
def test_where_they_cannot_work_the_page_says_where_they_do(owner, browse, settings, site, host, instead):
    settings.SITE_URL, settings.ALLOWED_HOSTS = site, [*settings.ALLOWED_HOSTS, "office.example"]
    page = browse(owner).get(ACCOUNT, headers={"Host": host}).text

    assert ("Add a passkey" in page) == (not instead)
    assert f'href="{instead}{ACCOUNT}"' in page
