import pytest
from django.core import serializers
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from starlette.responses import HTMLResponse, RedirectResponse, Response

from agents.models import ListedTool, ToolServer
from agents.servers import connecting, talking
from ledger.models import Detail
from office import tasks
from office.errors import RefusedError
from tests.api.outside_tools.servers import connect, serving, tool


def answering(response):
    async def in_front(scope, receive, send):
        await response(scope, receive, send)
        return True

    return in_front


def test_an_owner_connects_a_server_and_its_secrets_are_never_seen_again(shop, owner, browse):
    client = browse(owner)
    typed = {
        "name": " The  shop ",
        "address": f" {shop.address}?token=in-the-address ",
        "secret": "sesame-1 ",
    }
    page = client.post(reverse("tool_servers"), typed, follow=True)
    assert "Asking for its tools" in page.text
    assert shop.visits == []

    tasks.run_due()

    server = ToolServer.objects.get()
    shop.keys.append(server.key)
    assert {headers["authorization"] for *_, headers in shop.visits} == {"Bearer sesame-1"}
    urls = (
        reverse("tool_servers"),
        server.get_absolute_url(),
        reverse("tool_server_secret", args=[server.pk]),
    )
    seen = "".join(client.get(url).text for url in urls)
    assert all(
        words in seen for words in ("The shop", "5 tools", "Add order", "nobody has said what it does")
    )
    kept = serializers.serialize("json", [server]) + str([bytes(each.body) for each in Detail.objects.all()])
    assert "The shop" in kept
    assert not any(secret in seen + kept for secret in ("sesame-1", "in-the-address"))


def test_a_new_key_is_used_at_once(tools, shop, owner, browse):
    url = reverse("tool_server_secret", args=[tools["add_order"].server.pk])
    browse(owner).post(url, {"secret": "new-key", "header": "X-API-Key"})
    tasks.run_due()

    assert shop.visits[-1][2]["x-api-key"] == "new-key"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"address": "shop/mcp"}, "whole address"),
        ({"address": "python server.py"}, "whole address"),
        ({"address": "http://127.0.0.1:port/"}, "whole address"),
        ({"address": "http://me:pass@{here}"}, "Leave the user name and password out"),
        ({"secret": "one\ntwo"}, "one line"),
        ({"secret": "key", "header": "Host"}, "under that name"),
        ({"name": "SHOP"}, "is taken"),
        ({"name": "a\u202eb"}, "ordinary letters"),
    ],
)
def test_what_cannot_be_used_is_refused_with_why(tools, shop, owner, typed, why):
    typed = {"name": "Other", "address": shop.address} | typed
    typed["address"] = typed["address"].format(here=shop.address.removeprefix("http://"))
    with pytest.raises(RefusedError, match=why):
        connecting.connect(**typed, by=owner)
    assert ToolServer.objects.count() == 1


def test_plain_http_to_another_computer_needs_the_owner_to_accept_it(shop, owner, browse, monkeypatch):
    monkeypatch.setattr(connecting, "ip_address", lambda host: type("Far", (), {"is_loopback": False}))
    client, typed = browse(owner), {"name": "Shop", "address": shop.address}

    assert "tick the box" in client.post(reverse("tool_servers"), typed).text
    assert not ToolServer.objects.exists()
    page = client.post(reverse("tool_servers"), typed | {"unprotected": "on"}, follow=True)
    assert "anyone on the network can read" in page.text


@pytest.mark.parametrize(
    ("response", "why"),
    [
        (Response(status_code=401), "did not accept the secret key"),
        (Response(status_code=404), "not a tool server"),
        (HTMLResponse("<h1>Welcome</h1>"), "not a tool server"),
        (Response("{", media_type="application/json"), "could not be understood"),
        (Response(status_code=502), "reported an error"),
    ],
)
def test_trouble_is_put_plainly_and_can_be_put_right(shop, owner, browse, response, why):
    shop.in_front = answering(response)
    assert connect(shop, by=owner) == {}
    server, client = ToolServer.objects.get(), browse(owner)
    assert why in client.get(server.get_absolute_url()).text

    shop.in_front = None
    client.post(reverse("check_tool_server", args=[server.pk]))
    tasks.run_due()

    server.refresh_from_db()
    assert (server.trouble, server.tools.count()) == ("", 5)


def test_a_redirect_to_another_server_is_not_followed(shop, owner):
    with serving() as elsewhere:
        shop.in_front = answering(RedirectResponse(elsewhere.address, 307))
        connect(shop, secret="sesame-1", by=owner)

    assert elsewhere.visits == []
    assert "never followed" in ToolServer.objects.get().trouble


def test_a_tool_that_cannot_be_used_is_set_aside_and_no_reference_is_fetched(shop, owner):
    with serving() as elsewhere:
        odd = [
            tool("remote", item={"$ref": elsewhere.address}),
            tool("nonsense", item={"type": "banana"}),
            tool("endless", "x" * 100_001),
            tool("hid\0den"),
            tool("files/read.v2"),
            tool("files.read/v2"),
            tool("wide", number={"type": "integer", "maximum": 2**63 - 1}),
        ]
        shop.tools = {each["name"]: each for each in odd} | {"1": tool("twice"), "2": tool("twice", "Other")}
        usable = connect(shop, by=owner)

    assert elsewhere.visits == []
    assert usable.keys() == {"files/read.v2", "files.read/v2", "wide"}
    assert ListedTool.objects.exclude(fault="").count() == 5


def test_two_servers_with_the_same_tool_are_kept_apart(tools, shop, owner, caller_with):
    with serving() as other:
        theirs = connect(other, name="Warehouse", signed={}, by=owner)["add_order"]
        ours = tools["add_order"]
        caller_with(ours, theirs).does(theirs, item="hinges")

    assert (ours.label, ours.kind) == ("Add order (Shop)", "change")
    assert (theirs.label, theirs.kind) == ("Add order (Warehouse)", "unclassified")
    assert (len(shop.calls), len(other.calls)) == (0, 1)


def test_hundreds_of_tools_are_paged_and_found(
    shop, owner, browse, django_assert_max_num_queries, monkeypatch
):
    shop.tools |= {f"job_{n}": tool(f"job_{n}") for n in range(400)}
    server, client = connect(shop, by=owner)["job_399"].server, browse(owner)

    with django_assert_max_num_queries(15):
        page = client.get(server.get_absolute_url()).text
    assert "405 tools" in page
    assert page.index("Send message") < page.index("Job 0")
    assert "1 tool<" in client.get(server.get_absolute_url(), {"find": "job_399"}).text

    monkeypatch.setattr(talking, "MOST_TOOLS", 300)
    connecting.check_now(server, by=owner)
    tasks.run_due()
    assert "past 300 tools" in ToolServer.objects.get().trouble


def test_only_an_owner_may(tools, shop, reviewer, browse):
    server, name = tools["add_order"].server, tools["add_order"].name
    for change in (
        lambda: connecting.connect("Other", shop.address, by=reviewer),
        lambda: connecting.connect_program("Other", "shop", by=reviewer),
        lambda: connecting.check_now(server, by=reviewer),
        lambda: connecting.replace_secret(server, "key", by=reviewer),
        lambda: connecting.disconnect(server, by=reviewer),
    ):
        with pytest.raises(PermissionDenied):
            change()
    urls = (reverse("tool_servers"), server.get_absolute_url(), reverse("server_tool", args=[name]))
    assert {browse(reviewer).get(url).status_code for url in urls} == {403}
