import tomllib
from pathlib import Path

import pytest

from tests.agents.skills.variances.books import read, told

FILES = tomllib.loads(Path(__file__).with_name("exports.toml").read_text(encoding="utf-8"))["files"]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file["name"])
def test_an_accounts_programs_export_is_read(file):
    lines = told(read(file["text"], file.get("budget"), file["name"]))

    assert ["?" if line.startswith("?") else line for line in lines] == file["answer"]


def test_a_comparison_whose_actual_figures_cannot_be_found_goes_to_a_person():
    reading = read("Line,Budget,Outcome,Variance\nRent,50,60,10\nWages,70,70,0")

    assert reading.left_out
    assert reading.unsure
