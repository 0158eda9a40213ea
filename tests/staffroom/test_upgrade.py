"""A sample office that an earlier release stored opens whole, carries on, and still verifies."""

import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.browser.office import Office

HERE = Path(__file__).parent


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0", "0.3.0"])
def test_an_office_from_an_earlier_release(tmp_path, release):
    office = Office(tmp_path, browser=None)
    with tarfile.open(HERE / f"office-{release}.tar.xz") as archive:
        archive.extractall(tmp_path / "home", filter="data")
    command = [sys.executable, "-m", "tests.staffroom.after_upgrade"]
    used = subprocess.run(
        command, env=office.environment, cwd=HERE.parents[1], capture_output=True, text=True
    )

    assert used.returncode == 0, used.stderr
    assert office.run("export", "--out", "pack.zip").returncode == 0
    assert office.run("verify", "pack.zip").returncode == 0
