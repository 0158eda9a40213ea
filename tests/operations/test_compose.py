"""The compose file's own commands, as plain processes on hosts that share no folder."""

import json
import os
import re
import signal
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
import yaml
from redis import Redis

from benchmarks._services import postgres_program
from benchmarks.faults.browser import Browser
from tests import cast
from tests.model_server import ModelServer
from tests.operations.hosts import ROOT, until
from tests.operations.test_probes import figures

TEXT = (ROOT / "docker" / "compose.yaml").read_text()
PASSWORD, TOKEN = "not-for-the-log", "twenty-or-more-characters"
SERVICES = yaml.safe_load(re.sub(r"\$\{\w+:\?.*?\}", PASSWORD, TEXT))["services"]
WORKERS = ("actions", "worker", "models", "beat")
WAITING = "SELECT id FROM probation_request WHERE state = 'waiting'"


def test_no_password_has_a_default_and_only_the_migration_is_the_owner():
    assert set(re.findall(r"\$\{\w+(..)", TEXT)) == {":?"}
    assert [name for name, service in SERVICES.items() if "staffroom_owner" in str(service)] == ["migrate"]
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == ["migrate"]


class Firm:
    def __init__(self, host, postgres, redis, bucket):
        places = {"postgres:5432": postgres.url.split("@")[1].split("/")[0], "redis:6379": redis.url[8:-2]}
        self.hosts = {}
        for name in ("migrate", "web", *WORKERS):
            given = {key: value for key, value in SERVICES[name]["environment"].items() if value}
            environment = {key: _swapped(value, places) for key, value in given.items()} | bucket.environment
            self.hosts[name] = host(name, STAFFROOM_METRICS_TOKEN=TOKEN, **environment)
        self.web = self.hosts["web"]

        roles = [
            postgres_program("psql"),
            postgres.url,
            "-vON_ERROR_STOP=1",
            "-qf",
            ROOT / "docker/roles.sql",
        ]
        subprocess.run(roles, env=SERVICES["postgres"]["environment"], check=True)
        Redis.from_url(redis.url).config_set("requirepass", PASSWORD)
        redis.command = [*redis.command, *SERVICES["redis"]["command"][1:]]

    def words(self, name, words):
        here = self.hosts[name]
        places = {"/tmp/alive": str(here.folder / "alive"), "127.0.0.1:8000": f"127.0.0.1:{here.port}"}
        return [_swapped(word, places) for word in words]

    def command(self, name):
        program, *arguments = self.words(name, SERVICES[name]["command"])
        assert program == "staffroom"
        return arguments

    def is_healthy(self, name):
        how, *test = self.words(name, SERVICES[name]["healthcheck"]["test"])
        path = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
        return not subprocess.run(test, shell=how == "CMD-SHELL", env=path, capture_output=True).returncode

    def metrics(self):
        return figures(self.web.get("/metrics", Authorization=f"Bearer {TOKEN}").text)


def _swapped(text, places):
    for old, new in places.items():
        text = text.replace(old, new)
    return text


@pytest.mark.production
def test_an_invoice_goes_from_upload_to_verified_pack(host, postgres, redis, bucket):
    firm = Firm(host, postgres, redis, bucket)
    web, first = firm.web, firm.hosts["migrate"]
    assert "staffroom migrate --grant staffroom" in web.refuses("serve", "--port", 0)
    first.must(*firm.command("migrate"))
    assert "are not this office's. Copy keys/site and keys/secrets" in web.refuses("serve", "--port", 0)
    for each in firm.hosts.values():
        each.take_keys_from(first)
    link = web.must("link").strip()

    with ModelServer() as model:
        ivy = web.step("employ_ivy", model.url)
        assert not any(map(firm.is_healthy, WORKERS))
        assert "Start `staffroom beat`, `staffroom worker actions`" in web.refuses("doctor")
        web.serve(*firm.command("web"))
        for name in WORKERS:
            firm.hosts[name].spawn(*firm.command(name))
        until(lambda: all(map(firm.is_healthy, ("web", *WORKERS))))

        browser = Browser([web.port])
        login = {"login": "olive@hartleyfinch.example", "password": cast.PASSWORD}
        assert browser.press(browser.open("/sign-in/"), "Sign in", **login)
        invoices = cast.invoices(8, seed=21)

        def give(invoice):
            upload = {"files": (invoice.name, invoice.data)}
            assert browser.press(browser.open(f"/agents/{ivy}/work/"), "Give these", upload)

        def approve(request):
            assert browser.press(browser.open(f"/inbox/{request}/"), "Approve")
            until(lambda: web.sql(f"SELECT state FROM probation_request WHERE id = '{request}'") == ["done"])

        for invoice in invoices[:3]:
            give(invoice)
        one, two, three = until(lambda: len(waiting := web.sql(WAITING)) == 3 and waiting)

        # Every thread of the model queue is stuck, and more work waits behind them.
        model.answering.clear()
        asked = len(model.requests)
        for invoice in invoices[3:]:
            give(invoice)
        until(lambda: len(model.requests) >= asked + 4 and firm.metrics()["tasks_due", "models"])
        approve(one)

        redis.process.send_signal(signal.SIGSTOP)  # it takes connections, and never answers
        approve(two)
        redis.stop()
        again = Browser([web.port])
        assert again.press(again.open("/sign-in/"), "Sign in", **login)
        approve(three)
        assert len(web.sql("SELECT id FROM agents_row")) == 3

        redis.start()
        postgres.restart()
        model.answering.set()
        until(lambda: len(web.sql(WAITING)) == 5)
        Redis.from_url(web.environment["REDIS_URL"]).flushall()

        firm.hosts["beat"].must("rotate-key")  # the pack is signed on another host
        assert browser.press(browser.open("/packs/"), "Make the pack")
        download = until(lambda: browser.open("/packs/").html.css_first("a[id^=download-]"))
        (web.folder / "pack.zip").write_bytes(browser.client.get(web.url + download.attrs["href"]).content)
        assert "the rules were kept" in web.must("verify", "pack.zip")

        for _ in range(20):  # each on a new connection, so both processes answer some
            web.get("/healthz")
        assert {firm.metrics()["http_response_seconds_count", "2xx", "healthz"] for _ in range(5)} == {20}
        assert (firm.metrics()["requests", "waiting"], firm.metrics()["stopped",]) == (5, 0)
        assert "ok       role" in web.must("doctor")
        web.get(link[link.index("/join/") :])

        for each in firm.hosts.values():
            for process in each.processes:
                process.terminate()
                assert process.wait() == 0

    assert f"ours/files/{(digest := sha256(invoices[0].data).hexdigest())[:2]}/{digest}" in bucket.contents()
    assert not any(path for each in firm.hosts.values() for path in each.home.glob("files/*"))
    assert {path.name for each in firm.hosts.values() for path in each.home.glob("keys/*")} == {
        "site",
        "secrets",
    }
    logs = "".join(firm.hosts[name].log.read_text() for name in ("web", *WORKERS))
    lines = [json.loads(line) for line in logs.splitlines() if not line.startswith("worker: Warm") and line]
    assert len({line["process"] for line in lines if line.get("view")}) == 2
    private = (PASSWORD, TOKEN, "right-key", link.split("/")[-2], *login.values(), invoices[0].name)
    assert [secret for secret in private if secret in logs] == []
