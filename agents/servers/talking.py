"""The two things that Staffroom asks of a server: its list of tools, and one call.

The SDK is slow to load, so this module is imported where it is used.
"""

import asyncio
import json
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import httpx2
from mcp import Client, types
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from agents.imported.quoting import one_line
from agents.servers import sessions
from agents.servers.definitions import Definition
from agents.servers.reach import ChangedError, CutOffError, Reach, TroubleError
from agents.servers.transports import TooLargeError, TurnedAwayError

# Together these are less than the time after which a running call is presumed lost.
LISTING_SECONDS = 40
CALLING_SECONDS = 60
MOST_TOOLS = 1_000
LONGEST_RESULT = 20_000  # characters

_NEVER_RAN = (types.INVALID_PARAMS, types.METHOD_NOT_FOUND, types.HEADER_MISMATCH)
_DECLINED = "It asked for something more, such as a form filled in or the use of a model, and was declined."


def list_tools(reach: Reach, progress: Callable[[int], object]) -> list[Definition]:
    """`progress` is told how many have come so far, in the caller's thread."""
    listed: list[types.Tool] = []

    async def work() -> None:
        async with _having_listed(reach, listed, until=lambda page: False):
            pass

    listing = sessions.start(work())
    while True:
        try:
            listing.result(timeout=0.5)
        except TimeoutError:
            progress(len(listed))
        else:
            return list(map(_definition, listed))


def call(reach: Reach, signed: Definition, arguments: Mapping[str, Any]) -> str:
    """Send the call once, and only if the server has just now described the tool as `signed` does."""
    return sessions.start(_call(reach, signed, dict(arguments))).result()


async def _call(reach: Reach, signed: Definition, arguments: dict[str, Any]) -> str:
    def is_unchanged(tools: list[types.Tool]) -> bool:
        return [_definition(tool).digest for tool in tools if tool.name == signed.name] == [signed.digest]

    listed: list[types.Tool] = []
    async with _having_listed(reach, listed, until=is_unchanged) as client:
        if not is_unchanged(listed):
            raise ChangedError(list(map(_definition, listed)))
        try:
            async with asyncio.timeout(CALLING_SECONDS):
                # Not `client.call_tool`, which sends a call again when a server asks it to.
                result = await client.session.call_tool(signed.name, arguments, allow_input_required=True)
        except Exception as error:
            raise (TroubleError if _never_ran(error) else CutOffError)(_why(error, reach)) from None
    if not isinstance(result, types.CallToolResult):
        raise TroubleError(_DECLINED)
    text = reach.hushed(_text_of(result))
    if result.is_error:  # which may have come part-way through, or after, its effect
        raise CutOffError(f"It reported an error: “{one_line(text, 1000)}”")
    return text if len(text) <= LONGEST_RESULT else f"{text[:LONGEST_RESULT]}… (cut short)"


@asynccontextmanager
async def _having_listed(
    reach: Reach, listed: list[types.Tool], *, until: Callable[[list[types.Tool]], bool]
) -> AsyncIterator[Client]:
    """Listing does no harm, so it is also what finds out that a kept session has died."""
    deadline = asyncio.get_running_loop().time() + LISTING_SECONDS
    for is_last_try in (False, True):
        session = sessions.session_for(reach)
        was_kept = session.client.done()
        async with session.in_use():
            try:
                async with asyncio.timeout_at(deadline):
                    client = await asyncio.shield(session.client)
                    await _list(client, listed, until)
            except Exception as error:
                session.retire()
                if was_kept and not (is_last_try or isinstance(error, TimeoutError)):
                    continue
                raise TroubleError(_why(error, reach)) from None
            yield client
            return


async def _list(client: Client, listed: list[types.Tool], until: Callable[[list[types.Tool]], bool]) -> None:
    listed.clear()
    cursor = None
    for _ in range(MOST_TOOLS):
        page = await client.list_tools(cursor=cursor)
        listed += page.tools
        if len(listed) > MOST_TOOLS:
            break
        if not (cursor := page.next_cursor) or until(page.tools):
            return
    raise TroubleError(f"Its list goes on past {MOST_TOOLS:,} tools, which is more than Staffroom takes.")


def _definition(tool: types.Tool) -> Definition:
    return Definition.of(tool.model_dump(mode="json", by_alias=True, exclude_unset=True))


def _text_of(result: types.CallToolResult) -> str:
    parts = [_text_in(block) for block in result.content]
    if not parts and result.structured_content is not None:
        parts = [json.dumps(result.structured_content, ensure_ascii=False)]
    text = "\n".join(parts)[: 2 * LONGEST_RESULT]
    return "".join(c for c in text if c.isprintable() or c.isspace()).strip()


def _text_in(block: types.ContentBlock) -> str:
    match block:
        case (
            types.TextContent(text=text)
            | types.EmbeddedResource(resource=types.TextResourceContents(text=text))
        ):
            return text
        case types.ResourceLink():
            return f"[A link, which was not opened: {block.uri}]"
        case _:
            return "[A picture, sound or file, which was not kept]"


def _never_ran(error: Exception) -> bool:
    if isinstance(error, ConnectionClosedError):
        return isinstance(error.__cause__, TurnedAwayError)
    return isinstance(error, SessionNotFoundError) or (
        isinstance(error, MCPError) and error.code in _NEVER_RAN
    )


def _why(error: BaseException, reach: Reach) -> str:
    """From the deepest cause that has words of its own."""
    known = (_in_words(cause, reach) for cause in reversed(list(_causes(error))))
    return next(filter(None, known), "Its answer could not be understood.")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__


def _in_words(error: BaseException, reach: Reach) -> str:
    match error:
        case TroubleError() | TurnedAwayError() | TooLargeError():
            return str(error)
        case TimeoutError():
            return "It did not answer in time."
        case OSError() if reach.program:
            return "Its program could not be started. Whoever runs Staffroom should check its command."
        case ConnectionClosedError() if reach.program:
            return "Its program stopped. Staffroom’s log may say why."
        case httpx2.ConnectError():
            return _why_no_connection(error)
        case ConnectionClosedError():
            return "The connection to it was dropped."
        case MCPError() if error.message.startswith("Redirect to"):
            return "It sends Staffroom on to another address, which is never followed."
        case MCPError() if error.message.startswith(("Not Found", "Unexpected content type")):
            return "What answered is not a tool server. Check the address, which often ends in /mcp."
        case MCPError() if error.code != types.PARSE_ERROR:
            return f"It reported an error: “{one_line(reach.hushed(error.message), 300)}”"
    return ""


def _why_no_connection(error: BaseException | None) -> str:
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return "Its certificate does not prove who it is, so it was told nothing."
        if isinstance(error, ssl.SSLError):
            return "It does not offer a secure connection at that address."
        if isinstance(error, socket.gaierror):
            return "Its address could not be found. Check the spelling, and this computer’s connection."
        error = error.__cause__ or error.__context__
    return "Nothing answered at its address. Check that it is running."
