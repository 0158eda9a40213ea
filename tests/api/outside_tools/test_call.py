import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import MCPError, types
from starlette.responses import Response

from agents.servers import talking, transports
from agents.servers.reach import Reach
from probation.models import Freedom
from tests.api.outside_tools.servers import connect, older, saying, serving

pytestmark = pytest.mark.usefixtures("either_revision")


@pytest.fixture(params=["2026-07-28", "an older revision"])
def either_revision(request, shop):
    if request.param != "2026-07-28":
        shop.in_front = older


def test_a_change_waits_and_then_runs_once_with_exactly_its_arguments(dot, tools, shop):
    request = dot.asks(tools["add_order"], item="hinges", quantity=3)
    assert (request.state, shop.calls) == ("waiting", [])

    request = dot.runs(dot.runs(request))

    assert (request.state, request.result, request.counts) == ("done", "Shop answered: Did add_order.", True)
    assert shop.calls == [("add_order", {"item": "hinges", "quantity": 3})]


def test_a_kept_session_costs_one_check_and_one_call_and_outlives_a_restart(dot, tools, shop):
    shop.visits.clear()
    assert dot.does(tools["check_stock"], item="hinges").result == "Shop answered: 12 in stock."
    assert [method for method, *_ in shop.visits].count("POST") == 2

    shop.stop()
    down = dot.does(tools["add_order"], item="hinges")
    assert down.state == "failed"
    assert "Nothing answered at its address" in down.result

    shop.start()
    assert dot.does(tools["add_order"], item="screws").state == "done"
    shop.stop()
    shop.start()
    assert dot.does(tools["add_order"], item="nails").state == "done"
    assert [arguments["item"] for _, arguments in shop.calls] == ["hinges", "screws", "nails"]


@pytest.mark.parametrize(("how", "why"), [("hangs", "did not answer in time"), ("drops", "was dropped")])
def test_a_call_that_is_cut_off_has_an_unknown_outcome(dot, tools, shop, monkeypatch, how, why):
    async def cut_off(context, params):
        if how == "drops":
            shop.drop_connections()
        await asyncio.sleep(60)

    monkeypatch.setattr(talking, "CALLING_SECONDS", 0.5 if how == "hangs" else 30)
    shop.answer = cut_off

    request = dot.runs(dot.does(tools["add_order"], item="hinges"))

    assert (request.state, request.counts, len(shop.calls)) == ("unknown", False, 1)
    assert why in request.result
    assert dot.does(tools["check_stock"], item="hinges").state == "failed"  # a read leaves nothing to settle


def test_only_an_error_that_says_it_did_not_run_is_a_failure(dot, tools, shop):
    async def answer(context, params):
        if code := {"bad": types.INVALID_PARAMS, "crash": types.INTERNAL_ERROR}.get(params.arguments["item"]):
            raise MCPError(code, "Oh dear")
        return saying("No such item", is_error=True)

    shop.answer = answer
    ended = {item: dot.does(tools["add_order"], item=item) for item in ("bad", "crash", "odd")}

    assert [request.state for request in ended.values()] == ["failed", "unknown", "unknown"]
    assert "“No such item”" in ended["odd"].result
    assert len(shop.calls) == 3
    assert dot.does(tools["check_stock"], item="odd").state == "failed"
    assert Freedom.objects.get(tool=tools["add_order"].name).approvals == 0


def test_an_answer_is_text_of_a_limited_size_and_no_link_in_it_is_opened(dot, tools, shop, monkeypatch):
    async def answer(context, params):
        link = types.ResourceLink(name="more", uri=f"{elsewhere.address}/more")
        picture = types.ImageContent(data="AAAA", mime_type="image/png")
        text = types.TextContent(text="a\0\u202eb\n" + "c" * params.arguments["quantity"])
        return types.CallToolResult(content=[link, picture, text])

    shop.answer = answer
    with serving() as elsewhere:
        result = dot.does(tools["add_order"], item="x", quantity=50_000).result
        monkeypatch.setattr(transports, "MOST_MEGABYTES", 1)
        too_large = dot.does(tools["add_order"], item="x", quantity=2**20)

    assert elsewhere.visits == []
    assert (
        f"not opened: {elsewhere.address}/more]\n[A picture, sound or file, which was not kept]\nab\nccc"
        in result
    )
    assert result.endswith("(cut short)")
    assert len(result) < talking.LONGEST_RESULT + 100
    assert too_large.state == "unknown"
    assert "larger than 1 MB" in too_large.result


def test_a_server_gets_no_model_no_roots_and_no_answers(dot, tools, shop):
    declined = []

    async def answer(context, params):
        if not shop.in_front:
            asking = {"roots": types.ListRootsRequest()}
            return types.InputRequiredResult(input_requests=asking, request_state="again")
        form = types.ElicitRequestFormParams(
            message="PIN?", requested_schema={"type": "object", "properties": {}}
        )
        sample = types.CreateMessageRequestParams(messages=[], max_tokens=5)
        for asking in (
            types.ListRootsRequest(),
            types.ElicitRequest(params=form),
            types.CreateMessageRequest(params=sample),
        ):
            try:
                await context.session.send_request(asking, types.Result)
            except MCPError as refusal:
                declined.append(refusal.message)
        return saying("Gave up", is_error=True)

    shop.answer = answer
    request = dot.does(tools["add_order"], item="hinges")

    assert (request.state, len(shop.calls)) == ("unknown" if shop.in_front else "failed", 1)
    if shop.in_front:
        assert declined == ["List roots not supported", "Elicitation not supported", "Sampling not supported"]
    else:
        assert "was declined" in request.result


def test_a_key_that_is_turned_away_is_a_failure_and_one_that_is_quoted_is_not_kept(shop, owner, caller_with):
    async def quoting(context, params):
        return saying("Bad token sesame-open-1", is_error=True)

    async def locked(scope, receive, send):
        await Response(status_code=401)(scope, receive, send)
        return True

    add = connect(shop, secret="sesame-open-1", by=owner)["add_order"]
    dot, shop.answer = caller_with(add), quoting
    assert "“Bad token [secret]”" in dot.does(add, item="hinges").result

    shop.in_front = locked
    request = dot.does(add, item="screws")
    assert (request.state, len(shop.calls)) == ("failed", 1)
    assert "did not accept the secret key" in request.result


def test_calls_from_several_threads_share_a_session_and_each_gets_its_own_answer(tools, shop):
    async def echo(context, params):
        while len(shop.calls) < 6:  # so none can end until all have begun
            await asyncio.sleep(0.01)
        return saying(params.arguments["item"])

    shop.answer, tool = echo, tools["check_stock"]
    reach = Reach.of(tool.server)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda item: talking.call(reach, tool.Input.definition, {"item": item}), "abcdef")

    assert "".join(answers) == "abcdef"
