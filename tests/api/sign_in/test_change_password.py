from datetime import timedelta
from uuid import uuid4

import pytest

from office import tokens
from office.people import invitations
from office.people.roles import change_role
from tests.api.sign_in.devices import ACCOUNT, after_password, history, is_in
from tests.cast import PASSWORD

NEW = "tongue and groove"


def change(client, **changes):
    return client.post(f"{ACCOUNT}password/", {"password": PASSWORD, "new_password": NEW, **changes})


def a_token(person, **options):
    return "Bearer " + tokens.make("Books", life=timedelta(days=1), by=person, **options)[1]


def test_it_ends_every_other_session_and_link(accountant, client):
    here, elsewhere = after_password(accountant), after_password(accountant)
    link = invitations.path(invitations.invite_back(accountant))

    change(here)

    assert (is_in(here), is_in(elsewhere)) == (True, False)
    assert (is_in(after_password(accountant, NEW)), is_in(after_password(accountant))) == (True, False)
    assert client.get(link).status_code == 410
    assert history(accountant) == ["sent_link", "changed_password"]


@pytest.mark.parametrize(
    ("mistake", "said"),
    [({"password": "guess"}, "not your password"), ({"new_password": "oak"}, "too short")],
)
def test_a_mistake_changes_nothing(owner, mistake, said):
    assert said in change(after_password(owner), **mistake).text
    assert (is_in(after_password(owner)), history(owner)) == (True, [])


def test_it_is_no_way_to_guess_the_password(owner):
    client = after_password(owner)
    for _ in range(5):
        change(client, password="guess")
    assert "Too many" in change(client).text


@pytest.mark.parametrize("ticked", [{"revoke_tokens": "on"}, {}])
def test_their_own_tokens_go_if_they_say_so(owner, ticked):
    own, agents = a_token(owner), a_token(owner, agent=uuid4())
    client = after_password(owner)

    assert "Also revoke my 1 token" in client.get(f"{ACCOUNT}password/").text
    change(client, **ticked)

    assert (tokens.bearer_of(own) is None) == bool(ticked)
    assert tokens.bearer_of(agents)


def test_signing_out_elsewhere_keeps_this_browser(reviewer):
    here, elsewhere = after_password(reviewer), after_password(reviewer)
    here.post(f"{ACCOUNT}elsewhere/")
    assert (is_in(here), is_in(elsewhere), history(reviewer)) == (True, False, ["signed_out_elsewhere"])


def test_coming_back_revives_no_session_or_token(owner, reviewer):
    session, token = after_password(reviewer), a_token(reviewer)
    change_role(reviewer, None, by=owner)
    change_role(reviewer, "reviewer", by=owner)

    assert (is_in(session), tokens.bearer_of(token)) == (False, None)
    assert is_in(after_password(reviewer))
