"""A business on the morning of Monday 1 March 2027, with the sample calendar."""

from datetime import datetime
from zoneinfo import ZoneInfo

from agents.documents.document import Document
from agents.documents.formats.text import typed_cells
from agents.llm.scripted import Scripted
from agents.skills.bookings import SKILL
from agents.skills.skill import Brief

LONDON = ZoneInfo("Europe/London")


def brief(*rules, listed=()):
    references = {"calendar": SKILL.sample_for(SKILL.needs[0])}
    now = datetime(2027, 3, 1, 8, tzinfo=LONDON)
    return Brief(instructions=rules, now=now, references=references, listed=listed)


def email(words):
    lines = f"Hello,\n\n{words}\n\nThanks,\nAnn Lee".splitlines()
    return Document(name="Email", media_type="text/plain", cells=typed_cells(lines))


def read(words, *rules, listed=()):
    return SKILL.read(email(words), brief(*rules, listed=listed), Scripted())
