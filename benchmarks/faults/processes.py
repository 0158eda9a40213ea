"""The office's own commands as real processes, which are killed and started again."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from multiprocessing.process import BaseProcess
from pathlib import Path

import time_machine

from staffroom.cli import main

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["benchmarks.faults.preloaded"])


@dataclass
class Program:
    arguments: tuple[str, ...]
    log: Path
    clock_ahead: timedelta = timedelta()
    process: BaseProcess = field(init=False)
    logged_before: int = 0

    def start(self) -> None:
        self.log.touch()
        self.logged_before = self.log.stat().st_size
        self.process = _forks.Process(target=_run, args=(self.arguments, self.log, self.clock_ahead))
        self.process.start()

    def kill(self) -> None:
        """With its children, as when its host or its container goes."""
        self.process.kill()
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()

    def restart(self) -> None:
        self.kill()
        self.start()

    def has_declined_to_start(self) -> bool:
        """With a plain reason, as when its database is away."""
        return b"\nError: The " in b"\n" + self.log.read_bytes()[self.logged_before :]

    def succeeds(self) -> bool:
        self.start()
        self.process.join()
        return self.process.exitcode == 0


def _run(arguments: tuple[str, ...], log: Path, clock_ahead: timedelta) -> None:
    os.setsid()
    threading.Thread(target=_end_with_the_benchmark, daemon=True).start()
    with log.open("ab") as out:
        os.dup2(out.fileno(), 1)
        os.dup2(out.fileno(), 2)
    if clock_ahead:
        time_machine.travel(datetime.now(UTC) + clock_ahead).start()
    main(arguments, prog_name="staffroom")


def _end_with_the_benchmark() -> None:
    multiprocessing.parent_process().join()
    os.killpg(0, signal.SIGKILL)
