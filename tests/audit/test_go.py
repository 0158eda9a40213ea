"""An implementation that shares no code with ours accepts a real pack."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from audit.keys.changing import change_key
from tests.audit.packs import export_files

HAS_SUMDB = shutil.which("go") and Path("/usr/share/gocode/src/golang.org/x/mod/sumdb").is_dir()


@pytest.mark.skipif(not (HAS_SUMDB or os.environ.get("SKIP_NOTHING")), reason="Go's sumdb is not installed")
def test_gos_sumdb_accepts_the_checkpoint_and_the_root(files, tmp_path):
    debian = {"GOPATH": "/usr/share/gocode", "GO111MODULE": "off"}  # golang-golang-x-mod-dev
    source = Path(__file__).parent / "go" / "main.go"
    subprocess.run(["go", "build", "-o", tmp_path / "check", source], env=os.environ | debian, check=True)

    def go_accepts(pack):
        for name in ("verifier-key", "checkpoint", "entries.jsonl"):
            (tmp_path / name).write_bytes(pack[name])
        return subprocess.run([tmp_path / "check", tmp_path]).returncode == 0

    assert go_accepts(files)
    assert not go_accepts(files | {"entries.jsonl": files["entries.jsonl"].replace(b"owner", b"Owner", 1)})
    change_key(None, lost=False)
    assert go_accepts(export_files())
