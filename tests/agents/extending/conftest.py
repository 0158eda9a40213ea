import importlib
import shutil
import sys

import pytest

from agents.extending import hooks
from agents.skills.catalogue import SKILLS
from agents.tools.catalogue import TOOLS


class Packages:
    """Puts packages on the path as an installer would, and then has the office start afresh."""

    def __init__(self, site):
        self.site, self.names = site, set()

    def install(self, source, name="extra", files=None, **groups):
        self.names.add(name)
        points = (
            f"[staffroom.{g}]\n" + "".join(f"{n} = {name}:{n}\n" for n in ns) for g, ns in groups.items()
        )
        for path, text in {
            f"{name}.py": f"from pathlib import Path\nfrom staffroom.kit import *\nseen = []\n{source}",
            f"{name}-1.dist-info/METADATA": f"Name: {name}\nVersion: 1\n",
            f"{name}-1.dist-info/entry_points.txt": "".join(points),
            **(files or {}),
        }.items():
            (self.site / path).parent.mkdir(parents=True, exist_ok=True)
            (self.site / path).write_text(text)
        self.restart()

    def uninstall(self, name="extra"):
        shutil.rmtree(self.site / f"{name}-1.dist-info")
        self.restart()

    @property
    def seen(self):
        return sys.modules["extra"].seen

    def restart(self):
        for name in self.names:
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        hooks.installed.cache_clear()
        for catalogue in (TOOLS, SKILLS):
            vars(catalogue).pop("installed", None)


@pytest.fixture
def packages(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield (packages := Packages(tmp_path))
    packages.restart()
