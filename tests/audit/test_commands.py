import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from django.db import OperationalError, connection

from audit import commands
from ledger.models import Entry
from tests.audit.packs import check, export_files, zipped

VERIFIED = "Nothing was changed, and the rules were kept. The pack is verified."


def export(*arguments):
    return CliRunner().invoke(commands.export, list(map(str, arguments)), obj=lambda: None)


def verify(*arguments):
    return CliRunner().invoke(commands.verify, list(map(str, arguments)))


def test_export_takes_dates_as_people_type_them(owner, tmp_path):
    result = export("--out", tmp_path / "pack.zip", "--from", "1/7/2026", "--to", "2026-09-30")

    assert result.exit_code == 0
    assert str(check((tmp_path / "pack.zip").read_bytes()).period) == "1 July 2026 to 30 September 2026"
    assert Entry.objects.get(kind="pack.exported").facts == {"first": "2026-07-01", "last": "2026-09-30"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--from", "soon"], "Enter a real date"),
        (["--from", "2026-07-02", "--to", "2026-07-01"], "ends before it starts"),
        (["--out", "no/such/folder/pack.zip"], "cannot be written"),
    ],
)
def test_export_refuses_plainly_and_leaves_nothing(owner, tmp_path, arguments, words):
    result = export("--out", tmp_path / "pack.zip", *arguments)
    assert (result.exit_code, words in result.output, list(tmp_path.iterdir())) == (1, True, [])
    assert not Entry.objects.filter(kind="pack.exported").exists()


def test_export_says_so_when_the_database_is_busy(owner, tmp_path):
    def locked(*_):
        raise OperationalError("database is locked")

    with connection.execute_wrapper(locked):
        result = export("--out", tmp_path / "pack.zip")

    assert (result.exit_code, result.output) == (
        1,
        "Error: The database cannot be used: database is locked\n",
    )


def test_export_with_no_office(db, tmp_path):
    assert "There is no office" in export("--out", tmp_path / "pack.zip").output


def test_verify_takes_a_file_or_the_text_itself(owner, tmp_path):
    files = export_files()
    (pack := tmp_path / "pack.zip").write_bytes(zipped(files))
    for option, name in (("--key", "verifier-key"), ("--since", "checkpoint")):
        (tmp_path / name).write_bytes(files[name])
        for given in (tmp_path / name, files[name].decode().strip()):
            assert verify(pack, option, given).output.startswith(VERIFIED)
        assert verify(pack, option, "x" * 5000).exit_code == 1


def test_verify_exits_one_for_what_is_not_a_pack(tmp_path):
    (tmp_path / "empty.zip").touch()
    for name, words in (
        ("empty.zip", "not a zip"),
        ("absent.zip", "cannot be opened"),
        (".", "is a folder"),
    ):
        result = verify(tmp_path / name)
        assert (result.exit_code, words in result.output) == (1, True)


def test_verify_needs_no_django_and_makes_no_data_folder(owner, tmp_path):
    (pack := tmp_path / "pack.zip").write_bytes(zipped(export_files()))
    program = "import sys; sys.modules['django'] = None; from staffroom.cli import main; main()"
    environment = os.environ | {"STAFFROOM_HOME": str(tmp_path / "home")}
    done = subprocess.run(
        [sys.executable, "-c", program, "verify", pack], env=environment, capture_output=True
    )

    assert (done.returncode, b"consistent, origin not checked" in done.stdout) == (0, True)
    assert list(tmp_path.iterdir()) == [pack]
