"""Checking the tree beside warrantd's hash chain, and exporting and verifying a large ledger.

The ledger is measured at a tenth of BENCH_ENTRIES, then grown to all of it and measured again. Times are CPU
seconds, so that a busy machine bends them less.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from audit.pack.archive import open_archive
from audit.pack.layout import CHECKPOINT, ENTRIES, KEY
from audit.pack.verify import check_tree
from benchmarks._peers import WARRANTD, python_with
from ledger.checkpoints import open_checkpoint
from ledger.notes import VerifierKey

SIZE = int(os.environ.get("BENCH_ENTRIES", 1_000_000))
ROUNDS = 7

# The peer chains the very same bytes. They go in by one transaction, since only checking is timed.
PEER_PROGRAM = """
import sqlite3, sys, time
from pathlib import Path
from warrantd_gateway.chain import GENESIS, entry_hash
from warrantd_gateway.store import SQLiteStateStore

def chained(before=GENESIS):
    for line in open(sys.argv[1], encoding="utf-8"):
        yield line[:-1], before, (before := entry_hash(before, line[:-1]))

store = SQLiteStateStore(Path(sys.argv[2]))
with sqlite3.connect(sys.argv[2]) as db:
    db.executemany("INSERT INTO audit_log VALUES (NULL, 'decision', '', '', ?, ?, ?)", chained())
for _ in sys.stdin:
    began = time.process_time()
    result = store.verify()
    assert result.intact
    print(result.entries / (time.process_time() - began), flush=True)
"""


def run() -> Iterator[dict[str, Any]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        pack = folder / "pack.zip"
        for size in (SIZE // 10, SIZE):
            _measure(folder, f"open_office(); from benchmarks.ledger.filling import fill; fill({size})")
            for command in (["export", "--out", str(pack)], ["verify", str(pack)]):
                seconds, megabytes = _measure(folder, "main()", *command)
                yield _result(f"ledger.{command[0]}_{size}", seconds, "s")
                yield _result(f"ledger.{command[0]}_{size}_memory", megabytes, "MB")
            if size < SIZE:
                yield from _beside_peer(pack)


def _beside_peer(pack: Path) -> Iterator[dict[str, Any]]:
    """Each reads the same entries from its own file. They take turns, and each one's best counts."""
    with ZipFile(pack) as packed:
        entries, rounds = packed.extract(ENTRIES, pack.parent), []
    command = [python_with(WARRANTD), "-c", PEER_PROGRAM, entries, pack.with_name("peer.db")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for _ in range(ROUNDS):
            print(file=peer.stdin, flush=True)
            rounds.append((float(peer.stdout.readline()), _our_rate(pack)))
    theirs, ours = map(max, zip(*rounds, strict=True))
    yield _result("ledger.check_tree", ours, "entries/s", theirs)


def _measure(folder: Path, program: str, *arguments: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a process, from start to finish."""
    environment = os.environ | {"STAFFROOM_HOME": str(folder / "home"), "DATABASE_URL": "", "REDIS_URL": ""}
    code = f"from staffroom.cli import main, open_office; {program}"
    child = subprocess.Popen([sys.executable, "-c", code, *arguments], env=environment, stdout=sys.stderr)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{arguments or program} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def _our_rate(pack: Path) -> float:
    with pack.open("rb") as file, open_archive(file) as archive:
        began = time.process_time()
        head = open_checkpoint(archive.read(CHECKPOINT), VerifierKey.parse(archive.read(KEY).decode()))
        check_tree(archive.lines(ENTRIES), head)
        return head.size / (time.process_time() - began)


def _result(name: str, ours: float, unit: str, peer: float | None = None) -> dict[str, Any]:
    ratio = round(ours / peer, 2) if peer else None
    ours = round(ours, 1 if unit == "s" else None)
    return {"name": name, "ours": ours, "peer": peer and round(peer), "unit": unit, "ratio": ratio}
