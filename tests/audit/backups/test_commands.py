"""Backing up and restoring, on whichever database the tests are run with."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest
from click.testing import CliRunner
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from audit.backups import archive, commands, restoring, staging
from audit.backups.restores import restores
from audit.watching import checks, kept_copy
from ledger.models import Detail, Entry
from ledger.sealing import seal
from office import files, folder
from office.errors import RefusedError
from office.models import StoredFile
from tests.audit.packs import check, export_files, lines, problem
from tests.audit.watching.test_checks import sign
from tests.browser.office import Office


def run(command, *arguments):
    """Django is already started, so there is no office to open."""
    return CliRunner().invoke(command, list(map(str, arguments)), obj=lambda **options: None)


@pytest.fixture(autouse=True)
def _real_settings_in_the_scratch_folder(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "staffroom.settings")


@pytest.fixture
def backup(committed_db, owner, tmp_path):
    assert "holds the office's keys" in run(commands.backup, "--out", tmp_path).stdout
    [written] = tmp_path.iterdir()
    return written


@pytest.fixture
def home(backup, settings, tmp_path):
    """Once the backup is taken, this process moves to an empty data folder and database."""
    (home := tmp_path / "home").mkdir()
    settings.STAFFROOM_HOME, settings.MEDIA_ROOT = home, home / "files"
    old, new = connection.settings_dict["NAME"], home / archive.DATABASE
    if on_postgresql := connection.vendor == "postgresql":
        connection.cursor().execute(f"CREATE DATABASE {(new := f'restored_{uuid4().hex}')}")

    def move_to(database):
        connection.close()
        connection.settings_dict["NAME"] = database
        folder._lock.cache_clear()

    move_to(new)
    yield home
    move_to(old)
    if on_postgresql:
        connection.cursor().execute(f"DROP DATABASE {new} WITH (FORCE)")


def damaged(backup):
    (unpacked := backup.with_name("damaged")).mkdir()
    with backup.open("rb") as file:
        names = archive.unpack(file, unpacked).files
    with closing(sqlite3.connect(unpacked / archive.DATABASE)) as database, database:
        database.execute("DELETE FROM ledger_detail WHERE entry_id = (SELECT MIN(id) FROM ledger_entry)")
    with (copy := unpacked.with_suffix(".zip")).open("wb") as file:
        archive.write(file, [(name, unpacked / name) for name in names], timezone.now())
    return copy


def test_an_office_comes_back_and_says_what_was_lost(committed_db, approved, backup, home):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert run(commands.restore, "absent.zip").stderr.startswith("Error: No such file or directory: absent")
    assert run(commands.restore, damaged(backup)).stderr.startswith("Error: The ledger in this backup")
    assert not (home / "files").exists()

    assert run(commands.restore, backup).stderr == ""
    assert not any(home.glob("replaced_*"))
    before = export_files()
    assert any(name.startswith("documents/") for name in before)

    assert "Add --replace" in run(commands.restore, backup).stderr
    (home / archive.DATABASE).touch()  # as an office that moved to PostgreSQL leaves it
    said = run(commands.restore, backup, "--replace").stdout
    assert ("What was here before" in said, "schema" in said) == (True, connection.vendor == "postgresql")

    after = export_files()
    [restored] = [entry for entry in lines(after) if entry["kind"] == "office.restored"]
    assert restored["facts"]["lost"]["size"] >= len(lines(before))
    assert "is verified" in check(after, key=before["verifier-key"].decode()).headline
    assert "rewritten" in problem(after, since=before["checkpoint"].decode())
    assert any(home.glob("replaced_*/files/*/*"))
    assert any(home.glob(f"replaced_*/{archive.DATABASE}"))


def test_a_newer_backup_is_refused(db):
    MigrationRecorder(connection).record_applied("audit", "9999")
    with pytest.raises(RefusedError, match="newer Staffroom"):
        staging.migrate()


def test_replacing_another_office_loses_nothing_of_this_one(committed_db, owner, settings, tmp_path):
    ours = seal().note
    shutil.copytree(settings.STAFFROOM_HOME / "keys", tmp_path / "keys")
    assert restoring.last_checkpoint_of(tmp_path) == ours
    (tmp_path / "keys" / "site").write_text("5e" * 32)
    assert restoring.last_checkpoint_of(tmp_path) is None


def test_a_folder_that_another_process_has_open_is_not_restored(settings, tmp_path):
    office = Office(tmp_path, browser=None)
    office.environment["STAFFROOM_HOME"] = str(settings.STAFFROOM_HOME)
    assert "is in use" in office.run("restore", __file__, "--replace").stderr


def test_a_backup_that_was_unzipped_by_hand_counts_as_a_restore_once(backup, owner, settings):
    shutil.unpack_archive(backup, unzipped := backup.with_name("unzipped"))
    settings.STAFFROOM_HOME = unzipped
    for _ in range(2):
        checks.check_fully()
        assert [restore.by_hand for restore in restores()] == [False]
        sign(owner)
        (unzipped / kept_copy.NAME).unlink()


def test_a_backup_says_what_it_could_not_save(committed_db, owner, tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "files"
    lost, changed, erased, _ = (files.store(f"{name}.txt", name.encode()) for name in "abcd")
    StoredFile.objects.filter(pk=erased.pk).update(erased=True)
    for stored in (lost, erased):
        (settings.MEDIA_ROOT / files.path_of(stored)).unlink()
    (settings.MEDIA_ROOT / files.path_of(changed)).write_text("x")
    Detail.objects.filter(pk=Entry.objects.earliest("pk").pk).delete()

    taken = run(commands.backup, "--out", tmp_path / "backup.zip")
    assert "lost or damaged 2 stored files, including a.txt, b.txt." in taken.stderr
    assert (taken.exit_code, "will refuse this backup" in taken.stderr) == (1, True)
    assert "already exists" in run(commands.backup, "--out", tmp_path / "backup.zip").stderr
    assert "There is no folder" in run(commands.backup, "--out", tmp_path / "absent" / "backup.zip").stderr


def test_a_backup_that_is_stopped_leaves_no_copy_of_the_keys(committed_db, owner, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "copytree", lambda *paths: os.kill(os.getpid(), signal.SIGTERM))
    assert "Aborted" in run(commands.backup, "--out", tmp_path).stderr
    assert not any(tmp_path.iterdir())


def test_a_full_disk_is_named(committed_db, owner, tmp_path, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite copies its own file.")

    def connect(path, really=sqlite3.connect):
        (copy := really(path)).execute("PRAGMA max_page_count = 2")
        return copy

    monkeypatch.setattr(sqlite3, "connect", connect)
    assert "disk is full\nNo backup was written." in run(commands.backup, "--out", tmp_path).stderr
