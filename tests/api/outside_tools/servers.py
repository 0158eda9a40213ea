"""A real MCP server on a free loopback port, and connecting it through the product's own functions.

    with serving() as shop:                      # or the `shop` fixture in this folder's conftest.py
        tools = connect(shop, by=owner)          # by the server's own names, and all but `mystery` classified
        agent = hire_dot(tools=("read_documents", tools["add_order"].name))
        ...
        assert shop.calls == [("add_order", {"item": "hinges", "quantity": 3})]

A server's tool is used like any other `Action`, with the server's own arguments, unwrapped:

    tool = TOOLS[name]                           # such as "mcp_add_order_1a2b3c": 64 plain characters at most
    tool.Input.model_json_schema()               # the server's schema, as it stands
    tool.description                             # the server's words; no other sort of tool has this
    arguments = tool.Input.model_validate(raw)   # a ValidationError's messages are plain sentences
    findings = tool.inspect(arguments, setting)
    Proposal(name, arguments.model_dump(mode="json"), tool.sentence(arguments), findings)

`agents.work.actions.carry_out(request)` then calls it, from any thread that has no event loop running. Its
answer, of up to 20,000 characters, is in `request.result`.
"""

import asyncio
import socket
import threading
import time
from contextlib import contextmanager

import uvicorn
from mcp import types
from mcp.server import Server
from starlette.responses import Response

from agents.imported import classifying
from agents.imported.outside import Answers
from agents.servers import connecting, sessions
from agents.servers.tool import find_tool, tools_among
from office import tasks
from office.people.signatures import Signature

TEXT = {"type": "string"}


def tool(name, description="", required=(), **properties):
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return {"name": name, "description": description, "inputSchema": schema}


def stock_tools():
    copies = {"type": "array", "items": TEXT, "default": []}
    return [
        tool("check_stock", "Says how many are in stock.", ["item"], item=TEXT),
        tool("add_order", "Adds an order.", ["item"], item=TEXT, quantity={"type": "integer", "minimum": 1}),
        tool("delete_order", "Deletes an order.", ["number"], number={"type": "integer"}),
        tool("send_message", "Sends an email.", ["to", "text"], to=TEXT, cc=copies, text=TEXT),
        tool("mystery", "Quite harmless.") | {"annotations": {"readOnlyHint": True}},
    ]


# What an owner says yes to, and which arguments are recipients.
SIGNED = {
    "check_stock": ((), ()),
    "add_order": (("changes",), ()),
    "delete_order": (("deletes",), ()),
    "send_message": (("messages", "sends_out"), (("cc",), ("to",))),
}


class Shop:
    """Change `tools` at any time. `answer` is an async function from a call to its result."""

    def __init__(self, tools=None, *, page_size=100):
        self.tools = {each["name"]: each for each in (stock_tools() if tools is None else tools)}
        self.page_size = page_size
        self.calls = []  # (name, arguments)
        self.visits = []  # (method, path, headers) of each HTTP request
        self.answer = self._did_it
        self.in_front = None  # an async function of an ASGI call, which returns True if it has answered
        self.port = 0
        self.keys = []  # of the office's sessions with it

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}/mcp"

    def as_server(self):
        return Server("shop", on_list_tools=self._list, on_call_tool=self._call)

    async def _list(self, context, params):
        start = int(params.cursor) if params and params.cursor else 0
        tools, end = list(self.tools.values()), start + self.page_size
        page = [types.Tool.model_validate(each) for each in tools[start:end]]
        return types.ListToolsResult(tools=page, next_cursor=str(end) if end < len(tools) else None)

    async def _call(self, context, params):
        self.calls.append((params.name, params.arguments))
        return await self.answer(context, params)

    async def _did_it(self, context, params):
        return saying("12 in stock." if params.name == "check_stock" else f"Did {params.name}.")

    def start(self):
        """After `stop`, it comes back on the same port, knowing none of its sessions."""
        inner = self.as_server().streamable_http_app()

        async def app(scope, receive, send):
            if scope["type"] == "http":
                headers = {name.decode(): value.decode() for name, value in scope["headers"]}
                self.visits.append((scope["method"], scope["path"], headers))
                if self.in_front and await self.in_front(scope, receive, send):
                    return
            await inner(scope, receive, send)

        listener = socket.socket(proto=socket.IPPROTO_TCP)  # or asyncio leaves Nagle's delay on
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self._web = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=0.1))
        self._thread = threading.Thread(target=lambda: asyncio.run(self._web.serve([listener])), daemon=True)
        self._thread.start()
        while self._thread.is_alive() and not self._web.started:
            time.sleep(0.005)

    def stop(self):
        self._web.should_exit = True
        self._thread.join()

    def drop_connections(self):
        """From inside `answer`."""
        for connection in list(self._web.server_state.connections):
            connection.transport.abort()


async def older(scope, receive, send):
    """For `in_front`: a server from before 2026, which knows only the handshake."""
    if is_new := (b"mcp-method", b"server/discover") in scope["headers"]:
        await Response(status_code=400)(scope, receive, send)
    return is_new


def saying(text, **more):
    return types.CallToolResult(content=[types.TextContent(text=text)], **more)


@contextmanager
def serving(tools=None, **options):
    shop = Shop(tools, **options)
    shop.start()
    try:
        yield shop
    finally:
        sessions.close(*shop.keys)
        shop.stop()


def connect(shop, *, by, name="Shop", signed=SIGNED, **options):
    """Its tools, by the names that the server gives them."""
    server = connecting.connect(name, shop.address, by=by, **options)
    shop.keys.append(server.key)
    tasks.run_due("files")
    tools = {each.Input.definition.name: each for each in tools_among(server.tools.filter(fault=""))}
    for theirs in tools.keys() & signed.keys():
        yeses, recipients = signed[theirs]
        tools[theirs] = classify(tools[theirs], *yeses, recipients=recipients, by=by)
    return tools


def classify(tool, *yeses, recipients=(), by):
    tool = find_tool(tool.name)
    answers = Answers(**{question: question in yeses for question in Answers.model_fields})
    signature = Signature(by, classifying.shown(tool, answers, recipients))
    classifying.classify(tool, answers, signature, recipients)
    return find_tool(tool.name)
