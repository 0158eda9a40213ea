"""The skill of reading UK new-starter forms and the HMRC starter checklist."""

from dataclasses import replace
from pathlib import Path

from agents.documents.document import Document
from agents.fields import Field, FieldType
from agents.llm.prompt import Model
from agents.skills.described.reader import read_described
from agents.skills.skill import Brief, Reading, Skill

READS = "new starter forms"
FIELDS = (
    Field(name="name", label="Name", type=FieldType.NAME),
    Field(name="ni_number", label="NI number", type=FieldType.NI_NUMBER),
    Field(name="date_of_birth", label="Date of birth", type=FieldType.DATE),
    Field(name="address", label="Address", type=FieldType.TEXT),
    Field(name="start_date", label="Start date", type=FieldType.DATE),
    Field(name="job_title", label="Job title", type=FieldType.TEXT),
    Field(name="statement", label="Starter statement", type=FieldType.CHOICE, choices=("A", "B", "C")),
)
NO_NI_NUMBER = "The form gives no NI number."


def read_form(document: Document, brief: Brief, model: Model) -> Reading:
    """Payroll needs the NI number, so a form without one is always shown to a person."""
    told = replace(brief, reads=brief.reads or READS, fields=brief.fields or FIELDS)
    reading = read_described(document, told, model, is_a_form=not document.mail)
    if reading.left_out or reading.values.get("ni_number", "not asked for") or "ni_number" in reading.unsure:
        return reading
    doubt = {"unsure": (*reading.unsure, "ni_number"), "warning": f"{NO_NI_NUMBER} {reading.warning}".strip()}
    return reading.model_copy(update=doubt)


SKILL = Skill(folder=Path(__file__).parent, fields=FIELDS, read=read_form)
