"""The protocol. It keeps nothing between requests, so any web process can answer any of them."""

import json
import logging
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from api.mcp import briefing, tools
from api.mcp.callers import Caller
from api.mcp.threads import in_thread
from office.errors import RefusedError

logger = logging.getLogger(__name__)

MOST_BYTES = 2**20
JOB_FILE = types.Resource(
    uri="staffroom://job-file",
    name="job_file",
    title="Your job file",
    description="The job that you are employed to do, and the rules that go with it.",
    mime_type="text/markdown",
)
START = types.Prompt(name="start", title="Start work", description="Your job, and how to go about it here.")

Context = ServerRequestContext[Any, Any]


async def serve(caller: Caller, scope: Any, receive: Any, send: Any) -> None:
    # With no sessions to keep, a manager need not outlive its request, and the server needs no lifespan.
    manager = StreamableHTTPSessionManager(
        _server, json_response=True, stateless=True, max_request_body_size=MOST_BYTES
    )
    async with manager.run():
        await manager.handle_request({**scope, "caller": caller}, receive, send)


def _caller(context: Context) -> Caller:
    assert context.request  # noqa: S101 (it is served over HTTP alone)
    caller: Caller = context.request.scope["caller"]
    return caller


async def _list_tools(context: Context, params: object) -> types.ListToolsResult:
    listed = await in_thread(tools.listed_for, _caller(context))
    return types.ListToolsResult(tools=[types.Tool.model_validate(tool) for tool in listed])


async def _call_tool(context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        result = await in_thread(tools.call, _caller(context), params.name, params.arguments or {})
    except RefusedError as refusal:
        result = {"status": "error", "message": str(refusal)}
    except Exception:
        logger.exception("A call to /mcp hit a fault.")
        result = {"status": "error", "message": "Staffroom hit a fault. The server’s log says what."}
    return types.CallToolResult(
        content=[types.TextContent(text=json.dumps(result, ensure_ascii=False))],
        structured_content=result,
        is_error=result["status"] in ("error", "blocked", "failed"),
    )


async def _list_resources(context: Context, params: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=[JOB_FILE])


async def _read_resource(
    context: Context, asked: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    if asked.uri != JOB_FILE.uri:
        raise MCPError(types.INVALID_PARAMS, f"The only resource is {JOB_FILE.uri}.")
    text = await in_thread(briefing.job_file, _caller(context).version.job)
    return types.ReadResourceResult(
        contents=[types.TextResourceContents(uri=JOB_FILE.uri, mime_type=JOB_FILE.mime_type, text=text)]
    )


async def _list_prompts(context: Context, params: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(prompts=[START])


async def _get_prompt(context: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    if params.name != START.name:
        raise MCPError(types.INVALID_PARAMS, f"The only prompt is “{START.name}”.")
    text = await in_thread(briefing.starter_prompt, _caller(context))
    message = types.PromptMessage(role="user", content=types.TextContent(text=text))
    return types.GetPromptResult(description=START.description, messages=[message])


_server = Server[Any](
    "staffroom",
    title="Staffroom",
    version=version("staffroom"),
    instructions=briefing.HOUSE_RULES,
    get_tool_input_schema=lambda name: None,  # or each call would list the tools first, to check its headers
    on_list_tools=_list_tools,
    on_call_tool=_call_tool,
    on_list_resources=_list_resources,
    on_read_resource=_read_resource,
    on_list_prompts=_list_prompts,
    on_get_prompt=_get_prompt,
)
