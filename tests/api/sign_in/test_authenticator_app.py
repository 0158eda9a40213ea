from datetime import timedelta

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from django.utils import timezone

from office.people import second_steps
from tests.api.sign_in.devices import (
    ACCOUNT,
    SECOND_STEP,
    App,
    after_password,
    history,
    is_in,
    recovery_codes_on,
)
from tests.cast import PASSWORD


@pytest.fixture
def here(accountant):
    return after_password(accountant)


@pytest.fixture
def app(here):
    return App.added_in(here)


def gets_in(person, code):
    client = after_password(person)
    assert not is_in(client)
    client.post(SECOND_STEP, {"code": code})
    return is_in(client)


def test_a_code_is_asked_for_and_works_once(accountant, app):
    code = app.next_code()
    assert gets_in(accountant, f"{code[:3]} {code[3:]}")
    assert not gets_in(accountant, code)
    assert not gets_in(accountant, app.code(in_seconds=-90))
    assert history(accountant) == ["added_app"]


def test_adding_one_ends_sessions_that_had_only_the_password(accountant, here):
    elsewhere = after_password(accountant)
    App.added_in(here)
    assert (is_in(here), is_in(elsewhere)) == (True, False)


def test_a_wrong_code_adds_nothing_and_the_key_stays_the_same(accountant, here):
    app = App.shown_to(here)
    assert "not the code" in here.post(f"{ACCOUNT}app/", {"code": app.code(in_seconds=300)}).text
    assert App.shown_to(here).secret == app.secret
    assert (Authenticator.objects.count(), history(accountant)) == (0, [])


def test_a_second_app_does_not_replace_the_first(here, app):
    assert "already have" in here.post(f"{ACCOUNT}app/", {"code": App.shown_to(here).code()}).text


def test_no_secret_is_stored_in_the_clear(accountant, here, settings):
    assert App.shown_to(here).secret not in str(dict(here.session))
    app = App.added_in(here)
    assert app.secret not in str(list(Authenticator.objects.values()))

    settings.SECRETS_KEY = bytes(32)
    assert not gets_in(accountant, app.recovery_codes[0])
    assert here.get(ACCOUNT).status_code == 200


def test_a_recovery_code_is_shown_once_works_once_and_is_on_record(accountant, here, app):
    assert len(app.recovery_codes) == 10
    assert recovery_codes_on(here.get(f"{ACCOUNT}recovery-codes/")) == []

    assert [gets_in(accountant, app.recovery_codes[3]) for _ in range(2)] == [True, False]
    assert "9 left" in here.get(ACCOUNT).text
    assert history(accountant) == ["added_app", "used_recovery_code"]


def test_new_recovery_codes_end_the_old(accountant, here, app):
    new = recovery_codes_on(here.post(f"{ACCOUNT}recovery-codes/", follow=True))
    assert (gets_in(accountant, app.recovery_codes[0]), gets_in(accountant, new[0])) == (False, True)
    assert "made_recovery_codes" in history(accountant)


def test_guessing_is_limited_however_often_the_password_is_typed(accountant, app):
    for _ in range(5):
        assert not gets_in(accountant, "000")
    assert not gets_in(accountant, app.next_code())


def test_removing_the_last_step_takes_the_recovery_codes_too(accountant, here, app):
    here.post(f"{ACCOUNT}steps/{second_steps.of(accountant).get().pk}/remove/")

    assert (Authenticator.objects.count(), is_in(after_password(accountant))) == (0, True)
    assert history(accountant) == ["added_app", "removed_app"]


def test_not_even_an_owner_removes_anothers(owner, accountant, app):
    step = second_steps.of(accountant).get()
    assert after_password(owner).post(f"{ACCOUNT}steps/{step.pk}/remove/").status_code == 404


def test_a_browser_left_open_must_give_the_password_again(accountant, here, app):
    removing = f"{ACCOUNT}steps/{second_steps.of(accountant).get().pk}/remove/"
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        for page in ("app/", "passkey/", "recovery-codes/", "provider/"):
            assert here.post(ACCOUNT + page).url.startswith(f"{ACCOUNT}confirm/")
        confirming = here.post(removing).url

        assert "not your password" in here.post(confirming, {"password": "guess"}).text
        assert second_steps.of(accountant).exists()
        here.post(confirming, {"password": PASSWORD})
        assert (second_steps.of(accountant).exists(), is_in(here)) == (False, True)


def test_starting_again_forgets_the_password(accountant, app):
    client = after_password(accountant)
    client.post("/sign-out/")
    assert client.post(SECOND_STEP, {"code": app.next_code()}).url == "/sign-in/"
