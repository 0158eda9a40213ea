"""A second document of the same layout, read after a person has put the first right.

The second is a twin made by code: the exam's own changes give the first new names, dates and figures.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from agents.fields import FieldType
from agents.llm.prompt import Model
from agents.skills.described.learning import learn
from agents.skills.described.parties import is_issuer
from agents.skills.described.reader import read_described
from agents.skills.described.wanted import Wanted
from agents.skills.lessons import taught
from agents.skills.skill import Example, Line, Reading
from benchmarks.described.cases import Case
from benchmarks.described.marking import marked
from exams.cases.variant import Variant
from exams.cases.varying import OnThePage


def twin_of(case: Case) -> Case | None:
    """From the same sender. None where there is no value to change."""
    wanted = (Wanted(field, case.brief.reads) for field in case.brief.fields)
    fields = tuple(each.field for each in wanted if not (each.sort is FieldType.NAME and is_issuer(each)))
    piece = Variant(case.document, fields, fields, case.values, case.brief.company, tuple(case.lines))
    twin = OnThePage([piece], Random(1)).disguised(piece)
    values = {name: twin.values.get(name, value) for name, value in case.values.items()}
    lines = [old | new for old, new in zip(case.lines, twin.lines, strict=True)]
    is_changed = (values, lines) != (case.values, case.lines)
    return Case(case.brief, twin.document, values, lines) if is_changed else None


def mark_twins(cases: Sequence[Case], model: Model) -> Counter[str]:
    """A job's documents are corrected together, so one layout's lessons must not spoil another's."""
    tally: Counter[str] = Counter()
    for brief in {case.brief.reads: case.brief for case in cases}.values():
        firsts = [case for case in cases if case.brief.reads == brief.reads and case.is_work]
        lessons = learn(brief, [Example(case.document, _answer(case)) for case in firsts])
        wiser = replace(brief, fields=taught(brief.fields, lessons))
        tally["lessons"] += len(lessons)
        for first in firsts:
            if twin := twin_of(first):
                # As at work, a layout is vouched for if it was read right, and barred if it was corrected.
                before = read_described(first.document, wiser, model)
                score = marked(first, before)
                said = {before.layout.key: score["right"] == score["fields"]} if before.layout else {}
                tally += marked(twin, read_described(twin.document, wiser, model), said)
    return tally


def _answer(case: Case) -> Reading:
    return Reading(values=case.values, lines=tuple(Line(values=line) for line in case.lines))
