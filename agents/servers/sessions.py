"""Sessions that stay open between calls: one for each server, on one event loop for the process."""

import asyncio
import atexit
import logging
import threading
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import Future
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, TypeVar

from mcp import Client

from agents.servers.reach import Reach
from agents.servers.transports import client_for

logger = logging.getLogger(__name__)

IDLE_SECONDS = 600
CLOSING_SECONDS = 10

T = TypeVar("T")

_starting = threading.Lock()
_open: dict[str, "Session"] = {}  # touched only from the loop


class Session:
    """A client must be closed by the task that opened it, so each has a task that holds it."""

    def __init__(self, reach: Reach) -> None:
        self.reach, self.users = reach, 0
        self.client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self.holder = asyncio.create_task(self._hold())
        self.idling: asyncio.TimerHandle | None = None

    async def _hold(self) -> None:
        try:
            async with client_for(self.reach) as client:
                self.client.set_result(client)
                await asyncio.Event().wait()
        except Exception as error:
            if self.client.done():
                logger.warning("A tool server's session ended with %s.", type(error).__name__)
            else:
                self.client.set_exception(error)
        finally:
            self._withdraw()

    def retire(self) -> None:
        """Nobody else is given it, and it closes once the calls that are under way have ended."""
        self._withdraw()
        if not (self.users or self.holder.cancelling()):
            self.holder.cancel()

    def _withdraw(self) -> None:
        if _open.get(self.reach.key) is self:
            del _open[self.reach.key]

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[None]:
        self.users += 1
        try:
            yield
        finally:
            self.users -= 1
            if self.idling:
                self.idling.cancel()
            if _open.get(self.reach.key) is self:
                self.idling = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.retire)
            else:
                self.retire()


def session_for(reach: Reach) -> Session:
    if (session := _open.get(reach.key)) and session.reach != reach:
        session.retire()
    if reach.key not in _open:
        _open[reach.key] = Session(reach)
    return _open[reach.key]


def start(work: Coroutine[Any, Any, T]) -> Future[T]:
    with _starting:
        loop = _loop()
    return asyncio.run_coroutine_threadsafe(work, loop)


def close(*keys: str) -> None:
    """Those of this process. Another process closes its own once they have been idle."""
    start(_close(keys)).result()


async def _close(keys: tuple[str, ...]) -> None:
    closing = [_open[key] for key in keys if key in _open]
    for session in closing:
        session.retire()
    if idle := [session.holder for session in closing if not session.users]:
        await asyncio.wait(idle, timeout=CLOSING_SECONDS)


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="tool-servers", daemon=True).start()
    atexit.register(lambda: close(*_open))
    return loop
