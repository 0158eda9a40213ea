import tomllib
from pathlib import Path

import pytest

from agents.llm.builtin import BuiltIn
from agents.skills.variances import SKILL
from tests.agents.documents.files import only
from tests.agents.skills.variances.books import brief, told

FILES = tomllib.loads(Path(__file__).with_name("post.toml").read_text(encoding="utf-8"))["files"]


@pytest.mark.real_model
def test_varied_files_on_the_built_in_model():
    missed = {}
    for file in FILES:
        reading = SKILL.read(only(file["text"].encode(), file["name"]), brief(file.get("budget")), BuiltIn())
        lines = [reading.left_out] if reading.left_out else told(reading)
        if ["?" if line.startswith("?") else line for line in lines] != file["answer"]:
            missed[file["name"]] = (lines, reading.warning)
    assert not missed
