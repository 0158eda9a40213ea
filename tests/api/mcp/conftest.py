import asyncio
import socket
import threading
import time

import pytest
import uvicorn
from django.db import connection

from tests.api.mcp.scene import Otto
from tests.api.outside_tools.servers import connect, serving


@pytest.fixture
def hire_otto(job, owner):
    return lambda *tools, **changes: Otto(job, owner, tools=(*job.tools, *tools), **changes)


@pytest.fixture
def otto(hire_otto):
    """At work and on probation."""
    return hire_otto("save_file", "send_mail", "look_at_list", "change_row").is_cleared()


@pytest.fixture
def shop():
    with serving() as shop:
        yield shop


@pytest.fixture
def shop_tools(shop, owner):
    return {theirs: tool.name for theirs, tool in connect(shop, by=owner).items()}


@pytest.fixture
def site(committed_db, monkeypatch):
    """The address of the real site, on a real server. Ask for it before any other fixture."""
    from staffroom.asgi import application

    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)  # or its threads would hold the database
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None))
    thread = threading.Thread(target=lambda: asyncio.run(server.serve([listener])), daemon=True)
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.005)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join()
