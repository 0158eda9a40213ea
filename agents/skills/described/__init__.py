"""The skill of reading any document for the fields that an owner has described."""

from pathlib import Path

from agents.skills.described.learning import learn
from agents.skills.described.reader import read_described
from agents.skills.skill import Skill

SKILL = Skill(folder=Path(__file__).parent, read=read_described, learn=learn)
