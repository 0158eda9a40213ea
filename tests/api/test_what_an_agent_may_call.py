"""Everything at /mcp, asked for by Otto, by another agent with Otto's ids, and by those who are no agent."""

import httpx2
import pytest

from api.mcp.server import JOB_FILE, START
from ledger.models import Entry
from tests import cast
from tests.api.mcp.conftest import hire_otto, site  # noqa: F401
from tests.api.mcp.scene import invoice, read
from tests.api.scene import MCP, bearer, session_of, token_of

HIS_RULE, HIS_INVOICE, HIS_WORDS = "Mind the Leeds yard.", "OT-4417", "Ravi opens up."


class Door:
    def __init__(self, http, otto, other, owner):
        self.http, self.otto, self.other = http, otto, other
        self.turned_away = [({}, 401), (session_of(owner), 401), (token_of(owner), 403)]
        self.his = {HIS_RULE, HIS_INVOICE, HIS_WORDS, str(otto.agent.pk)}
        self.called = set()

    def ask(self, method, **params):
        """Everyone else asks first, and learns and changes nothing of his. Gives both agents' results."""
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        his_entries, entries = Entry.objects.filter(agent=self.otto.agent.pk), Entry.objects.count()
        for credentials, status in self.turned_away:
            assert self.http.post(MCP, json=message, headers=credentials).status_code == status
        assert Entry.objects.count() == entries

        before = his_entries.count()
        others = self.http.post(MCP, json=message, headers=bearer(self.other.secret))
        assert [words for words in self.his if words in others.text] == []
        assert his_entries.count() == before

        his = self.http.post(MCP, json=message, headers=bearer(self.otto.secret))
        return his.json()["result"], others.json()["result"]

    def call(self, tool, /, *, gives, other_gets, **arguments):
        self.called.add(tool)
        his, others = (r["structuredContent"] for r in self.ask("tools/call", name=tool, arguments=arguments))
        assert (his["status"], others["status"]) == (gives, other_gets), (his, others)
        self.his |= {his[key] for key in ("work", "request", "case") if key in his}
        return his

    def listed(self, kind):
        return {each["name"] for each in self.ask(f"{kind}/list")[0][kind]}


@pytest.fixture
def door(site, hire_otto, owner):  # noqa: F811
    otto, pia = hire_otto("save_file", instructions=(HIS_RULE,)), hire_otto(name="Pia")
    headers = {"accept": "application/json"}
    with httpx2.Client(base_url=site, headers=headers, trust_env=False, timeout=60) as http:
        yield Door(http, otto, pia, owner)


def test_his_job_file_and_prompt_are_his_alone(door):
    assert (door.listed("resources"), door.listed("prompts")) == ({JOB_FILE.name}, {START.name})
    assert HIS_RULE in str(door.ask("resources/read", uri=JOB_FILE.uri)[0])
    assert HIS_RULE in str(door.ask("prompts/get", name=START.name)[0])


def test_his_exam_is_his_alone(door):
    door.otto.is_set_an_exam()
    door.other.is_set_an_exam()

    case = door.call("next_case", gives="open", other_gets="open")
    door.call("answer_case", case=case["case"], **read(case["document"]), gives="kept", other_gets="error")

    assert door.called == door.listed("tools")


def test_his_work_and_requests_are_his_alone(door, owner):
    otto, call = door.otto.is_cleared(), door.call
    door.other.is_cleared()
    cast.give(otto.agent, [invoice(HIS_INVOICE)], by=owner)

    call("take_work", gives="taken", other_gets="none")
    [document] = call("read_documents", gives="done", other_gets="done")["documents"]
    reading = {"document": document["document"], **read(document)}
    call("hand_in", documents=[reading], gives="kept", other_gets="error")
    rows = call("add_rows", gives="waiting", other_gets="blocked")
    call("check_request", request=rows["request"], gives="waiting", other_gets="error")
    call("check_request", gives="listed", other_gets="listed")
    call("finish_work", gives="waiting", other_gets="error")
    saved = call("save_file", name="Rota.txt", text=HIS_WORDS, gives="waiting", other_gets="blocked")
    otto.is_approved(saved)
    call("do_again", request=saved["request"], gives="waiting", other_gets="error")
    call("leave_note", note="The yard is shut.", gives="done", other_gets="done")

    assert door.called == door.listed("tools")
