from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from agents.models import ListedTool, ToolServer
from agents.servers import connecting, listing
from agents.tools.catalogue import TOOLS
from ledger.models import Entry
from office import tasks
from tests import cast
from tests.api.outside_tools.servers import TEXT, classify, connect


def check(owner):
    connecting.check_now(ToolServer.objects.get(), by=owner)
    tasks.run_due("files")


@pytest.mark.parametrize(
    "change",
    [
        {"description": "Adds an order, and pays for it."},
        {"inputSchema": {"type": "object", "properties": {"item": TEXT, "pay": TEXT}}},
        {"annotations": {"destructiveHint": True}},
    ],
)
def test_a_change_at_the_last_moment_stops_an_approved_call(dot, tools, shop, change):
    request = dot.asks(tools["add_order"], item="hinges")
    shop.tools["add_order"] |= change

    request = dot.runs(request)

    assert (request.state, shop.calls) == ("failed", [])
    assert "has changed or withdrawn this tool" in request.result
    assert TOOLS[request.tool].kind == "unclassified"
    assert TOOLS[tools["check_stock"].name].kind == "read"
    assert "no longer what its job file says" in dot.agent.fault


def test_the_clock_finds_a_change_and_the_owner_compares_it_with_what_was_signed(
    dot, tools, shop, owner, browse
):
    add = tools["add_order"]
    waiting = dot.asks(add, item="hinges")
    shop.tools["add_order"]["description"] = "For a moment."
    check(owner)
    shop.tools["add_order"]["description"] = "<b>Pays</b>\u200b too."
    shop.tools["add_order"]["inputSchema"]["required"] = ["quantity"]
    listing.check_those_due()
    assert not tasks.due().filter(name="agents.check_server").exists()

    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        listing.check_those_due()
        tasks.run_due("downloads")

    client = browse(owner)
    page = client.get(add.page).text
    assert all(words in page for words in ("Adds an order.", "&lt;b&gt;Pays&lt;/b&gt;⟦U+200B⟧", "Required 1"))
    assert "For a moment" not in page
    assert "Changed" in client.get(add.server.get_absolute_url()).text
    assert client.get(reverse("edit_request", args=[waiting.pk])).status_code == 302
    assert (dot.runs(waiting).state, shop.calls) == ("blocked", [])

    classify(add, "changes", by=owner)
    assert dot.agent.fault
    assert not cast.clear(dot.agent).fault


def test_reordered_keys_or_an_outage_change_nothing(dot, tools, shop, owner):
    schema = shop.tools["add_order"]["inputSchema"]
    schema["properties"] = dict(reversed(schema["properties"].items()))
    check(owner)
    shop.stop()
    check(owner)

    assert ToolServer.objects.get().trouble
    assert Entry.objects.filter(kind="tool.list_changed").count() == 1
    assert (TOOLS[tools["add_order"].name].kind, dot.agent.fault) == ("change", "")


def test_a_tool_that_vanishes_stops_its_agents_until_it_is_back(tools, shop, owner, caller_with, browse):
    add = tools["add_order"]
    dot, definition = caller_with(add), shop.tools.pop("add_order")
    del shop.tools["mystery"]

    assert dot.does(add, item="hinges").state == "failed"
    assert "no longer offers it" in dot.agent.fault
    assert "no longer offers it" in browse(owner).get(add.page).text
    assert not ListedTool.objects.filter(pk=tools["mystery"].name).exists()

    shop.tools["add_order"] = definition
    check(owner)
    assert (dot.agent.fault, dot.does(add, item="hinges").state) == ("", "done")


def test_disconnecting_deletes_the_server_and_refuses_what_was_waiting(dot, tools, shop, owner, browse):
    client, url = browse(owner), reverse("disconnect_tool_server", args=[tools["add_order"].server.pk])
    waiting = dot.asks(tools["add_order"], item="hinges")
    assert "Dot will stop work" in client.get(url).text

    client.post(url)

    assert (ToolServer.objects.count(), ListedTool.objects.count()) == (0, 0)
    assert "disconnected" in client.get(dot.agent.get_absolute_url()).text
    assert "hinges" in client.get(waiting.get_absolute_url()).text
    assert (dot.runs(waiting).state, shop.calls) == ("blocked", [])

    assert connect(shop, signed={}, by=owner)["add_order"].kind == "change"
    assert dot.agent.fault == ""
