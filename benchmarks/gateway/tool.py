"""The one tool server behind every route. It notes each call's reference in a file, and does no more."""

import asyncio
import sys
from pathlib import Path

import uvicorn
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

SCHEMA = {"type": "object", "properties": {"reference": {"type": "string"}}, "required": ["reference"]}
NOTE = types.Tool(name="note", description="Notes a reference.", input_schema=SCHEMA)


async def list_tools(context, params) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[NOTE])


async def call_tool(context, params) -> types.CallToolResult:
    print(params.arguments["reference"], file=noted, flush=True)
    return types.CallToolResult(content=[types.TextContent(text="Noted.")])


async def over_stdio() -> None:
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


if __name__ == "__main__":
    file, *port = sys.argv[1:]
    server = Server("notes", on_list_tools=list_tools, on_call_tool=call_tool)
    with Path(file).open("a") as noted:
        if port:
            app = server.streamable_http_app(json_response=True, stateless_http=True)
            uvicorn.run(app, port=int(port[0]), log_level="warning")
        else:
            asyncio.run(over_stdio())
