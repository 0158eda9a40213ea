"""Files of figures, and what is made of them."""

from agents.llm.scripted import Scripted
from agents.skills.skill import Brief, Reference
from agents.skills.variances import SKILL
from tests.agents.documents.files import only


def _bytes(data):
    return data.encode() if isinstance(data, str) else data


def brief(budget=None):
    references = {"budget": Reference(name="plan.csv", data=_bytes(budget))} if budget else {}
    return Brief(company="Crumb Bakery", references=references)


def read(data, budget=None, name="figures.csv", script=None):
    return SKILL.read(only(_bytes(data), name), brief(budget), Scripted(script))


def told(reading):
    """Such as "Rent 50/60 adverse", after a question mark if it is a line to check."""
    assert not reading.left_out
    shape = "{line} {budget}/{actual} {verdict}"
    return [
        "? " * bool(line.unsure) + shape.format(**line.values).replace(".00", "") for line in reading.lines
    ]
