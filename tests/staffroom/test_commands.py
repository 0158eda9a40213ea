"""The command line, run as people run it: in a process of its own, on a data folder of its own."""

import json
import socket
import urllib.error
import urllib.request
from zipfile import ZipFile

import pytest

from staffroom import server
from tests import cast
from tests.browser.office import Office


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path, browser=None)
    office.environment["STAFFROOM_MODELS"] = str(tmp_path / "models")
    yield office
    office.kill()


def status(url, **headers):
    try:
        return urllib.request.urlopen(urllib.request.Request(url, headers=headers)).status
    except urllib.error.HTTPError as error:
        return error.code


def test_serve_needs_nothing_and_is_closed_by_default(office):
    office.start()

    assert status(f"{office.url}/healthz") == 200
    assert status(f"{office.url}/static/staffroom.css") == 200
    assert status(office.printed_link()) == 200
    assert status(f"{office.url}/healthz", Host="elsewhere.example") == 400
    assert status(f"{office.url}/sign-in/", **{"Content-Length": str(2**31)}) == 413
    home = office.folder / "home"
    assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_an_answer_is_not_held_back_to_fill_a_packet():
    with server._listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
    with accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_port_in_use_is_named(office):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = office.run("serve", "--port", taken.getsockname()[1])
    assert (result.returncode, "Choose another with --port" in result.stderr) == (1, True)


def test_the_sample_office_keeps_the_rules_and_is_made_once(office):
    assert office.run("demo").returncode == 0
    assert "already holds an office" in office.run("demo").stderr
    assert "/join/" in office.run("link", "Olive@hartleyfinch.example").stdout

    assert office.run("export", "--out", "pack.zip").returncode == 0
    verified = office.run("verify", "pack.zip")
    assert (verified.returncode, "the rules were kept" in verified.stdout) == (0, True)
    assert ZipFile(office.folder / "pack.zip").read("entries.jsonl").count(b'"freedom.promoted"') == 1


def test_read_and_verify_open_no_office(office):
    [sample] = cast.invoices(1)
    (office.folder / "a.pdf").write_bytes(sample.data)

    read, missing = map(
        json.loads, office.run("read", "--company", cast.COMPANY, "a.pdf", "b.pdf").stdout.splitlines()
    )
    assert (read["file"], read["gross"], missing["kind"]) == ("a.pdf", sample.answers[0].gross, "unreadable")
    assert office.run("verify", "a.pdf").returncode == 1
    assert [path.name for path in office.folder.iterdir()] == ["a.pdf"]


def test_a_pack_is_never_written_over_a_backup(office):
    with ZipFile(office.folder / "office.zip", "w") as backup:
        backup.writestr("backup.json", "{}")

    assert "is a backup" in office.run("export", "--out", "office.zip").stderr
    assert "is a backup, not a pack" in office.run("verify", "office.zip").stderr


def test_a_mistyped_key_file_is_not_taken_for_a_bad_pack(office):
    assert "no file called kye.txt" in office.run("verify", "pack.zip", "--key", "kye.txt").stderr


def test_a_damaged_database_is_named(office):
    (office.folder / "home").mkdir()
    (office.folder / "home" / "office.sqlite3").write_text("not a database" * 100)

    assert "The database cannot be used" in office.run("export", "--out", "pack.zip").stderr
