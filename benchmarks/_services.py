"""Throwaway servers on free loopback ports, for benchmarks and tests. Each is gone when its block ends."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

LOOPBACK = "127.0.0.1"
PATIENCE = 120  # seconds


@dataclass
class Service:
    url: str
    command: Sequence[object]
    folder: Path
    knock: Callable[[], Any]  # returns a connection, or raises until the server is ready
    stop_signal: signal.Signals = signal.SIGKILL
    user: str | None = None
    process: subprocess.Popen[bytes] = field(init=False)

    def start(self) -> None:
        log, deadline = self.folder / "log", time.monotonic() + PATIENCE
        with log.open("ab") as out:
            self.process = subprocess.Popen(
                list(map(str, self.command)), cwd=self.folder, stdout=out, stderr=out, user=self.user
            )
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, psycopg.OperationalError):
                self.knock().close()
                return
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()}")

    def stop(self) -> None:
        """As a crash would: nothing is saved on the way out."""
        self.process.send_signal(self.stop_signal)
        self.process.send_signal(signal.SIGCONT)  # a test may have frozen it
        self.process.wait()

    def restart(self) -> None:
        """On the same port. PostgreSQL recovers what was committed, and Redis comes back empty."""
        self.stop()
        self.start()


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        port: int = listener.getsockname()[1]
    return port


def postgres_program(name: str) -> str | None:
    """Debian keeps the server's programs off the path."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda p: float(p.parts[-3]))
    return str(installed[-1]) if installed else shutil.which(name)


@contextmanager
def postgres() -> Iterator[Service]:
    """As durable as a real one. Its address signs in as the superuser, and no role needs a password."""
    port, user = free_port(), "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    url = f"postgres://postgres@{LOOPBACK}:{port}/postgres"
    with TemporaryDirectory(prefix="postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        initdb = [postgres_program("initdb") or "initdb", "-Ddata", "-Upostgres", "-Atrust", "-EUTF8", "-N"]
        subprocess.run(initdb, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)
        command = [postgres_program("postgres"), "-Ddata", "-h", LOOPBACK, "-p", port, "-k", "", "-N", 200]
        yield from _running(
            Service(url, command, Path(folder), lambda: psycopg.connect(url), signal.SIGQUIT, user)
        )


def redis() -> AbstractContextManager[Service]:
    port = free_port()
    command = ["redis-server", "--bind", LOOPBACK, "--port", port, "--save", ""]
    return listening(f"redis://{LOOPBACK}:{port}/0", port, command)


def s3() -> AbstractContextManager[Service]:
    """Moto's server. It takes any credentials, and starts with no bucket."""
    port = free_port()
    command = [sys.executable, "-m", "moto.server", "--host", LOOPBACK, "--port", port]
    return listening(f"http://{LOOPBACK}:{port}", port, command)


@contextmanager
def listening(url: str, port: int, command: Sequence[object]) -> Iterator[Service]:
    with TemporaryDirectory(prefix="service-") as folder:
        yield from _running(
            Service(url, command, Path(folder), lambda: socket.create_connection((LOOPBACK, port)))
        )


def _running(service: Service) -> Iterator[Service]:
    service.start()
    try:
        yield service
    finally:
        service.stop()
