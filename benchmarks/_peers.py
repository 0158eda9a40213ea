"""Other people's programs, each in an environment of its own."""

import subprocess
import sys
import venv
from pathlib import Path

from platformdirs import user_cache_path

WARRANTD = ("warrantd==0.5.0",)
LANGGRAPH = (
    "langgraph==1.3.6",
    "langgraph-checkpoint-sqlite==3.2.0",
    "langgraph-checkpoint-postgres==3.3.1",
    "psycopg[binary]",
)


def python_with(packages: tuple[str, ...]) -> Path:
    home = user_cache_path("staffroom", appauthor=False) / "peers" / packages[0].partition("=")[0]
    python = home / "bin" / "python"
    if not python.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True, stdout=sys.stderr)
    return python
