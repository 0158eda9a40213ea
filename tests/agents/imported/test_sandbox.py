"""Each script here is aimed only at a file, a server or a process that its own test made."""

import os
import socket
import ssl
import subprocess
import sys
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import trustme

from agents.imported import sandbox
from agents.imported.sandbox import Limits, ScriptError

pytestmark = pytest.mark.skipif(not sandbox.is_available(), reason=sandbox.NO_SANDBOX)


def run(source, **limits):
    return sandbox.run({"s.py": source.encode()}, "s.py", limits=replace(Limits(), **limits)).strip()


def tries(statement, **limits):
    source = f"import os, socket\ntry:\n    {statement}\nexcept PermissionError:\n    print('denied')"
    return run(f"{source}\nelse:\n    print('allowed')", **limits)


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening.getsockname()


@pytest.fixture
def bystander():
    """Stands for the server: another process of the same user, with a secret."""
    waits = [sys.executable, "-c", "input()"]
    with subprocess.Popen(waits, stdin=subprocess.PIPE, env={"SECRET": "hunter2"}) as process:
        yield process
        process.kill()


def test_a_script_has_its_skill_its_document_and_a_folder_to_work_in():
    source = """
import csv, datetime, decimal, hashlib, json, pathlib, sqlite3, sys, tempfile, zipfile, helper
with tempfile.NamedTemporaryFile() as scratch:
    scratch.write(b"x")
rates = (pathlib.Path(__file__).parents[1] / "assets/rates.txt").read_text()
print(helper.WORD, rates, sys.argv[1], open(sys.argv[2]).read(), sys.stdin.read())
"""
    files = {"scripts/s.py": source.encode(), "scripts/helper.py": b"WORD = 'VAT'", "assets/rates.txt": b"20"}
    given = {"options": ["--strict"], "document": ("document.txt", b"bytes"), "text": "£5"}
    assert sandbox.run(files, "scripts/s.py", limits=Limits(), **given) == "VAT 20 --strict bytes £5\n"


@pytest.mark.parametrize("ports", [(), (443,)])
@pytest.mark.parametrize(
    "statement", ["open(KEY).read()", "open(KEY, 'w')", "os.chmod(KEY, 0o644)", "os.unlink(KEY)"]
)
def test_a_key_in_the_data_folder_is_out_of_reach(settings, tmp_path, statement, ports):
    settings.STAFFROOM_HOME = tmp_path
    (key := tmp_path / "signing.key").write_text("secret")
    assert tries(statement.replace("KEY", repr(str(key))), ports=ports) == "denied"
    assert key.read_text() == "secret"


def test_the_servers_environment_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("OFFICE_SECRET", "hunter2")
    assert set(run("import os; print(*os.environ)").split()) <= {"HOME", "TMPDIR", "LC_CTYPE"}


@pytest.mark.parametrize(
    "statement", ["open('/proc/PID/environ').read()", "open('/proc/PID/mem', 'rb')", "os.kill(PID, 0)"]
)
def test_another_process_is_out_of_reach(bystander, statement):
    assert tries(statement.replace("PID", str(bystander.pid))) == "denied"


def test_a_server_is_reached_only_on_a_port_that_was_allowed(server):
    connect = f"socket.create_connection({server!r}, timeout=5).sendall(b'hello')"
    assert tries(connect) == "denied"
    assert tries(connect, ports=(443,)) == "denied"
    assert tries(f"socket.socket().sendto(b'x', socket.MSG_FASTOPEN, {server!r})", ports=(443,)) == "denied"
    assert tries(connect, ports=(server[1],)) == "allowed"


def test_with_a_port_it_can_look_up_a_name_and_speak_https():
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(context)
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as site:
        site.socket = context.wrap_socket(site.socket, server_side=True)
        Thread(target=site.handle_request, daemon=True).start()
        source = f"""
import http.client, ssl
trusting = ssl.create_default_context(cadata={authority.cert_pem.bytes().decode()!r})
site = http.client.HTTPSConnection("localhost", {site.server_port}, context=trusting, timeout=20)
site.request("GET", "/")
print(site.getresponse().status)
"""
        assert run(source, ports=(site.server_port,)) == "501"


def test_no_other_kind_of_socket_is_a_way_out():
    assert tries("socket.socket(socket.AF_INET, socket.SOCK_DGRAM)") == "denied"
    assert tries("socket.socket(socket.AF_UNIX)", ports=(443,)) == "denied"


def test_it_can_start_no_process_and_raise_no_limit():
    assert tries("os.fork()") == "denied"
    assert tries("import resource; resource.prlimit(0, resource.RLIMIT_NOFILE, (64, 64))") == "denied"


@pytest.mark.parametrize(
    ("source", "limits", "said"),
    [
        ("import time; time.sleep(60)", {"seconds": 0.5}, "stopped after 0.5 seconds"),
        ("print('x' * 2000)", {"output": 1000}, "printed more"),
        ("bytearray(600 * 2**20)", {}, "with an error"),
        ("open('big', 'w').write('x' * 10**6)", {"disk": 10**4}, "with an error"),
        ("for n in 'abc': open(n, 'w').write('x' * 5000)", {"disk": 10**4}, "wrote more"),
        ("for n in 'abc': open(n, 'w')", {"files": 2}, "wrote more"),
    ],
)
def test_limits(source, limits, said):
    with pytest.raises(ScriptError, match=said):
        run(source, **limits)


def test_its_folder_is_gone_afterwards():
    assert not os.path.lexists(run("import os; print(os.getcwd())"))


def test_nothing_runs_if_the_data_folder_is_where_a_script_must_read(settings):
    settings.STAFFROOM_HOME = Path("/usr/lib/staffroom")
    with pytest.raises(sandbox.NoSandboxError):
        run("print('ran')")


def test_nothing_runs_on_a_kernel_without_landlock():
    program = """
import errno, pyseccomp
calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
calls.load()
from pathlib import Path
from django.conf import settings
from agents.imported import sandbox
settings.configure(STAFFROOM_HOME=Path("office"))
sandbox.run({"s.py": b""}, "s.py", limits=sandbox.Limits())
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "NoSandboxError: This computer cannot keep a script away" in ended.stderr
