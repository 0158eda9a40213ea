import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/visitor-book"


def python(*arguments, **environment):
    # Its office is its own, whichever database the rest of the tests are on.
    kept = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    ended = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=ROOT, env=kept | environment, capture_output=True, text=True
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr


def test_the_tutorial_shows_all_of_the_examples_code_as_it_is():
    tutorial = (ROOT / "docs/tutorial.md").read_text("utf-8")
    shown = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE))
    assert shown == {name: (EXAMPLE / name).read_text("utf-8") for name in shown}
    code = (path for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml", ".md"))
    assert {path.relative_to(EXAMPLE).as_posix() for path in code if path.stat().st_size} <= shown.keys()


def test_the_tutorial_works_with_the_example_built_and_installed(tmp_path):
    python("pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--target", tmp_path, EXAMPLE)
    python("pytest", "-q", Path(__file__).with_name("following_the_tutorial.py"), PYTHONPATH=str(tmp_path))
