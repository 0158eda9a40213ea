"""Several web processes on one listening socket."""

import multiprocessing
import os
import signal
import socket
import threading
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory

from staffroom.opening import open_office


def supervise(listener: socket.socket, how_many: int) -> None:
    """Keep that many running until told to stop, then wait for each to finish."""
    told = threading.Event()
    for sign in (signal.SIGINT, signal.SIGTERM):
        signal.signal(sign, lambda *_: told.set())
    with TemporaryDirectory(prefix="staffroom-metrics-") as counts:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = counts  # through which any one of them answers for all
        children = [_start(listener) for _ in range(how_many)]
        while not told.wait(1):
            children = [child if child.is_alive() else _start(listener) for child in children]
        listener.close()
        for child in children:
            child.terminate()
        for child in children:
            child.join()


def _start(listener: socket.socket) -> BaseProcess:
    child = multiprocessing.get_context("spawn").Process(target=_be_a_child, args=[listener])
    child.start()
    return child


def _be_a_child(listener: socket.socket) -> None:
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    open_office(migrate=False)
    from staffroom import server

    server.answer(listener)


def _end_with_the_parent() -> None:
    """If it was killed outright, nothing else would stop this process, or free the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
