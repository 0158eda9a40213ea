"""How well the built-in model does jobs that have no skill of their own. See docs/described-jobs.md."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from pydantic import BaseModel

from agents.documents.document import Document
from agents.llm.builtin import BuiltIn
from agents.llm.prompt import Model, Prompt, Reply
from agents.skills.described.reader import read_described
from agents.skills.skill import Brief, Line, Reading
from benchmarks.described.baseline import read_whole
from benchmarks.described.cases import Case, load

SAMPLE_EVERY = 4  # the baseline is slow


class Counted:
    def __init__(self, model: Model, tally: Counter[str]) -> None:
        self.model, self.tally = model, tally

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        reply = self.model.complete(prompt)
        self.tally.update({"model calls": 1, "tokens": reply.tokens_in + reply.tokens_out})
        return reply

    def quote(self, prompt: Prompt[BaseModel]) -> Decimal | None:
        return self.model.quote(prompt)


def run() -> Iterator[dict[str, Any]]:
    cases, model = list(load("held_out")), BuiltIn()
    whole = mark(read_described, cases, model)
    for name in ("right", "wrong with no flag", "flagged"):
        yield _line(f"fields {name}", whole[name], f"of {whole['fields']}")
    for name in ("model calls", "tokens"):
        yield _line(name, round(whole[name] / len(cases), 1), "a document")
    ours, peer = (mark(read, cases[::SAMPLE_EVERY], model) for read in (read_described, read_whole))
    yield _line("fields right, on a sample", ours["right"], f"of {ours['fields']}", peer["right"])


def mark(
    read: Callable[[Document, Brief, Model], Reading], cases: Sequence[Case], model: Model
) -> Counter[str]:
    tally: Counter[str] = Counter()
    for case in cases:
        reading = read(case.document, case.brief, Counted(model, tally))
        fields = {field.name: field for field in case.brief.fields}
        given = [Line(values=reading.values, unsure=reading.unsure), *reading.lines]
        for answers, line in zip_longest([case.values, *case.lines], given):
            line = line or Line(values={})
            for name in answers or line.values:
                is_right = bool(answers) and fields[name].essence(answers[name]) == fields[name].essence(
                    line.values.get(name)
                )
                is_flagged = name in line.unsure or bool(reading.left_out and reading.unsure)
                tally.update({"fields": 1, "right": is_right, "flagged": is_flagged})
                tally["wrong with no flag"] += not (is_right or is_flagged)
    return tally


def _line(name: str, ours: float, unit: str, peer: float | None = None) -> dict[str, Any]:
    ratio = round(ours / peer, 3) if peer else None
    return {"name": f"described: {name}", "ours": ours, "peer": peer, "ratio": ratio, "unit": unit}
