"""The time that an earned call adds over MCP, beside warrantd's gateway."""

import asyncio
import os
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks._peers import WARRANTD, python_with
from benchmarks.gateway import routes

ROUNDS = int(os.environ.get("BENCH_ROUNDS", 15))
CALLS = 40
BETWEEN = 250 * ROUNDS  # with the timed calls, fewer than an agent may make in a minute

Medians = Mapping[str, float]  # of each route, in milliseconds


def run() -> Iterator[dict[str, Any]]:
    for ledger, took in asyncio.run(_measure(python_with(WARRANTD))).items():
        # Each is set against a direct call on the revision of the protocol that it speaks.
        theirs = took["warrantd"] - took["stdio_2025"]
        for suffix, baseline in (("", "stdio"), ("_beyond_http", "http")):
            ours = took["staffroom"] - took[baseline]
            yield _result(f"{ledger}{suffix}", ours, "ms added", round(theirs, 2), round(theirs / ours, 2))
        for baseline in ("stdio", "stdio_2025", "http"):
            yield _result(f"{ledger}_direct_{baseline}", took[baseline], "ms")


async def _measure(peer: Path) -> dict[str, Medians]:
    ways = {
        "staffroom": routes.through_staffroom,
        "warrantd": partial(routes.through_warrantd, python=peer),
        "stdio": partial(routes.direct, mode="auto"),
        "stdio_2025": partial(routes.direct, mode="legacy"),
        "http": routes.direct_over_http,
    }
    async with AsyncExitStack() as stack:
        opened = {
            name: await stack.enter_async_context(way(Path(stack.enter_context(TemporaryDirectory()))))
            for name, way in ways.items()
        }
        fresh = await _in_turns(opened)
        for _ in range(BETWEEN):
            await opened["staffroom"].call()
            await opened["warrantd"].call()
        return {"fresh": fresh, "used": await _in_turns(opened)}


async def _in_turns(opened: Mapping[str, routes.Route]) -> Medians:
    seconds: dict[str, list[float]] = {name: [] for name in opened}
    for _ in range(ROUNDS):
        for name, route in opened.items():
            seconds[name] += [await route.call() for _ in range(CALLS)]
    return {name: 1000 * median(each) for name, each in seconds.items()}


def _result(
    name: str, ours: float, unit: str, peer: float | None = None, ratio: float | None = None
) -> dict[str, Any]:
    return {"name": f"gateway.{name}", "ours": round(ours, 2), "peer": peer, "unit": unit, "ratio": ratio}
