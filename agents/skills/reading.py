"""One document, read for one job: the skill finds the facts, code does the sums, and any prose follows."""

from collections.abc import Sequence

from agents.documents.document import Document
from agents.fields import Field, Values
from agents.jobs.formulas import totals_its_lines, work_out
from agents.jobs.job_file import JobFile
from agents.llm.prompt import Model
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Brief, Line, Reading, Surroundings
from agents.writing.composing import with_prose


def read_for(job: JobFile, document: Document, around: Surroundings, model: Model) -> Reading:
    found = SKILLS[job.skill].read(document, Brief.of(job, around), model)
    reading = worked_out(job.fields, found)
    return with_prose(job, reading, around, model) if job.writes and not reading.left_out else reading


def worked_out(fields: Sequence[Field], reading: Reading) -> Reading:
    """With exactly these fields, and each formula's result. A result is in doubt if any part of it is."""
    by_name = {field.name: field for field in fields}
    values = _only([f for f in fields if not (f.per_line and reading.lines)], reading.values)
    lines = [_only([f for f in fields if f.per_line], line.values) for line in reading.lines]
    unsure = [name for name in reading.unsure if reading.left_out or name in by_name]
    doubts = [[name for name in line.unsure if name in by_name] for line in reading.lines]

    def settle(field: Field, into: Values, doubted: list[str], rows: list[Values], parts: set[str]) -> None:
        if field.formula:
            into[field.name] = work_out(field, by_name, rows)
        is_doubted = field.fault(into[field.name]) or (field.formula and parts & set(field.formula.of))
        if is_doubted and field.name not in doubted:
            doubted.append(field.name)

    for field in fields:
        if field.per_line and lines:
            for line, doubted in zip(lines, doubts, strict=True):
                settle(field, line, doubted, [values | line], {*unsure, *doubted})
        elif totals_its_lines(field, by_name):
            settle(field, values, unsure, lines, set(unsure).union(*doubts))
        else:
            settle(field, values, unsure, [values], set(unsure))
    settled = (Line(values=line, unsure=tuple(doubted)) for line, doubted in zip(lines, doubts, strict=True))
    return reading.model_copy(update={"values": values, "unsure": tuple(unsure), "lines": tuple(settled)})


def _only(fields: Sequence[Field], values: Values) -> Values:
    return {field.name: values.get(field.name) for field in fields}
