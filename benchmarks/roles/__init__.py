"""Each starter role is hired, sits its exam on its samples, and then does work that is not its sample.

BENCH_ROLES picks some of them, as in `BENCH_ROLES=orders,bookings`. BENCH_MODEL=scripted is a dry run, on a
model that takes the first thing offered. BENCH_POST=held_out, or tuning, only has the emails in post/ read.
All the documents and answers here are model-written and model-labelled.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

STARTERS = ("invoices", "forms", "orders", "bookings", "vendors", "variances", "controls")
WITH_POST = ("orders", "bookings")


def run() -> Iterator[dict[str, Any]]:
    known = WITH_POST if os.environ.get("BENCH_POST") else STARTERS
    for role in os.environ.get("BENCH_ROLES", ",".join(known)).split(","):
        if role not in known:
            raise SystemExit(f"BENCH_ROLES names “{role}”, which is not one of {', '.join(known)}.")
        # Django's settings hold one data folder, so each office needs a process of its own.
        code = f"from benchmarks.roles import measure; measure({role!r})"
        with TemporaryDirectory() as home:
            settings = os.environ | {"STAFFROOM_HOME": home}
            settings.pop("DATABASE_URL", None)
            child = subprocess.Popen([sys.executable, "-c", code], env=settings, stdout=subprocess.PIPE)
            with child:
                yield from map(json.loads, child.stdout or ())
        if child.returncode:
            yield _result(f"roles.{role}.stopped_short", child.returncode, "(exit status)")


def measure(role: str) -> None:
    """Runs on an empty data folder, and prints each figure as soon as it is known."""
    from staffroom.cli import open_office

    open_office()
    from agents.llm.builtin import BuiltIn
    from agents.llm.scripted import Scripted
    from benchmarks.roles.employing import employ
    from benchmarks.roles.first_reading import read_post

    is_scripted = os.environ.get("BENCH_MODEL") == "scripted"
    if part := os.environ.get("BENCH_POST"):
        figures = read_post(role, part, Scripted() if is_scripted else BuiltIn())
    else:
        figures = employ(role, is_scripted=is_scripted)
    for name, figure, unit in figures:
        print(json.dumps(_result(f"roles.{role}.{name}", figure, unit)), flush=True)


def _result(name: str, ours: float, unit: str) -> dict[str, Any]:
    return {"name": name, "ours": ours, "peer": None, "unit": unit, "ratio": None}
