import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from api.rest.scopes import Scope
from ledger.models import Entry
from office import tokens
from office.errors import RefusedError
from office.models import Token
from tests import cast
from tests.api.rest.calling import V1, Program

FORM = {"name": "Books", "scopes": ["ledger:read"], "days": 30, "password": cast.PASSWORD}


def test_the_secret_works_is_shown_once_and_is_kept_nowhere(accountant, browse):
    asha = browse(accountant)
    made = asha.post("/account/tokens/new/", FORM)
    [secret] = re.findall(r"stf_[\w-]{40,}", made.text)

    assert "no-store" in made["Cache-Control"]
    assert "never used" in asha.get("/account/tokens/").text
    assert Client().get(V1, headers={"Authorization": f"Bearer {secret}"}).json()["scopes"] == ["ledger:read"]
    listed, reloaded = asha.get("/account/tokens/").text, asha.post("/account/tokens/new/", FORM).text
    assert ("last used on" in listed, "Read the ledger" in listed) == (True, True)
    assert "You have a token of that name" in reloaded

    token = Token.objects.get()
    assert round((token.expires_at - token.made_at) / timedelta(days=1)) == 30
    kept = [
        vars(token),
        *(s.get_decoded() for s in Session.objects.all()),
        *(e.details for e in Entry.objects.all()),
    ]
    assert secret not in str([listed, reloaded, kept])


@pytest.mark.parametrize(
    "wrong",
    [{"password": "a guess"}, {"scopes": []}, {"scopes": ["work:read"]}, {"days": 9999}, {"name": ""}],
)
def test_none_is_made_without_the_password_or_beyond_the_role(accountant, browse, wrong):
    page = browse(accountant).post("/account/tokens/new/", FORM | wrong)
    assert (list(page.context["form"].errors), Token.objects.count()) == (list(wrong), 0)


def test_people_see_and_revoke_their_own_and_an_owner_everyones(olive, owner, reviewer, browse):
    first, second, ravi = Program(reviewer), Program(reviewer), browse(reviewer)

    assert [token.person for token, *_ in ravi.get("/account/tokens/").context["tokens"]] == [reviewer] * 2
    assert ravi.get("/settings/tokens/").status_code == 403
    assert ravi.post(f"/account/tokens/{olive.token.pk}/revoke/").status_code == 403
    assert ravi.get(f"/account/tokens/{first.token.pk}/revoke/").status_code == 405

    ravi.post(f"/account/tokens/{first.token.pk}/revoke/")
    page = browse(owner).post(f"/account/tokens/{second.token.pk}/revoke/", {"everyones": ""}, follow=True)
    assert [program.get("").status_code for program in (olive, first, second)] == [200, 401, 401]
    assert [token.works for token, *_ in page.context["tokens"]] == [True, False, False]


def test_the_list_says_what_a_token_can_no_longer_do(owner, accountant, ivy, browse):
    Program(accountant, [Scope.WORK_READ])
    Program(owner, [], agent=ivy.pk)
    page = browse(owner).get("/settings/tokens/").text
    assert ("(only for owners and reviewers)" in page, "Work as Ivy" in page) == (True, True)


def test_more_tokens_take_no_more_queries(owner, reviewer, browse):
    client, costs = browse(owner), []
    for person in (owner, reviewer):
        Program(person)
        with CaptureQueriesContext(connection) as queries:
            client.get("/settings/tokens/")
        costs.append(len(queries))
    assert costs[0] == costs[1]


def test_one_person_can_hold_only_so_many(owner):
    held = [Program(owner) for _ in range(tokens.MOST_EACH)]
    with pytest.raises(RefusedError, match="Revoke one"):
        Program(owner)
    tokens.revoke(held[0].token, by=owner)
    assert Program(owner).get("").status_code == 200
