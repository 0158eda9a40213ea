"""Reads one document for the fields that the job file describes."""

from contextlib import suppress

from agents.documents.document import Document
from agents.fields import Values
from agents.llm.prompt import Model
from agents.skills.skill import Brief, Reading


def read_described(document: Document, brief: Brief, model: Model) -> Reading:
    if document.problem:
        return Reading(values={}, unsure=tuple(f.name for f in brief.fields[:1]), left_out=document.problem)
    lines = (" ".join(cell.text for cell in line).partition(":") for line in document.lines)
    stated = {label.strip().casefold(): value for label, _, value in lines}
    values: Values = {}
    for field in brief.fields:
        values[field.name] = None
        for label in (field.label, *field.also_called):
            with suppress(KeyError, ValueError):
                values[field.name] = field.parse(stated[label.casefold()])
    return Reading(values=values)
