"""Running a script with limits, in a folder of its own, and with none of the office's secrets."""

import json
import logging
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from django.conf import settings

logger = logging.getLogger(__name__)

MB = 2**20
WATCH_SECONDS = 0.05
NO_SANDBOX = (
    "This computer cannot keep a script away from the office’s secrets, so none is run. "
    "That takes Linux 6.7 or later, with Landlock and libseccomp."
)


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    memory: int = 512 * MB
    output: int = MB
    disk: int = 20 * MB  # in all the files that it writes
    files: int = 100
    ports: tuple[int, ...] = ()  # that it may connect to; with none, it has no network at all


class NoSandboxError(Exception):
    """The script never started."""


class ScriptError(Exception):
    """It started, and did not finish well. The message holds none of its own words."""


def run(
    files: Mapping[str, bytes],
    script: str,
    *,
    limits: Limits,
    options: Sequence[str] = (),
    document: tuple[str, bytes] = ("document", b""),
    text: str = "",
) -> str:
    """What `python script options... document` prints, with `text` on its standard input."""
    if not is_available():
        raise NoSandboxError(NO_SANDBOX)
    return _run(files, script, limits, options, document, text)


def is_available() -> bool:
    try:
        _run({"nothing.py": b""}, "nothing.py", Limits(), (), ("document", b""), "")
    except ScriptError:
        return False
    return True


def _run(
    files: Mapping[str, bytes],
    script: str,
    limits: Limits,
    options: Sequence[str],
    document: tuple[str, bytes],
    text: str,
) -> str:
    with TemporaryDirectory(prefix="staffroom-script-") as temporary:
        folder = Path(temporary).resolve()
        root, scratch, given = folder / "skill", folder / "scratch", folder / "given" / document[0]
        said, printed, complained = (folder / name for name in ("stdin", "stdout", "stderr"))
        copies = {root / name: data for name, data in files.items()}
        for path, data in {**copies, given: document[1], said: text.encode()}.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        scratch.mkdir()
        orders = {
            "folder": str(folder),
            "root": str(root),
            "office": str(settings.STAFFROOM_HOME.resolve()),
            "ports": limits.ports,
            "limits": {
                "RLIMIT_AS": limits.memory,
                "RLIMIT_FSIZE": limits.disk,
                "RLIMIT_CPU": int(limits.seconds) + 1,  # this holds even if the server dies
                "RLIMIT_NOFILE": 32,
                "RLIMIT_CORE": 0,
            },
        }
        python = [sys.executable, "-I", "-B", "-X", "utf8", str(Path(__file__).with_name("confine.py"))]
        with said.open("rb") as stdin, printed.open("wb") as stdout, complained.open("wb") as stderr:
            process = subprocess.Popen(  # noqa: S603 (no shell, and it confines itself before all else)
                [*python, json.dumps(orders), root / script, *options, given],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=scratch,
                env={"HOME": str(scratch), "TMPDIR": str(scratch)},
                start_new_session=True,
            )
        try:
            _watch(process, limits, printed, scratch)
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            # A traceback quotes the source, which the model must not see.
            logger.warning("The script %r ended with %r.", script, complained.read_bytes()[-1000:])
            raise ScriptError("The script stopped with an error, which is in the server’s log.")
        return printed.read_text("utf-8", errors="replace")


def _watch(process: subprocess.Popen[bytes], limits: Limits, printed: Path, scratch: Path) -> None:
    deadline = monotonic() + limits.seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(WATCH_SECONDS)
        if printed.stat().st_size > limits.output:
            raise ScriptError("The script printed more than it may.")
        if _is_overfull(scratch, limits):
            raise ScriptError("The script wrote more to its folder than it may.")
        if process.returncode is not None:
            return
        if monotonic() > deadline:
            raise ScriptError(f"The script was stopped after {limits.seconds:g} seconds.")


def _is_overfull(scratch: Path, limits: Limits) -> bool:
    paths, size = list(scratch.iterdir()), 0
    for path in paths[: limits.files]:
        with suppress(FileNotFoundError):  # the script is still running
            size += path.stat().st_size
    return len(paths) > limits.files or size > limits.disk
