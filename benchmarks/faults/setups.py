"""The three offices, and the blows that each one takes. Each is run in a process of its own."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from redis import Redis

from benchmarks import _services
from benchmarks.faults.model import PATIENCE
from staffroom.opening import open_office

if TYPE_CHECKING:
    from benchmarks.faults.trial import Blow, Trial

SERVERS = 2
SENDER = ("worker", "actions")
BESIDE_THE_SERVERS = (
    SENDER,
    ("worker", "chat", "models", "files", "downloads"),
    ("worker", "models"),
    ("beat",),
)
DISK = "256m"
TOLD_OF_A_FULL_DISK = "The disk is full"

Counted = tuple[dict[str, int], list[tuple[str, str]]]


class CannotMountError(Exception):
    pass


@dataclass(frozen=True)
class Size:
    actions: int
    kills: int
    seed: int


def embedded(folder: Path, size: Size) -> Counted:
    with _office(folder, size) as trial:
        trial.endure(size.actions, _kills(trial, size.kills, sender=0))
    return trial.count(), trial.violations


def postgresql(folder: Path, size: Size) -> Counted:
    with _services.postgres() as database, _services.redis() as queue:
        urls = {"DATABASE_URL": database.url, "REDIS_URL": queue.url}
        with _office(folder, size, servers=SERVERS, others=BESIDE_THE_SERVERS, **urls) as trial:

            def strike(name: str, blow: "Blow") -> None:
                trial.sink.catch_one()
                blow()
                trial.blows[name] += 1
                trial.await_recovery(f"one of the {name.replace('_', ' ')}")

            def outage(service: _services.Service) -> None:
                service.stop()
                time.sleep(trial.random.uniform(0, 3))
                service.start()

            blows = _kills(trial, size.kills, sender=SERVERS + BESIDE_THE_SERVERS.index(SENDER))
            blows += [
                partial(strike, "redis_flushes", Redis.from_url(queue.url).flushall),
                partial(strike, "redis_restarts", partial(outage, queue)),
                partial(strike, "postgresql_restarts", partial(outage, database)),
            ] * max(1, size.kills // 25)
            trial.random.shuffle(blows)
            trial.endure(size.actions, blows)
        return trial.count(), trial.violations


def full_disk(folder: Path, size: Size) -> Counted:
    """The data folder's disk fills twice. The second time, the server is also restarted on it."""
    with _small_disk(folder / "disk") as disk:
        with _office(folder, size, STAFFROOM_HOME=str(disk / "home")) as trial:
            pages, [server] = trial.person.browser.troubles, trial.programs

            def has_said_so() -> bool:
                """On a page, or in its log if there was not even room to start."""
                return (
                    TOLD_OF_A_FULL_DISK in pages or f"Error: {TOLD_OF_A_FULL_DISK}" in server.log.read_text()
                )

            def fill(*, and_restart: bool) -> None:
                with TemporaryFile(dir=disk) as ballast:
                    os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(disk).free - 2**16)
                    trial.await_("say that its disk is full", has_said_so)
                    if and_restart:
                        trial.kill(server, mid_send=False)
                        pages.clear()
                        trial.await_("say again that its disk is full", has_said_so)
                pages.clear()
                trial.blows["times_full"] += 1
                trial.await_recovery("room was made on the disk")

            trial.endure(size.actions, [partial(fill, and_restart=False), partial(fill, and_restart=True)])
        return trial.count(), trial.violations


def _office(
    folder: Path, size: Size, servers: int = 1, others: Sequence[tuple[str, ...]] = (), **environment: str
) -> AbstractContextManager["Trial"]:
    os.environ.update(
        {name: "" for name in os.environ if name.startswith("STAFFROOM_")}
        | {"DATABASE_URL": "", "REDIS_URL": "", "STAFFROOM_HOME": str(folder / "home")}
        | {"STAFFROOM_MODEL_SECONDS": str(PATIENCE), **environment}
    )
    open_office()
    from benchmarks.faults.trial import office_at_work

    return office_at_work(folder, size.seed, servers, others)


def _kills(trial: "Trial", kills: int, *, sender: int) -> list["Blow"]:
    """One in three is aimed at the program that sends mail, while it does. The rest go round them all."""
    programs = trial.programs
    aimed = [partial(trial.kill, programs[sender], mid_send=True)] * (kills // 3)
    rest = [
        partial(trial.kill, programs[n % len(programs)], mid_send=False) for n in range(kills - len(aimed))
    ]
    return trial.random.sample(aimed + rest, kills)


@contextmanager
def _small_disk(path: Path) -> Iterator[Path]:
    path.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK},mode=700", "tmpfs", path]).returncode:
        raise CannotMountError("full_disk needs the right to mount a tmpfs, which root has on Linux.")
    try:
        yield path
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)
