"""/mcp as an ASGI application. The MCP library is slow to import, so it waits for the first agent."""

import json
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any

from api.mcp.callers import Caller, TurnedAwayError, identify
from api.mcp.threads import in_thread

PATHS = ("/mcp", "/mcp/")

Serve = Callable[[Caller, Any, Any, Any], Awaitable[None]]


async def endpoint(scope: Any, receive: Any, send: Any) -> None:
    """Nothing of the body is read until the caller is known."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    try:
        caller, serve = await in_thread(_admit, headers)
    except TurnedAwayError as refusal:
        await _turn_away(refusal, send)
    else:
        await serve(caller, scope, receive, send)


def _admit(headers: Mapping[str, str]) -> tuple[Caller, Serve]:
    return identify(headers), _server()


@cache
def _server() -> Serve:
    from api.mcp.server import serve

    return serve


async def _turn_away(refusal: TurnedAwayError, send: Any) -> None:
    error = {"jsonrpc": "2.0", "id": None, "error": {"code": -32000, "message": str(refusal)}}
    headers = {"content-type": "application/json", "cache-control": "no-store", **refusal.headers}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": refusal.status.value, "headers": encoded})
    await send({"type": "http.response.body", "body": json.dumps(error).encode()})
