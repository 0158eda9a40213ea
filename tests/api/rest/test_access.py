from collections import defaultdict
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
import time_machine
from django.test import Client

from api.rest.scopes import Scope
from office import tokens
from office.people.roles import change_role
from probation.models import State
from tests import cast
from tests.api.rest.calling import V1, Program, problem
from tests.api.rest.operations import address_of, operations, resource_of

NOTHING = defaultdict(lambda: str(uuid4()), entries="999999")
OWNERS_ONLY = {"agents_resume", "job_files_import"}
FOR_ACCOUNTANTS = {"", "lists", "rows", "entries", "packs"}


def turned_away(client):
    """The operations that answer 401 or 403."""
    return {
        operation.described["operationId"]
        for operation in operations()
        if client.generic(operation.method, address_of(operation, NOTHING)).status_code in (401, 403)
    }


def named(which=lambda operation: True):
    return {operation.described["operationId"] for operation in operations() if which(operation)}


def test_a_role_limits_a_token_with_every_scope(olive, reviewer, accountant):
    assert turned_away(olive.client) == set()
    assert turned_away(Program(reviewer).client) == OWNERS_ONLY
    assert turned_away(Program(accountant).client) == named(lambda o: resource_of(o) not in FOR_ACCOUNTANTS)


def test_each_scope_opens_its_own_operations_and_no_others(owner):
    for scope in Scope:
        opened = named() - turned_away(Program(owner, [scope]).client) - {"token_describe"}
        assert opened == named(lambda operation, scope=scope: operation.scope is scope) != set()


def test_a_scope_for_reading_changes_nothing():
    assert named(lambda o: o.method == "POST" and o.scope.endswith(":read")) == set()


def test_these_are_all_the_changes_so_none_decides_signs_or_classifies():
    assert named(lambda operation: operation.method != "GET") == {
        *("agents_pause", "agents_resume", "job_files_import", "attempts_create", "attempts_resume"),
        *("work_create", "work_stop", "work_resume", "work_retry", "packs_create"),
    }


def test_the_role_that_counts_is_todays(owner, reviewer):
    ravi = Program(reviewer, [Scope.WORK_READ, Scope.LEDGER_READ])
    assert ravi.read("")["scopes"] == ["work:read", "ledger:read"]
    assert "scope agents:read" in problem(ravi.get("agents/"), 403)

    change_role(reviewer, "accountant", by=owner)
    assert ravi.read("")["scopes"] == ["ledger:read"]
    assert "Only owners and reviewers" in problem(ravi.get("work/"), 403)

    change_role(reviewer, None, by=owner)
    problem(ravi.get("entries/"), 401)


def test_an_outside_agents_token_gets_nothing(owner, ivy):
    outsider = Program(owner, agent=ivy.pk)
    assert turned_away(outsider.client) == named()
    assert "/mcp" in problem(outsider.get(""), 403)


def test_a_session_cookie_does_nothing(owner, browse, settings):
    settings.API_FAILURES_A_MINUTE = 1000
    assert turned_away(browse(owner)) == named()


def test_a_token_does_nothing_on_the_site(olive, ivy, owner):
    request, client = cast.waiting(cast.give(ivy, cast.invoices(1), by=owner)), Client(headers=olive.headers)

    for answer in (
        client.get("/inbox/"),
        client.post(f"/inbox/{request.pk}/approve/", {"digest": request.digest}),
        client.post("/account/tokens/new/"),
    ):
        assert answer["Location"].startswith("/sign-in/")
    request.refresh_from_db()
    assert request.state == State.WAITING


def test_a_token_stops_when_it_expires_or_is_revoked(olive, owner):
    with time_machine.travel(olive.token.expires_at):
        assert "expired" in problem(olive.get(""), 401)
    assert olive.read("")["holder"]["name"] == "Olive Hartley"
    tokens.revoke(olive.token, by=owner)
    problem(olive.get(""), 401)


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer {digest}", "Basic {secret}", "{secret}", "Bearer é\0"]
)
def test_only_the_secret_as_a_bearer_token_will_do(olive, client, header):
    answer = client.get(
        V1, headers={"Authorization": header.format(secret=olive.secret, digest=olive.token.digest)}
    )
    problem(answer, 401)
    assert answer["WWW-Authenticate"].startswith("Bearer")


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2026, 10, 5, 9, 0, 45, tzinfo=UTC), tick=False) as traveller:
        yield traveller


def test_each_token_has_a_rate_limit_of_its_own(clock, owner, settings):
    settings.API_CALLS_A_MINUTE = 3
    eager, other = Program(owner, []), Program(owner)

    assert [eager.get(address).status_code for address in ("", "agents/", "")] == [200, 403, 200]
    assert "3 calls a minute" in problem(answer := eager.get(""), 429)
    assert (answer["Retry-After"], other.get("").status_code) == ("15", 200)
    clock.shift(timedelta(seconds=15))
    assert eager.get("").status_code == 200


def test_failures_are_limited_by_address_and_shut_out_no_live_token(clock, olive, client, settings):
    settings.API_FAILURES_A_MINUTE = 2

    def guess(number, address="127.0.0.1"):
        headers = {"Authorization": f"Bearer stf_{number}", "X-Forwarded-For": f"192.0.2.{number}"}
        return client.get(V1, headers=headers, REMOTE_ADDR=address)

    assert [guess(number).status_code for number in range(3)] == [401, 401, 429]
    assert guess(3)["Retry-After"] == "15"
    assert (guess(4, "192.0.2.9").status_code, olive.get("").status_code) == (401, 200)
