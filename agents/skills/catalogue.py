"""Every skill that a job file can name."""

from importlib import import_module
from pathlib import Path

from agents.extending.catalogue import Catalogue
from agents.extending.skills import checked_skill, missing_skill
from agents.skills.skill import Skill

_BUILT_IN: dict[str, Skill] = {
    card.parent.name: import_module(f"agents.skills.{card.parent.name}").SKILL
    for card in sorted(Path(__file__).parent.glob("*/SKILL.md"))
}

SKILLS = Catalogue(_BUILT_IN, group="staffroom.skills", check=checked_skill, stand_in=missing_skill)
