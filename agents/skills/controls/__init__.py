"""The skill of checking a business's policies against a rulebook."""

from pathlib import Path

from agents.skills.controls.fields import FIELDS
from agents.skills.controls.reader import check_policy
from agents.skills.controls.reporting import report
from agents.skills.controls.rulebook import RULEBOOK
from agents.skills.controls.varying import vary
from agents.skills.skill import Skill

SKILL = Skill(
    folder=Path(__file__).parent,
    fields=FIELDS,
    needs=(RULEBOOK,),
    read=check_policy,
    vary=vary,
    report=report,
    keeps_a_diary=True,
)
