"""A held call (propose, store, approve, run, record) beside LangGraph's interrupt and resume."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks._peers import LANGGRAPH, python_with
from benchmarks._services import postgres
from benchmarks._turns import player

ROUNDS = int(os.environ.get("BENCH_ROUNDS", 15))
CALLS = 100


def run() -> Iterator[dict[str, Any]]:
    python = python_with(LANGGRAPH)
    yield from _side_by_side("sqlite", python, "")
    with postgres() as server:
        yield from _side_by_side("postgresql", python, server.url)


def _side_by_side(name: str, python: Path, database: str) -> Iterator[dict[str, Any]]:
    with TemporaryDirectory() as home:
        environment = os.environ | {"STAFFROOM_HOME": home, "DATABASE_URL": database, "REDIS_URL": ""}
        with (
            player([sys.executable, "-m", f"{__name__}.ours"], environment) as ours,
            player([python, Path(__file__).with_name("peer.py")], environment | {"PYTHONPATH": "."}) as peer,
        ):
            turns = [(ours, "call"), (ours, "outside"), (peer, "call")]
            rounds = [[CALLS / ask(f"{game} {CALLS}") for ask, game in turns] for _ in range(ROUNDS)]
    inside, outside, theirs = map(median, zip(*rounds, strict=True))
    for suffix, rate in (("", inside), ("_outside_effect", outside)):
        yield {
            "name": f"roundtrip.{name}{suffix}",
            "ours": round(rate),
            "peer": round(theirs),
            "unit": "calls/s",
            "ratio": round(rate / theirs, 2),
        }
