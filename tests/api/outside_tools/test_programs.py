import json
import sys

import pytest
from django.urls import reverse

from agents.models import ToolServer
from agents.servers import connecting, programs, sessions
from agents.servers.tool import tools_among
from office import tasks
from office.errors import RefusedError

# The oldest revision, by hand, so that the child starts at once.
SOURCE = """
import json, os, sys
me = {"name": "teller", "version": "1"}
for line in sys.stdin:
    asked = json.loads(line)
    if "id" not in asked:
        continue
    if asked.get("params", {}).get("arguments") == {"die": True}:
        sys.exit()
    told = json.dumps({"pid": os.getpid(), **os.environ})
    result = {
        "initialize": {"protocolVersion": "2024-11-05", "capabilities": {}, "serverInfo": me},
        "tools/list": {"tools": [{"name": "tell", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": told}]},
    }.get(asked["method"])
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "No"}}
    print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
"""


@pytest.fixture
def file(settings, db):
    file = settings.STAFFROOM_HOME / programs.FILE
    teller = {"command": sys.executable, "args": ["-c", SOURCE], "env": {"ITS_OWN": "yes"}}
    missing = {"command": str(settings.STAFFROOM_HOME / "no-such-program")}
    file.write_text(json.dumps({"mcpServers": {"teller": teller, "missing": missing}}), "utf-8-sig")
    yield file
    sessions.close(*ToolServer.objects.values_list("key", flat=True))
    file.unlink()


def test_a_program_is_kept_running_with_none_of_the_offices_environment(
    file, owner, browse, caller_with, monkeypatch
):
    monkeypatch.setenv("OFFICE_SECRET", "sesame")
    browse(owner).post(reverse("connect_program"), {"name": "Teller", "program": "teller"})
    tasks.run_due()
    [tell] = tools_among(ToolServer.objects.get().tools.all())
    dot = caller_with(tell)

    def told():
        return json.loads(dot.does(tell).result.removeprefix("Teller answered: "))

    first = told()
    assert first["ITS_OWN"] == "yes"
    assert not {"OFFICE_SECRET", "STAFFROOM_HOME"} & first.keys()
    assert told()["pid"] == first["pid"]

    assert dot.does(tell, die=True).state == "unknown"
    assert told()["pid"] != first["pid"]

    file.write_text('{"mcpServers": {}}')
    assert "names no program called “teller”" in dot.does(tell).result


def test_only_the_file_can_name_a_command(file, owner, browse):
    typed = {"name": "Mine", "program": sys.executable, "command": sys.executable}
    assert "Select a valid choice" in browse(owner).post(reverse("connect_program"), typed).text
    with pytest.raises(RefusedError, match="names no program"):
        connecting.connect_program("Mine", sys.executable, by=owner)
    assert not ToolServer.objects.exists()


def test_a_program_that_will_not_start_says_so(file, owner):
    connecting.connect_program("Missing", "missing", by=owner)
    tasks.run_due()

    assert "could not be started" in ToolServer.objects.get().trouble


@pytest.mark.parametrize(
    ("text", "why"),
    [('{"mcpServers": {"a": {"env": {"KEY": "sesame"}}}}', "a: command: Field required"), ("{,", "line 1")],
)
def test_a_fault_in_the_file_is_named_without_quoting_it(file, owner, browse, text, why):
    file.write_text(text)
    page = browse(owner).get(reverse("connect_program")).text

    assert why in page
    assert "sesame" not in page
