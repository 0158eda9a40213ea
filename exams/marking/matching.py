"""Pairing the lines that an agent gave with the right ones, in whatever order they came."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from agents.fields import Field, Values
from agents.skills.skill import Line
from exams.cases.case import Question, repeats
from exams.marking.marks import Response


class Pair(NamedTuple):
    name: str  # the right line's; empty for a whole document
    right: Values | None  # None for a line that is not in the document
    given: Line | None  # None for a line that was missed


def paired(question: Question, response: Response, what_matters: Sequence[Field]) -> list[Pair]:
    """Lines that agree on what matters are paired first, and then those that agree on most else."""
    names = [line.name for line in question.lines] or [""]
    right, given = question.rows, response.rows
    repeated = [fact for fact in what_matters if repeats(fact)]
    essences = [
        [[fact.essence(row.get(fact.name)) for fact in repeated] for row in rows]
        for rows in (right, [row.values for row in given])
    ]

    def likeness(pair: tuple[int, int]) -> tuple[bool, int]:
        ours, theirs = pair
        return essences[0][ours] == essences[1][theirs], len(
            right[ours].items() & given[theirs].values.items()
        )

    matches: dict[int, int] = {}
    unmatched = set(range(len(given)))
    for ours, theirs in sorted(product(range(len(right)), range(len(given))), key=likeness, reverse=True):
        if ours not in matches and theirs in unmatched:
            matches[ours] = theirs
            unmatched.remove(theirs)
    pairs = [Pair(names[n], row, given[matches[n]] if n in matches else None) for n, row in enumerate(right)]
    return pairs + [Pair("", None, given[n]) for n in sorted(unmatched)]
