"""What only a real server shows: whose headers it believes, and what its processes share."""

import os
import subprocess
import sys

import requests

HOST = "office.example:8443"
SITE = f"https://{HOST}"
TOKEN = "a" * 32
MOST_A_MINUTE = 30


def knock(port, claiming=None, **headers):
    """The status of a try at signing in, as it comes from a proxy."""
    usual = {"Host": HOST, "Origin": SITE, "Cookie": f"__Host-staffroom_csrf={TOKEN}"}
    headers = usual | {"X-Forwarded-For": claiming} | headers
    url = f"http://127.0.0.1:{port}/sign-in/"
    return requests.post(url, {"csrfmiddlewaretoken": TOKEN}, headers=headers).status_code


def test_limits_are_shared_and_believe_only_a_named_proxy(public_office):
    doubting = public_office().start_as(SITE)
    trusting = public_office(STAFFROOM_PROXIES="10.0.0.0/8, 127.0.0.1").start_as(SITE)
    assert knock(trusting, Origin="https://other.example") == 403
    assert knock(trusting, Origin=f"http://{HOST}") == 403
    assert knock(trusting, Host="other.example", **{"X-Forwarded-Host": HOST}) == 400
    secure = requests.get(f"http://127.0.0.1:{trusting}/healthz", headers={"Host": HOST})
    local = requests.get(f"http://127.0.0.1:{trusting}/healthz")
    assert ["Strict-Transport-Security" in each.headers for each in (secure, local)] == [True, False]
    assert (local.status_code, local.headers["Referrer-Policy"]) == (200, "same-origin")

    assert {knock(doubting, f"192.0.2.{number}") for number in range(MOST_A_MINUTE)} == {200}
    assert (knock(doubting, "192.0.2.99"), knock(trusting)) == (429, 429)

    # The proxy adds the address that it saw after whatever the visitor claimed.
    assert {knock(trusting, f"192.0.2.{number}, 198.51.100.7") for number in range(MOST_A_MINUTE)} == {200}
    assert knock(trusting, "192.0.2.99, 198.51.100.7", X_Forwarded_For="192.0.2.98") == 429
    assert knock(trusting, "198.51.100.8") == 200


def test_djangos_own_checklist_finds_nothing(tmp_path):
    given = {"STAFFROOM_HOME": str(tmp_path), "STAFFROOM_URL": SITE}
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "WARNING"]
    result = subprocess.run(
        [*command, "--settings", "staffroom.settings"], env=os.environ | given, capture_output=True, text=True
    )
    assert "no issues (3 silenced)" in result.stdout, result.stderr
