"""The benchmark's jobs and documents, which are model-written and model-labelled.

A job is what it reads and then its fields; `*` marks one that repeats. A case is `=== job | form`, a line of
answers in field order with `//` before each of the document's lines, a blank line, and the page.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from agents.documents.document import Document
from agents.fields import Field, FieldType, Values
from agents.skills.skill import Brief
from benchmarks.described import files

HERE = Path(__file__).parent
COMPANY = "Greaves Joinery"


@dataclass(frozen=True)
class Case:
    brief: Brief
    document: Document
    values: Values
    lines: list[Values]

    @property
    def is_work(self) -> bool:
        return any(self.values.values()) or bool(self.lines)


def brief_of(job: str) -> Brief:
    reads, *fields = job.split(" | ")
    return Brief(COMPANY, reads=reads, fields=tuple(_field(*each.split(":")) for each in fields))


def load(name: str, only: str = "") -> Iterator[Case]:
    """Every case in a file, or those of one job."""
    briefs = {brief.reads: brief for brief in map(brief_of, _text("jobs").splitlines())}
    for block in _text(name).split("=== ")[1:]:
        heading, answers, _, page = block.split("\n", 3)
        reads, form = heading.split(" | ")
        if only and reads != only:
            continue
        brief, (once, *lines) = briefs[reads], answers.split(" // ")
        document = files.document(form, page.rstrip())
        yield Case(
            brief, document, _values(brief, once, False), [_values(brief, line, True) for line in lines]
        )


def _text(name: str) -> str:
    return (HERE / f"{name}.txt").read_text(encoding="utf-8")


def _field(label: str, kind: str, choices: str = "") -> Field:
    plain = label.removeprefix("*")
    options = tuple(filter(None, choices.split(",")))
    name = plain.lower().replace(" ", "_")
    return Field(name=name, label=plain, type=FieldType(kind), choices=options, per_line=plain != label)


def _values(brief: Brief, answers: str, per_line: bool) -> Values:
    names = [field.name for field in brief.fields if field.per_line == per_line]
    return {
        name: None if value == "-" else value for name, value in zip(names, answers.split(" | "), strict=True)
    }
