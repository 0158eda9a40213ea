"""The database is synchronous, so each request to /mcp does its work on one of these threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

# Apart from the site's own, so that a slow tool cannot keep a person from a page. Each keeps a connection.
_pool = ThreadPoolExecutor(16, thread_name_prefix="mcp")


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """It runs to its end even if the client goes away, so a call that has started is always recorded."""

    def run() -> T:
        close_old_connections()  # as Django does on either side of a request
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_pool, run)
