"""Exams that are grown from two of the benchmark's documents, and sat with a model that only guesses."""

from itertools import islice

import pytest

from agents.llm.scripted import Scripted
from agents.skills.described.reader import read_described
from benchmarks.described.cases import load
from exams.cases.growing import grow
from exams.cases.variant import Variant
from exams.marking.examiner import mark
from exams.marking.marks import Response, Score
from tests.agents.skills.described.reading import guesses


@pytest.mark.parametrize(
    ("name", "reads"),
    [
        ("tuning", "energy bills"),
        ("tuning", "hotel confirmations"),
        ("tuning", "meeting minutes"),
        ("tuning", "mileage claims"),
        ("tuning", "shipping notices"),
        ("tuning", "stock counts"),
        ("tuning", "test reports"),
        ("forms", "new starter forms"),
    ],
)
def test_an_honest_reader_passes(name, reads):
    first, second = islice(load(name, reads), 2)
    brief, matters = first.brief, first.brief.fields[:4]
    pieces = [
        Variant(each.document, brief.fields, matters, each.values, brief.company, tuple(each.lines))
        for each in (first, second)
    ]

    def marked(question):
        reading = read_described(question.document, brief, Scripted(guesses))
        return mark(question, Response(**reading.model_dump()), matters)

    cases, _ = grow(pieces, seed=1)
    assert Score.of([list(map(marked, case.questions)) for case in cases]).passed
