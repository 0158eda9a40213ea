"""Reading a page that is typed as text, for a job that is written on one line."""

from dataclasses import replace

from agents.llm.scripted import Scripted
from agents.skills.described.reader import read_described
from benchmarks.described.cases import brief_of
from tests.agents.skills.invoices.pages import document, never_asked


def read(page, job, script=never_asked, **told):
    source = document(page) if isinstance(page, str) else page
    return read_described(source, replace(brief_of(job), **told), Scripted(script))


def lines(reading):
    assert not reading.warning
    return [tuple(line.values.values()) for line in reading.lines]


def guesses(prompt):
    """A weak model, which takes the first of any choices and can copy nothing out."""
    choices = prompt.answer.model_json_schema()["properties"]["answer"].get("enum", ["not stated"])
    return {"answer": choices[0]}
