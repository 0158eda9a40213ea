"""Timing two programs side by side. They take turns, so that a busy moment falls on both."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager


@contextmanager
def player(command: Sequence[object], environment: Mapping[str, str]) -> Iterator[Callable[[str], float]]:
    """A child that does as each line asks, and answers with the seconds that it took."""
    with subprocess.Popen(
        list(map(str, command)), env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(line: str) -> float:
            print(line, file=child.stdin, flush=True)
            return float(child.stdout.readline())

        yield ask
    if child.returncode:
        raise RuntimeError(f"{command} failed.")


def play(games: Mapping[str, Callable[[], object]]) -> None:
    """The child's side. A line names a game, and how many times to play it."""
    for name, times in map(str.split, sys.stdin):
        began = time.perf_counter()
        for _ in range(int(times)):
            games[name]()
        print(time.perf_counter() - began, flush=True)
