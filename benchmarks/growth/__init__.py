"""Every page, endpoint and chore in a large office beside a small one, and how each office starts."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

from benchmarks._services import LOOPBACK, PATIENCE, free_port, postgres
from benchmarks._turns import player

ROUNDS = int(os.environ.get("BENCH_ROUNDS", 7))
SHOWS_EVERY = bool(os.environ.get("BENCH_EVERY"))
SIZES = ("small", "large")
MARK = 1.5
SLOW = 0.5  # seconds, past which more rounds would say nothing new
STARTS = 3

Ask = Callable[[str], float]


def run() -> Iterator[dict[str, Any]]:
    yield from _side_by_side("growth.sqlite", "", "")
    with postgres() as small, postgres() as large:
        yield from _side_by_side("growth.postgresql", small.url, large.url)


def _side_by_side(name: str, *databases: str) -> Iterator[dict[str, Any]]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        offices, environments = [], []
        for size, database in zip(SIZES, databases, strict=True):
            own = {"STAFFROOM_HOME": f"{folder}/{size}", "DATABASE_URL": database, "REDIS_URL": ""}
            environments.append(os.environ | own | {"STAFFROOM_METRICS_TOKEN": "growth-" * 6})
            command = [sys.executable, "-m", f"{__name__}.office", size]
            offices.append(stack.enter_context(player(command, environments[-1])))
        for size, ask in zip(SIZES, offices, strict=True):
            yield _result(f"{name}.fill_{size}", ask("fill -"), "s")
        visits = json.loads(Path(folder, "small", "visits.json").read_text())
        yield from compare(name, visits, offices)
        for size, ask, environment in zip(SIZES, offices, environments, strict=True):
            yield from _starting(name, size, ask, environment)


def compare(name: str, visits: list[str], offices: list[Ask]) -> Iterator[dict[str, Any]]:
    """The offices take turns, round by round, and each one's best time counts."""
    for visit in visits:  # templates are compiled, and caches filled
        for ask in offices:
            ask(f"time {visit}")
    best = {visit: [SLOW, SLOW] for visit in visits}
    for round_ in range(ROUNDS):
        for visit in (visit for visit in visits if round_ < 2 or max(best[visit]) < SLOW):
            times = [ask(f"time {visit}") for ask in offices]
            best[visit] = list(map(min, times, best[visit])) if round_ else times
    ratios, growing = [], 0
    for visit, (small, large) in best.items():
        fewer, more = (int(ask(f"queries {visit}")) for ask in offices)
        if not (is_a_chore := visit.startswith("chore:")):
            ratios.append(large / small)
            growing += more > fewer
        if SHOWS_EVERY or is_a_chore or large / small > MARK or more > fewer:
            said = f"times as long ({small * 1000:,.1f} to {large * 1000:,.1f} ms, {fewer} to {more} queries)"
            yield _result(f"{name}.{visit}", large / small, said)
    yield _result(f"{name}.timed", len(ratios), "pages and endpoints")
    yield _result(
        f"{name}.over_the_mark", sum(ratio > MARK for ratio in ratios), f"over {MARK} times as long"
    )
    yield _result(f"{name}.more_queries", growing, "with more queries")
    yield _result(f"{name}.median", median(ratios), "times as long")


def _starting(name: str, size: str, ask: Ask, environment: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    """The first start compiles what the others then load, as in an installed office."""
    compiled = {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": f"{environment['STAFFROOM_HOME']}-compiled",
    }
    times, environment = [], {**environment, **compiled}
    for _ in range(STARTS):
        port, began = free_port(), time.perf_counter()
        command = [sys.executable, "-c", "from staffroom.cli import main; main()", "serve", f"--port={port}"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
            try:
                while not _answers(port):
                    if server.poll() is not None or time.perf_counter() - began > PATIENCE:
                        raise RuntimeError("The office did not start.")
                    time.sleep(0.01)
                times.append(time.perf_counter() - began)
                if len(times) == STARTS:
                    ask("settle -")
                    kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)]))
            finally:
                server.terminate()
    yield _result(f"{name}.start_{size}", min(times), "s")
    yield _result(f"{name}.idle_memory_{size}", round(kilobytes / 1000), "MB")


def _answers(port: int) -> bool:
    with suppress(OSError), urlopen(f"http://{LOOPBACK}:{port}/healthz", timeout=PATIENCE):
        return True
    return False


def _result(name: str, ours: float, unit: str) -> dict[str, Any]:
    return {"name": name, "ours": round(ours, 2), "peer": None, "unit": unit, "ratio": None}
