"""The examples in docs/api.md and on the docs page, run with the real curl against a real server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import is_zipfile

import pytest

from api.rest.fields import SOME_ID
from api.rest.problems import Problem
from api.rest.scopes import Scope
from hiring.drafts import transfer
from ledger.models import Position
from probation.decisions import approve
from probation.models import Request
from tests import cast
from tests.api.rest.operations import operations, resource_of

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text()
# It is the same curl, but it also says what the status was.
CURL = "curl() { command curl -sS -w '%{stderr}%{http_code}\\n' \"$@\"; }\n"


@pytest.fixture
def shell(committed_db, live_server, busy_office, olive, tmp_path):
    (tmp_path / "invoice.pdf").write_bytes(cast.invoices(1, seed=9)[0].data)
    (tmp_path / "job-file.txt").write_text(transfer.as_text(busy_office.agent.latest.job))
    known = {"PATH": os.environ["PATH"], "OFFICE": live_server.url, "TOKEN": olive.secret}

    def run(code, *, language="sh", **variables):
        command = ["bash", "-ec", CURL + code] if language == "sh" else [sys.executable, "-c", code]
        return subprocess.run(command, env=known | variables, cwd=tmp_path, capture_output=True, check=True)

    return run


def test_the_manual_runs_from_top_to_bottom(shell, busy_office, owner, tmp_path):
    variables, statuses, said = {"AGENT": busy_office.ids["agents"]}, [], b""

    for language, code in re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL):
        if language == "json":
            shown, real = json.loads(code), json.loads(said)
            assert {k: v for k, v in shown.items() if k not in ("id", "url")}.items() <= real.items()
            assert list(shown) == list(real)
            continue
        if "/rows/" in code:
            request = Request.objects.get(work=variables["WORK"], state="waiting")
            approve(request, request.digest, by=owner)
        cast.settle()
        ran = shell(code, language=language, **variables)
        said = ran.stdout
        statuses += ran.stderr.decode().split()
        if language == "python":
            assert len(said.splitlines()) == Position.objects.count()
        elif "/rows/" in code:
            assert len(json.loads(said)["results"]) == 1
        elif ran.stderr == b"202\n":
            variables["PACK" if "/packs/" in code else "WORK"] = json.loads(said)["id"]

    assert " ".join(statuses) == "200 200 202 200 200 200 200 202 202 200 200 400"
    assert is_zipfile(tmp_path / "pack.zip")


def test_every_command_on_the_docs_page_runs(shell, busy_office, live_server):
    refused = set()
    for operation in operations(live_server.url):
        id_ = busy_office.ids.get(resource_of(operation), "")
        for command in operation.commands:
            status = shell(command.replace(SOME_ID, busy_office.ids["agents"]), ID=id_, NUMBER=id_).stderr
            assert status.decode().strip() in (operation.answer["status"], "409"), command
            if status == b"409\n":
                refused.add(operation.described["operationId"])
    # The exam has been passed, and the work has moved on.
    assert refused == {"attempts_create", "work_stop", "work_resume", "work_retry"}


def test_the_manual_lists_every_scope_and_problem():
    assert re.findall(r"^\| `(\S+:\w+)` \|.*\| ([\w ]+) \|$", MANUAL, re.MULTILINE) == [
        (scope, "everyone" if len(scope.roles) == 3 else scope.holders) for scope in Scope
    ]
    listed = re.findall(r"^\| (\d+) \| `(\w+)`", MANUAL, re.MULTILINE)
    assert listed == [(str(problem.status), problem.code) for problem in Problem]
