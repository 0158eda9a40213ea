"""/mcp passes none of Django's middleware, so it keeps its own door."""

import subprocess
import sys
from datetime import timedelta

import httpx2
import pytest
import time_machine
from django.utils import timezone

from agents.jobs.versions import revise
from api.mcp import callers, server
from office import tokens
from probation import employment

LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def test_the_door(site, otto, owner, browse):
    _, persons = tokens.make("Mine", life=timedelta(days=1), by=owner)
    with httpx2.Client(base_url=site, trust_env=False, timeout=60) as http:

        def post(secret=otto.secret, path="/mcp", content=None, **headers):
            headers = {"authorization": f"Bearer {secret}", "accept": "application/json", **headers}
            body = {"content": content} if content else {"json": LIST}
            return http.post(path, headers=headers | {"content-type": "application/json"}, **body)

        for welcome in (post(), post(path="/mcp/"), post(origin=site)):
            assert "take_work" in [tool["name"] for tool in welcome.json()["result"]["tools"]]
            assert "mcp-session-id" not in welcome.headers

        session = "; ".join(f"{name}={kept.value}" for name, kept in browse(owner).cookies.items())
        nobody = post("stf_wrong", cookie=session)
        assert (nobody.status_code, nobody.headers["www-authenticate"]) == (401, 'Bearer realm="Staffroom"')
        assert "An owner makes one" in nobody.json()["error"]["message"]
        assert post(persons).status_code == 403
        assert post(origin="https://other.example").status_code == post(origin="null").status_code == 403
        assert post(host="other.example").status_code == 421
        assert post(content=b" " * (server.MOST_BYTES + 1)).status_code == 413
        assert post(content=b"{").status_code == post(content=b"[" * 100_000).status_code == 400
        assert http.get("/mcp", headers={"authorization": f"Bearer {otto.secret}"}).status_code == 405
        assert http.get("/mcp").status_code == 401

        tokens.revoke(otto.token, by=owner)
        assert post().status_code == 401


def test_a_token_is_no_use_once_he_is_dismissed_or_staffroom_runs_him(hire_otto, job, owner):
    dismissed, inside = hire_otto(), hire_otto(name="Pia")
    employment.dismiss(dismissed.agent.pk, reason="Not needed.", by=owner)
    revise(inside.agent, job, by=owner)
    for otto, why in [(dismissed, "dismissed"), (inside, "Staffroom itself runs it")]:
        with pytest.raises(callers.TurnedAwayError, match=why):
            otto("next_case")


def test_each_agent_has_so_many_requests_a_minute(otto, hire_otto, monkeypatch):
    other = hire_otto(name="Pia")
    monkeypatch.setattr(callers, "MOST_A_MINUTE", 2)
    with time_machine.travel(timezone.now().replace(second=20), tick=False) as clock:
        assert otto.caller and otto.caller and other.caller  # noqa: PT018
        with pytest.raises(callers.TurnedAwayError) as refusal:
            otto("take_work")
        assert (refusal.value.status, refusal.value.headers) == (429, {"retry-after": "40"})
        clock.shift(40)
        assert otto("take_work")["status"] == "none"


def test_the_site_starts_without_the_mcp_library():
    code = "import sys, staffroom.asgi, staffroom.urls; print('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
