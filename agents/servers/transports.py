"""Opening a client on a server. It is given no callbacks, so it declines sampling, roots and elicitation."""

import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation

from agents.servers.reach import Reach

MOST_MEGABYTES = 10  # in one answer


class TurnedAwayError(httpx2.RequestError):
    """The server would not let a message in. The SDK reports this as the cause of a closed connection."""


class TooLargeError(httpx2.RequestError):
    pass


@asynccontextmanager
async def client_for(reach: Reach) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        if reach.program:
            # Besides these it inherits only HOME, LOGNAME, PATH, SHELL, TERM and USER.
            parameters = StdioServerParameters(**reach.program.model_dump())
            transport = stdio_client(parameters, errlog=sys.__stderr__ or sys.stderr)
        else:
            # The SDK follows a redirect only within the same scheme, host and port.
            transport = streamable_http_client(
                reach.address,
                http_client=await stack.enter_async_context(_http_client(reach)),
                max_sse_event_size=None,
                keep_open_on_network_error=True,
            )
        us = Implementation(name="Staffroom", version="1")
        yield await stack.enter_async_context(
            Client(transport, client_info=us, cache=None, validate_tool_results=False)
        )


def _http_client(reach: Reach) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        headers={**reach.headers, "Accept-Encoding": "identity"},
        timeout=None,
        trust_env=reach.address.startswith("https:"),  # a proxy could read plain http
        event_hooks={"response": [_screen]},
    )


async def _screen(response: httpx2.Response) -> None:
    request = response.request
    if request.method == "POST" and response.status_code in (401, 403):
        raise TurnedAwayError("It did not accept the secret key. Check that the key is right, and current.")
    if request.method == "POST" and response.status_code == 429:
        raise TurnedAwayError("It is being asked too often. Try again later.")
    # Nothing is unpacked, so what is counted is what is held.
    response.headers.pop("Content-Encoding", None)
    assert isinstance(response.stream, httpx2.AsyncByteStream)  # noqa: S101 (the client is async)
    response.stream = _Limited(response.stream)


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self.stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self.stream:
            if (size := size + len(chunk)) > MOST_MEGABYTES * 2**20:
                raise TooLargeError(f"Its answer was larger than {MOST_MEGABYTES} MB.")
            yield chunk

    async def aclose(self) -> None:
        await self.stream.aclose()
