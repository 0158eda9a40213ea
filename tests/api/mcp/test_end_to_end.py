"""The official client, the real site, and a real MCP server behind the gate."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from zipfile import ZipFile

import httpx2
import pypdfium2
import pytest
from anyio.from_thread import start_blocking_portal
from click.testing import CliRunner
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from agents.models import Row
from audit import commands
from probation.models import Request
from tests import cast
from tests.api.mcp.scene import invoice, read, request_of
from tests.audit.packs import export_bytes
from tests.exams import sitting


class Connected:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def ask(self, method, *arguments):
        return self.portal.call(partial(getattr(self.client, method), *arguments))

    def __call__(self, name, /, **arguments):
        result = self.ask("call_tool", name, arguments)
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content | {"is_error": result.is_error}

    @property
    def tools(self):
        return {tool.name: tool for tool in self.ask("list_tools").tools}


@contextmanager
def connected(site, secret, mode="auto"):
    @asynccontextmanager
    async def client():
        async with (
            httpx2.AsyncClient(
                headers={"Authorization": f"Bearer {secret}"}, timeout=60, trust_env=False
            ) as http,
            Client(streamable_http_client(f"{site}/mcp", http_client=http), mode=mode) as opened,
        ):
            yield opened

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client()) as opened:
        yield Connected(portal, opened)


@pytest.mark.parametrize(("mode", "revision"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_from_exam_to_held_call_to_approval_to_result(
    site, hire_otto, shop, shop_tools, owner, browse, tmp_path, mode, revision
):
    order, stock = shop_tools["add_order"], shop_tools["check_stock"]
    otto = hire_otto(order, stock)
    attempt = otto.is_set_an_exam()
    work = cast.give(otto.agent, [invoice()], by=owner)

    with connected(site, otto.secret, mode) as call:
        assert call.client.protocol_version == revision
        assert set(call.tools) == {"next_case", "answer_case"}
        assert "next_case" in call.ask("get_prompt", "start").messages[0].content.text
        assert [each.uri for each in call.ask("list_resources").resources] == ["staffroom://job-file"]
        assert "VAT return" in call.ask("read_resource", "staffroom://job-file").contents[0].text
        with pytest.raises(MCPError, match="The only resource"):
            call.ask("read_resource", "staffroom://exam")
        assert "has not passed" in call("take_work")["message"]

        while (case := call("next_case"))["status"] == "open":
            call("answer_case", case=case["case"], **read(case["document"]))
        assert sitting.finish(attempt).state == "passed", attempt.sentence

        assert call.tools[order].input_schema == shop.tools["add_order"]["inputSchema"]
        assert not {"next_case", shop_tools["delete_order"]} & set(call.tools)
        assert call(stock, item="hinges")["message"] == "Shop answered: 12 in stock."
        assert call(shop_tools["delete_order"], number=1)["is_error"]

        held = call(order, item="hinges", quantity=3)
        assert (held["status"], held["is_error"], len(shop.calls)) == ("waiting", False, 1)
        request = request_of(held)
        browse(owner).post(f"{request.get_absolute_url()}approve/", {"digest": request.digest})
        cast.settle()
        result = call("check_request", request=held["request"])
        assert result["message"] == "Olive Hartley approved it. Shop answered: Did add_order."
        assert call(order, item="hinges", quantity=3).items() >= result.items()
        assert shop.calls[1:] == [("add_order", {"item": "hinges", "quantity": 3})]

        assert call("take_work")["work"] == str(work.pk)
        [document] = call("read_documents")["documents"]
        call("hand_in", documents=[{"document": 1, **read(document)}])
        rows = call("add_rows")
        assert call("finish_work")["status"] == "waiting"
        otto.is_approved(rows)
        assert Row.objects.get().values["gross"] == "120.00"

    (pack := tmp_path / "pack.zip").write_bytes(export_bytes())
    verified = CliRunner().invoke(commands.verify, [str(pack)])
    assert verified.exit_code == 0, verified.output
    assert "passed but answered elsewhere 1 time" in verified.output
    with pypdfium2.PdfDocument(ZipFile(io.BytesIO(pack.read_bytes())).read("report.pdf")) as report:
        words = " ".join(word for page in report for word in page.get_textpage().get_text_range().split())
    assert "right (answered elsewhere)" in words


def test_the_same_call_at_once_makes_one_request_and_runs_once(site, hire_otto, shop, shop_tools):
    order = shop_tools["add_order"]
    otto = hire_otto(order).is_cleared()

    with connected(site, otto.secret) as call, ThreadPoolExecutor(8) as pool:

        def together(**arguments):
            return list(pool.map(lambda _: call(order, **arguments), range(8)))

        held = together(item="hinges")
        assert {each["request"] for each in held} == {str(Request.objects.get().pk)}
        otto.is_approved(held[0])
        assert {each["status"] for each in together(item="hinges")} == {"done"}

        otto.earns(order)
        earned = together(item="screws")
        assert [each["status"] for each in earned if "repeat" not in each] == ["done"]

    assert [arguments["item"] for _, arguments in shop.calls] == ["hinges", "screws"]
