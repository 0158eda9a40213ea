"""The ways from the official client to the tool. Each checks, as it closes, that its calls all ran once."""

import subprocess
import sys
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from benchmarks._services import LOOPBACK, free_port, listening

HERE = Path(__file__).parent


@dataclass
class Route:
    client: Client
    tool: str
    sent: list[str] = field(default_factory=list)

    async def call(self) -> float:
        """The seconds that one call took. No two are alike, so none is answered as a repeat."""
        self.sent.append(reference := uuid4().hex)
        began = time.perf_counter()
        result = await self.client.call_tool(self.tool, {"reference": reference})
        took = time.perf_counter() - began
        if result.is_error or "Noted." not in result.content[0].text:
            raise RuntimeError(f"A call did not run: {result.content}")
        return took

    def must_match(self, references: Sequence[str]) -> None:
        if sorted(references) != sorted(self.sent):
            raise RuntimeError(
                f"{len(self.sent)} calls were sent, which are not the {len(references)} found."
            )


@asynccontextmanager
async def direct(home: Path, mode: str) -> AsyncIterator[Route]:
    async with _opened(Client(_program(*_tool(home)), mode=mode), home) as route:
        yield route


@asynccontextmanager
async def direct_over_http(home: Path) -> AsyncIterator[Route]:
    port = free_port()
    with listening(f"http://{LOOPBACK}:{port}/mcp", port, [*_tool(home), port]) as server:
        async with _over_http(server.url, {}) as client, _opened(client, home) as route:
            yield route


@asynccontextmanager
async def through_staffroom(home: Path) -> AsyncIterator[Route]:
    port = free_port()
    python = ["env", f"STAFFROOM_HOME={home}", "DATABASE_URL=", "REDIS_URL=", sys.executable]
    ours = [*python, "-m", f"{__package__}.ours"]
    secret, tool = _said(*ours, "prepare", *_tool(home))
    serve = [*python[:-1], Path(sys.executable).with_name("staffroom"), "serve", "--port", port]
    with listening(f"http://{LOOPBACK}:{port}/mcp", port, serve) as site:
        token = {"Authorization": f"Bearer {secret}"}
        async with _over_http(site.url, token) as client, _opened(client, home, tool) as route:
            yield route
    route.must_match(_said(*ours, "recorded"))  # after a kill, so it was all stored before it was answered


@asynccontextmanager
async def through_warrantd(home: Path, python: Path) -> AsyncIterator[Route]:
    peer = [python, HERE / "peer.py"]
    _said(*peer, "prepare", home, *_tool(home))
    gateway = _program(python.with_name("warrantd"), "run", "--config", home / "warrantd.yaml")
    async with _opened(Client(gateway, mode="legacy"), home) as route:
        yield route
    route.must_match(_said(*peer, "recorded", home))


@asynccontextmanager
async def _opened(client: Client, home: Path, tool: str = "note") -> AsyncIterator[Route]:
    (noted := home / "noted").write_text("")
    async with client:
        await client.list_tools()
        route = Route(client, tool)
        await route.call()  # whatever is started or loaded on first use
        yield route
    route.must_match(noted.read_text().split())


@asynccontextmanager
async def _over_http(url: str, headers: Mapping[str, str]) -> AsyncIterator[Client]:
    async with httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http:
        yield Client(streamable_http_client(url, http_client=http))


def _tool(home: Path) -> list[object]:
    return [sys.executable, HERE / "tool.py", home / "noted"]


def _program(command: object, *args: object) -> StdioServerParameters:
    return StdioServerParameters(command=str(command), args=list(map(str, args)))


def _said(*command: object) -> list[str]:
    return subprocess.check_output(list(map(str, command)), text=True).split()
