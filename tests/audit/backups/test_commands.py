"""Backing up and restoring as people do it, on whichever database the tests are run with."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.db import connection

from audit.backups import archive
from tests.audit.packs import check, lines, problem, unzipped
from tests.browser.office import Office
from tests.ledger.triggers import database_url


@pytest.fixture
def elsewhere(committed_db, tmp_path):
    """An empty data folder and database."""
    office, name = Office(tmp_path, browser=None), f"restored_{uuid4().hex}"
    if on_postgresql := connection.vendor == "postgresql":
        connection.cursor().execute(f"CREATE DATABASE {name}")
        office.environment["DATABASE_URL"] = urlsplit(database_url())._replace(path=name).geturl()
    yield office
    office.kill()
    if on_postgresql:
        connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def backup(committed_db, approved, tmp_path):
    here = Office(tmp_path, browser=None)
    here.environment = committed_db
    taken = here.run("backup", "--out", "backup.zip")
    assert "holds the office's keys" in taken.stdout, taken.stderr
    return tmp_path / "backup.zip"


def exported(office):
    assert office.run("export", "--out", "pack.zip").stderr == ""
    return unzipped((office.folder / "pack.zip").read_bytes())


def test_an_office_comes_back_and_says_what_was_lost(elsewhere, backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert elsewhere.run("restore", backup).stderr == ""
    before = exported(elsewhere)
    assert any(name.startswith("documents/") for name in before)

    assert "Add --replace" in elsewhere.run("restore", backup).stderr
    elsewhere.start()
    assert "is in use" in elsewhere.run("restore", backup, "--replace").stderr
    elsewhere.kill()
    assert "What was here before is in" in elsewhere.run("restore", backup, "--replace").stdout

    after = exported(elsewhere)
    [restored] = [entry for entry in lines(after) if entry["kind"] == "office.restored"]
    assert restored["facts"]["lost"]["size"] >= len(lines(before))
    assert "is verified" in check(after, key=before["verifier-key"].decode()).headline
    assert "rewritten" in problem(after, since=before["checkpoint"].decode())
    assert any((elsewhere.folder / "home").glob("replaced_*/files/*/*"))


@pytest.mark.parametrize(
    ("sql", "refusal"),
    [
        (
            "INSERT INTO django_migrations (app, name, applied) VALUES ('audit', '9999', '2030-01-01')",
            "newer",
        ),
        (
            "DELETE FROM ledger_detail WHERE entry_id = (SELECT MIN(id) FROM ledger_entry)",
            "ledger in this backup",
        ),
    ],
)
def test_a_bad_backup_changes_nothing(elsewhere, backup, tmp_path, sql, refusal):
    (folder := tmp_path / "unpacked").mkdir()
    with backup.open("rb") as file:
        names = archive.unpack(file, folder).files
    with closing(sqlite3.connect(folder / archive.DATABASE)) as database, database:
        database.execute(sql)
    with backup.open("wb") as file:
        archive.write(file, [(name, folder / name) for name in names], datetime.now(UTC))

    assert refusal in elsewhere.run("restore", backup).stderr
    assert not (tmp_path / "home" / "files").exists()
