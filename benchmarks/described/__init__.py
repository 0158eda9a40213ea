"""How well the built-in model does jobs that have no skill of their own. See docs/described-jobs.md."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from agents.documents.document import Document
from agents.llm.builtin import BuiltIn, path
from agents.llm.local.model import Local
from agents.llm.prompt import Model, Prompt, Reply, Wrapper
from agents.skills.described.reader import read_described
from agents.skills.skill import Brief, Reading
from benchmarks.described.baseline import read_whole
from benchmarks.described.cases import Case, load
from benchmarks.described.marking import marked
from benchmarks.described.recurring import mark_twins

SAMPLE_EVERY = 4  # the baseline is slow


class Counted(Wrapper):
    def __init__(self, model: Model, tally: Counter[str]) -> None:
        self.model, self.tally = model, tally

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        reply = self.model.complete(prompt)
        self.tally.update({"model calls": 1, "tokens": reply.tokens_in + reply.tokens_out})
        return reply


def run() -> Iterator[dict[str, Any]]:
    cases, model = list(load("held_out")), BuiltIn()
    for title, reader in (("without the scales, ", Local(path())), ("", model)):
        began, whole = time.monotonic(), mark(read_described, cases, reader)
        for name in ("right", "wrong with no flag", "flagged"):
            yield _line(f"{title}fields {name}", whole[name], f"of {whole['fields']}")
        for name in ("unflagged", "unflagged and wrong"):
            yield _line(f"{title}{name}", whole[name], f"of {len(cases)} documents")
        yield _line(f"{title}seconds", round((time.monotonic() - began) / len(cases), 1), "a document")
    yield _line("could run alone and wrong", whole["could run alone and wrong"], f"of {len(cases)} documents")
    again = mark_twins(cases, model)
    for name in ("right", "wrong with no flag", "flagged"):
        yield _line(f"second of a layout, fields {name}", again[name], f"of {again['fields']}")
    for name in ("could run alone", "could run alone and wrong"):
        yield _line(f"second of a layout, {name}", again[name], f"of {again['documents']} documents")
    for name in ("model calls", "tokens"):
        yield _line(name, round(whole[name] / len(cases), 1), "a document")
    ours, peer = (mark(read, cases[::SAMPLE_EVERY], model) for read in (read_described, read_whole))
    yield _line("fields right, on a sample", ours["right"], f"of {ours['fields']}", peer["right"])


def mark(
    read: Callable[[Document, Brief, Model], Reading], cases: Sequence[Case], model: Model
) -> Counter[str]:
    tally: Counter[str] = Counter()
    for case in cases:
        marks = marked(case, read(case.document, case.brief, Counted(model, tally)))
        tally.update(marks)
    return tally


def _line(name: str, ours: float, unit: str, peer: float | None = None) -> dict[str, Any]:
    ratio = round(ours / peer, 3) if peer else None
    return {"name": f"described: {name}", "ours": ours, "peer": peer, "ratio": ratio, "unit": unit}
