"""Agents send mail while their office is killed, loses its services and runs out of disk.

BENCH_ACTIONS and BENCH_KILLS give the size, BENCH_SEED the order of the blows, and BENCH_SETUPS which of
embedded, postgresql and full_disk to run. Any violation is printed, keeps the run's logs, and fails it.
"""

import os
import shutil
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

ACTIONS = int(os.environ.get("BENCH_ACTIONS", 10_000))
KILLS = int(os.environ.get("BENCH_KILLS", 200))
SEED = int(os.environ.get("BENCH_SEED", 1))
SETUPS = os.environ.get("BENCH_SETUPS", "embedded,postgresql,full_disk").split(",")
ACTIONS_ON_A_FULL_DISK = 100
VIOLATIONS = (
    "twice",
    "unapproved",
    "altered",
    "unrecorded",
    "lost",
    "misreported",
    "stuck",
    "crashed",
    "unverified",
)
MOST_SHOWN = 30


def run() -> Iterator[dict[str, Any]]:
    from benchmarks.faults import setups

    failed = []
    for name in SETUPS:
        folder, began = Path(mkdtemp(prefix=f"staffroom-{name}-")), time.monotonic()
        size = setups.Size(ACTIONS_ON_A_FULL_DISK if name == "full_disk" else ACTIONS, KILLS, SEED)
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # Django takes its settings only once
            try:
                figures, violations = apart.submit(getattr(setups, name), folder, size).result()
            except setups.CannotMountError as error:
                if os.environ.get("SKIP_NOTHING"):
                    raise
                print(f"  Skipped: {error}", file=sys.stderr)
                shutil.rmtree(folder)
                continue
        kinds = Counter(kind for kind, _ in violations)
        yield from (_result(f"{name}.{figure}", value, "in all") for figure, value in figures.items())
        yield from (_result(f"{name}.{kind}", kinds[kind], "violations") for kind in VIOLATIONS)
        yield _result(f"{name}.time", round(time.monotonic() - began), "s")
        for kind, sentence in violations[:MOST_SHOWN]:
            print(f"  {kind}: {sentence}", file=sys.stderr)
        if violations:
            failed.append(f"{name} broke its promises. Its logs are in {folder}")
        else:
            shutil.rmtree(folder)
    if failed:
        sys.exit("\n".join(failed))


def _result(name: str, ours: int, unit: str) -> dict[str, Any]:
    return {"name": f"faults.{name}", "ours": ours, "peer": None, "unit": unit, "ratio": None}
