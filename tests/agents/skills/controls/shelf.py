"""Rulebooks and policies, saved as an owner might have them."""

import json
import tomllib
from pathlib import Path

import typst

from agents.llm.scripted import Scripted
from agents.skills.controls import SKILL
from agents.skills.skill import Brief, Reference
from tests.agents.documents.files import only

SHELF = tomllib.loads(Path(__file__).with_name("policies.toml").read_text())
PAGE = '#set page(width: 12cm, height: 14cm, margin: 1.4cm, header: [Internal], numbering: "1")\n'


def saved(text, kind="text"):
    """A PDF is narrow and short, so that its sentences wrap and run over pages."""
    if kind != "pdf":
        return text.encode("cp1252" if kind == "csv" else "utf-8")
    lines = (f"#par({json.dumps(line, ensure_ascii=False)})" for line in text.splitlines() if line)
    return typst.compile((PAGE + "\n".join(lines)).encode(), ignore_system_fonts=True)


def brief(rules, kind="text", listed=()):
    reference = Reference(name=f"rules.{kind}", data=saved(rules, kind))
    return Brief(references={"rulebook": reference}, listed=tuple(listed))


def read(policy, rules, script=None):
    return SKILL.read(only(saved(policy), "policy.txt"), brief(rules), Scripted(script))


def told(reading):
    """Each finding, with a question mark if a person is to check it."""
    return [line.values["finding"] + "?" * bool(line.unsure) for line in reading.lines]
