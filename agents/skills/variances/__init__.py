"""The skill of setting actual figures against a budget."""

from pathlib import Path

from agents.skills.skill import Skill
from agents.skills.variances.fields import FIELDS
from agents.skills.variances.reader import BUDGET, read_variances
from agents.skills.variances.reporting import report
from agents.skills.variances.varying import vary

SKILL = Skill(
    folder=Path(__file__).parent,
    fields=FIELDS,
    needs=(BUDGET,),
    read=read_variances,
    vary=vary,
    report=report,
)
