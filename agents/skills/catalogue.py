"""Every skill that a job file can name."""

from importlib import import_module
from pathlib import Path

from agents.skills.skill import Skill

SKILLS: dict[str, Skill] = {
    card.parent.name: import_module(f"agents.skills.{card.parent.name}").SKILL
    for card in sorted(Path(__file__).parent.glob("*/SKILL.md"))
}
