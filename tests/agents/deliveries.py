"""Dot logs deliveries. Her skill reads "3 of 5 hinges" as a line, and needs no model."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from agents.fields import Field, Formula
from agents.jobs.job_file import JobFile
from agents.samples.mailbox import SampleFile
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Line, Reading, Skill
from probation.decisions import approve
from tests import cast

FIELDS = (
    Field(name="supplier", label="Supplier", type="name"),
    Field(name="item", label="Item", type="text", per_line=True),
    Field(name="ordered", label="Ordered", type="number", per_line=True),
    Field(name="delivered", label="Delivered", type="number", per_line=True),
    Field(
        name="short",
        label="Short by",
        type="number",
        per_line=True,
        formula=Formula(how="difference", of=("ordered", "delivered")),
    ),
)
REPLY = Field(name="reply", label="Reply", type="reply")


def read(document, brief, model):
    """A question mark after a line puts its count in doubt."""
    lines = [
        Line(values={"delivered": got, "ordered": asked, "item": item}, unsure=("delivered",) * len(doubt))
        for got, asked, item, doubt in re.findall(r"(\d+) of (\d+) (\w+)(\??)", document.text)
    ]
    if not lines:
        return Reading(values={}, left_out="It is not a delivery note.")
    points = tuple(f"We have {line.values['delivered']} {line.values['item']}." for line in lines)
    return Reading(values={"supplier": "Oakyard"}, lines=lines, points=points)


def note(*lines, heading="Delivery"):
    return SampleFile("note.txt", "\n".join([heading, *lines]).encode())


def approved(work, *, by):
    request = cast.waiting(work)
    approve(request, request.digest, by=by)
    cast.settle()
    work.refresh_from_db()
    return request


@pytest.fixture
def hire_dot(job, owner, monkeypatch):
    def hire(skill=None, **changes):
        plain = Skill(folder=Path("deliveries"), read=read)
        monkeypatch.setitem(SKILLS, "deliveries", replace(plain, **skill or {}))
        lines = {"name": "Dot", "skill": "deliveries", "fields": FIELDS, "priorities": ("delivered",)}
        return cast.clear(cast.hire(JobFile(**dict(job) | lines | changes), by=owner))

    return hire
