"""Every page, endpoint and chore in a large office beside a small one, and how each office starts."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

from benchmarks._services import LOOPBACK, PATIENCE, free_port, postgres
from benchmarks._turns import player

SHOWS_EVERY = bool(os.environ.get("BENCH_EVERY"))
MARK = 1.5
FEWEST_ROUNDS, MOST_ROUNDS = 3, 15
CLOSE = 1.2  # two times that differ by more than this, either way, are taken again
ENOUGH = 1.0  # seconds spent on one visit, past which more rounds would say nothing new
STARTS = 3

Result = dict[str, Any]


@dataclass(frozen=True)
class Office:
    database: str
    size: str
    environment: dict[str, str]
    ask: Callable[[str], float]


def run() -> Iterator[Result]:
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        offices = [
            stack.enter_context(_office(folder, database, size))
            for database in ("sqlite", "postgresql")
            for size in ("small", "large")
        ]
        _all_at_once(lambda office: office.ask(f"fill {office.size}"), offices)
        for office in offices[:2]:
            for what in ("agents", "waiting", "entries"):
                yield _result(f"{office.size}.{what}", int(office.ask(f"count {what}")), what)
        yield from compare(*offices[:2])
        yield from compare(*offices[2:])
        starts = [[_seconds_to_start(office) for office in offices] for _ in range(STARTS)]
        memories = _all_at_once(_idle_megabytes, offices)
        for office, memory, *times in zip(offices, memories, *starts, strict=True):
            yield _result(f"{office.database}.start_{office.size}", min(times), "s")
            yield _result(f"{office.database}.idle_memory_{office.size}", memory, "MB")


@contextmanager
def _office(folder: str, database: str, size: str) -> Iterator[Office]:
    with ExitStack() as stack:
        environment = os.environ | {
            "STAFFROOM_HOME": f"{folder}/{database}-{size}",
            "DATABASE_URL": stack.enter_context(postgres()).url if database == "postgresql" else "",
            "REDIS_URL": "",
            "STAFFROOM_METRICS_TOKEN": "growth-" * 6,
            # Whatever is imported first is compiled for the rest, as in an installed office.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": f"{folder}/compiled",
        }
        ask = stack.enter_context(player([sys.executable, "-m", f"{__name__}.office"], environment))
        yield Office(database, size, environment, ask)


def _all_at_once(act: Callable[[Office], float], offices: Sequence[Office]) -> list[float]:
    """For what is not timed."""
    with ThreadPoolExecutor(len(offices)) as pool:
        return list(pool.map(act, offices))


def compare(small: Office, large: Office) -> Iterator[Result]:
    grows_with = json.loads(Path(small.environment["STAFFROOM_HOME"], "visits.json").read_text())
    ratios, growing, name = [], 0, small.database
    for visit, (short, long) in _best_times(list(grows_with), small, large).items():
        fewer, more = (int(office.ask(f"queries {visit}")) for office in (small, large))
        said = f"times as long ({short * 1000:,.1f} to {long * 1000:,.1f} ms, {fewer} to {more} queries)"
        if grows_with[visit]:
            yield _result(f"{name}.in_proportion.{visit}", long / short, f"{said}, with {grows_with[visit]}")
            continue
        if not visit.startswith("chore:"):
            ratios.append(long / short)
            growing += more > fewer
        if SHOWS_EVERY or long / short > MARK or more > fewer:
            yield _result(f"{name}.{visit}", long / short, said)
    yield _result(f"{name}.timed", len(ratios), "visits to pages and endpoints")
    yield _result(f"{name}.over_the_mark", sum(r > MARK for r in ratios), f"over {MARK} times as long")
    yield _result(f"{name}.more_queries", growing, "with more queries")
    yield _result(f"{name}.median", median(ratios), "times as long")


def _best_times(visits: Sequence[str], *offices: Office) -> dict[str, tuple[float, float]]:
    """The offices take turns at each visit, round by round. The first round also fills the caches."""
    rounds: dict[str, list[list[float]]] = {visit: [] for visit in visits}

    def best(visit: str) -> tuple[float, float]:
        short, long = map(min, zip(*rounds[visit], strict=True))
        return short, long

    def is_settled(visit: str) -> bool:
        if len(later := rounds[visit][1:]) < FEWEST_ROUNDS - 1:
            return sum(map(sum, later)) > ENOUGH
        return sum(map(sum, later)) > ENOUGH or max(best(visit)) < CLOSE * min(best(visit))

    for _ in range(MOST_ROUNDS):
        for visit in (visit for visit in visits if not is_settled(visit)):
            rounds[visit].append([office.ask(f"time {visit}") for office in offices])
    return {visit: best(visit) for visit in visits}


@contextmanager
def _serving(office: Office) -> Iterator[int]:
    """The server's process id, once it answers."""
    port, deadline = free_port(), time.monotonic() + PATIENCE
    command = [sys.executable, "-c", "from staffroom.cli import main; main()", "serve", f"--port={port}"]
    with subprocess.Popen(command, env=office.environment, stdout=subprocess.DEVNULL) as server:
        try:
            while not _answers(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("The office did not start.")
                time.sleep(0.01)
            yield server.pid
        finally:
            server.terminate()


def _seconds_to_start(office: Office) -> float:
    began = time.perf_counter()
    with _serving(office):
        return time.perf_counter() - began


def _idle_megabytes(office: Office) -> int:
    with _serving(office) as pid:
        office.ask("settle -")
        return round(int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 10**6)


def _answers(port: int) -> bool:
    with suppress(OSError), urlopen(f"http://{LOOPBACK}:{port}/healthz", timeout=PATIENCE):
        return True
    return False


def _result(name: str, ours: float, unit: str) -> Result:
    return {"name": f"growth.{name}", "ours": round(ours, 2), "peer": None, "unit": unit, "ratio": None}
