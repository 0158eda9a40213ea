"""Hosts that share nothing but servers: each has a data folder of its own, and runs the real commands."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4

import boto3
import httpx2
import psycopg

from benchmarks._services import free_port
from tests.browser.office import COMMAND, Office

ROOT = Path(__file__).parents[2]
CREDENTIALS = {"AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "hush", "AWS_DEFAULT_REGION": "us-east-1"}


class Host(Office):
    def __init__(self, folder, **environment):
        folder.mkdir()
        super().__init__(folder, browser=None)
        self.home = folder / "home"
        self.environment |= {"STAFFROOM_MODELS": str(folder / "models"), **environment}
        self.processes = []

    def must(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refuses(self, *arguments):
        done = self.run(*arguments)
        assert (done.returncode > 0, "Traceback" in done.stderr) == (True, False), done.stdout + done.stderr
        return done.stdout + done.stderr

    def step(self, name, *arguments):
        """Call a function of steps.py on this host."""
        command = [sys.executable, "-m", "tests.operations.steps", name, json.dumps(arguments)]
        done = subprocess.run(command, env=self.environment, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def spawn(self, *arguments, program=COMMAND):
        with self.log.open("a") as log:
            command = [program, *map(str, arguments)]
            options = {"env": self.environment, "cwd": self.folder, "start_new_session": True}
            self.processes.append(subprocess.Popen(command, stdout=log, stderr=log, **options))
        return self.processes[-1]

    def serve(self, *arguments):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        return self.spawn(*arguments or ["serve"], "--host", "127.0.0.1", "--port", self.port)

    def get(self, path, **headers):
        return httpx2.get(self.url + path, headers=headers, timeout=60, trust_env=False)

    def is_ready(self):
        with suppress(httpx2.TransportError):
            return self.get("/readyz").status_code == 200

    def take_keys_from(self, other):
        (self.home / "keys").mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("keys/site", "keys/secrets"):
            (self.home / name).write_bytes((other.home / name).read_bytes())

    def sql(self, statement):
        if url := self.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                cursor = database.execute(statement)
                return [row[0] for row in cursor] if cursor.description else None
        with closing(sqlite3.connect(self.home / "office.sqlite3", timeout=30)) as database:
            return [row[0] for row in database.execute(statement)]

    def kill(self):
        for process in self.processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        if self.log.exists():
            notable = [line[:500] for line in self.log.read_text().splitlines() if '"INFO"' not in line]
            print(self.folder.name, *notable[-12:], sep="\n")


class Database:
    """One of its own, with an owner and a plain role."""

    def __init__(self, server):
        self.name = name = f"office_{uuid4().hex[:8]}"
        with psycopg.connect(server.url, autocommit=True) as superuser:
            superuser.execute(f"CREATE ROLE {name} LOGIN; CREATE ROLE {name}_owner LOGIN")
            superuser.execute(f"CREATE DATABASE {name} OWNER {name}_owner")
        place = server.url.partition("@")[2].removesuffix("postgres") + name
        self.as_office, self.as_owner = f"postgres://{name}@{place}", f"postgres://{name}_owner@{place}"


class Bucket:
    def __init__(self, server):
        session = boto3.Session("id", "hush", region_name="us-east-1")
        self.bucket = session.resource("s3", endpoint_url=server.url).create_bucket(Bucket=uuid4().hex)
        place = {"AWS_ENDPOINT_URL": server.url, "STAFFROOM_FILES": f"s3://{self.bucket.name}/ours"}
        self.environment = CREDENTIALS | place

    def contents(self):
        return {each.key: each.get()["Body"].read() for each in self.bucket.objects.all()}


def until(condition):
    """Whatever it first gives that is true. The limit is only there to end a test that has failed."""
    deadline = time.monotonic() + 180
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.2)
    return found
